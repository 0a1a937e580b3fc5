"""The columns for moves, bots and Force users."""

import pytest

from rules.refusals import Malformed
from rules.registry import ENGINES
from services.rosters.reader import read_roster
from services.rosters.writer import write_roster


def read(system, text):
    return read_roster(ENGINES[system], text.encode()).combatants


@pytest.mark.parametrize("system", ENGINES)
def test_every_common_move_is_read_by_name_and_written_so(system):
    engine = ENGINES[system]
    moves = list(engine.system.extras.stock.moves)
    pools = {pool: 9 for move in moves for pool in move.get("spends", ())}
    sheet = {"name": "Kara", "moves": moves, "bot": True} | ({"pools": pools} if pools else {})
    text = write_roster(engine.system.sheet, [sheet := sheet | ({"hp": 9} if system == "palladium" else {})])
    assert "JSON" not in text and read(system, text) == [sheet]


def test_names_are_read_as_people_write_them():
    (kara,) = read("palladium", 'Name,HP,Moves,Bot\nKara,9,"Power-Punch, TACKLE",x')
    assert ([move["id"] for move in kara["moves"]], kara["bot"]) == (["power punch", "tackle"], True)
    assert read("duel", "Name,Moves,Force User,Force Modifier\nKara,-,yes,+2") == [
        {"name": "Kara", "force_user": True, "modifiers": {"force": 2}}
    ]


def test_a_slip_is_named():
    with pytest.raises(Malformed, match=r"row 2, column C \(Moves\).*did you mean 'tackle'"):
        read("palladium", "Name,HP,Moves\nKara,9,takle")


def test_a_move_of_ones_own_goes_out_and_in_again_as_json():
    sheet = {"name": "Kara", "moves": [{"id": "medpac", "effect": {"heal": 30}}]}
    assert read("duel", write_roster(ENGINES["duel"].system.sheet, [sheet])) == [sheet]
