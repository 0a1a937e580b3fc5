"""What a roster reader knows of particular games. A system that is not here is read from its schema alone."""

from events.fudge import ladder
from events.palladium.sheet import PalladiumSheet
from events.sheets import Sheet
from services.rosters import palladium
from services.rosters.dialect import Dialect

DIALECTS: dict[type[Sheet], Dialect] = {PalladiumSheet: palladium.DIALECT}
RANKS = tuple(ladder.RUNGS)
"""Words that stand for a number after the name of a skill."""
