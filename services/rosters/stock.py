"""The column `Moves`, which takes the names of a system's common moves."""

from copy import deepcopy

from events.model import Json, unknown
from events.sheets import Sheet
from rules.registry import ENGINES
from services.rosters.lists import parts
from services.rosters.spelling import key


def read_moves(sheet: type[Sheet], text: str) -> list[Json] | None:
    stocks = (engine.system.extras.stock for engine in ENGINES.values() if engine.system.sheet is sheet)
    common = {key(move["id"]): move for stock in stocks for move in stock.moves}
    moves = []
    for name in parts(text):
        if key(name) not in common:
            why = unknown("move", name, (move["id"] for move in common.values()))
            raise ValueError(f"{why} A move of your own goes in the column JSON, with the row's other moves.")
        moves.append(deepcopy(common[key(name)]))
    return moves or None
