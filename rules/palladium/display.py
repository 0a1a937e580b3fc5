"""How a Palladium fight is drawn, and what each action rolls."""

from events.actions import Action, NextRound
from events.palladium import actions as a
from rules.display import SHARED_ROLLS, Display, Tie
from rules.palladium.state import Melee


def _skips(state: Melee, action: Action, purpose: str) -> bool:
    if isinstance(action, NextRound):
        return state.options.initiative != "each_round"
    return isinstance(action, a.Simultaneous) and purpose == "parry" and not action.parry_with


DISPLAY = Display(
    full={"armor_sdc": "sheet.armor.sdc", "armor_mdc": "sheet.armor.mdc"},
    traits=("auto_dodge",),
    blows=(Tie("blow", "blows", "actor", "target", "total", ("weapon", "kind")),),
    rolls={
        **SHARED_ROLLS,
        NextRound: ("initiative",),
        a.Strike: ("strike", "damage", "second_damage"),
        a.Simultaneous: ("strike", "parry", "damage", "second_damage"),
        a.AutoDodge: ("dodge",),
        a.BreakFree: ("dodge",),
        a.RollWithPunch: ("roll",),
        a.KeepEntangle: ("entangle",),
        a.Fall: ("damage",),
    },
    skips=_skips,
    weapon_fields=("weapon", "second_weapon", "parry_with"),
    no_defense=(a.Simultaneous, a.Release),
    phrases={"parry_with": "parry with {}"},
)
