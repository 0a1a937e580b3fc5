import pytest

from events.actions import Ruling, SupplyRoll
from rules.permissions import check_given_rolls, may_declare, may_give_modifier
from rules.refusals import Malformed

ROLES = ("gm", "player", "clock", "auditor", "spectator")


@pytest.mark.parametrize("action, roles", [(SupplyRoll, ["gm", "player", "clock"]), (Ruling, ["gm"]), (None, ["gm"])])
def test_all_but_a_deed_is_the_gms(action, roles):
    assert [role for role in ROLES if may_declare(role, action)] == roles


def test_the_servers_dice_take_no_rolls_and_only_a_gms_modifier():
    assert [role for role in ROLES if may_give_modifier(role, "server")] == ["gm"]
    assert may_give_modifier("player", "mixed") and may_give_modifier("player", "table")
    check_given_rolls("mixed", {"strike": 12})
    check_given_rolls("server", None)
    with pytest.raises(Malformed, match="the server makes every roll"):
        check_given_rolls("server", {"strike": 12})
