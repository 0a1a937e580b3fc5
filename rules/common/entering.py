"""How a sheet becomes a combatant: tracks that are dice are rolled, and every track and pool starts full."""

from events.common import Joined, of_sheet
from events.formula import parse
from events.model import LARGEST
from events.sheets import Sheet
from events.tracks import unrolled
from rules.play import Play
from rules.state import S, entered
from rules.system import System


def enter(system: System[S], play: Play[S], sheet: Sheet) -> None:
    rolled = [play.roll_unasked(str(sheet.id), track, parse(dice)) for track, dice in unrolled(sheet).items()]
    sheet = sheet.but(**{roll.purpose: min(max(roll.value, 1), LARGEST) for roll in rolled})
    combatant = system.enter(sheet).but(pools=sheet.pools)
    joined = of_sheet(Joined, system.sheet)
    play.emit(joined(combatant=sheet.id, sheet=sheet, rolled=rolled, entered=entered(combatant)))
