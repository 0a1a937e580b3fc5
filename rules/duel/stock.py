"""Common moves and conditions, for a GM to pick from and edit. The rule text has none, so each is a ruling."""

from events.model import Json

STUNNED: Json = {"name": "stunned", "forbids": ["turns"], "turns": 1}
BLINDED: Json = {"name": "blinded", "modifiers": {"attack": -4, "block": -4, "avoid": -4}, "turns": 2}

CONDITIONS: list[Json] = [
    STUNNED,
    BLINDED,
    {"name": "wounded arm", "modifiers": {"attack": -2, "block": -2}},
    {"name": "focused", "modifiers": {"all": 2}, "turns": 2},
    {"name": "burning", "each_round": {"damage": 5}, "rounds": 3},
]

MOVES: list[Json] = [
    {"id": "heavy swing", "attack": {"with": "melee", "modifier": -3, "damage_bonus": 6}},
    {
        "id": "stun shot",
        "attack": {"with": "ranged", "modifier": -4, "damage_times": 0},
        "effect": {"condition": STUNNED},
    },
    {
        "id": "flash grenade",
        "max_targets": 3,
        "effect": {"save": {"name": "reflexes", "against": 12}, "condition": BLINDED},
    },
    {"id": "medpac", "effect": {"heal": "2D6"}},
    {"id": "force push", "force": True, "effect": {"damage": "1D6", "impose": ["prone", "pushed"]}},
    {"id": "force pull", "force": True, "effect": {"impose": ["disarmed"]}},
    {"id": "force lightning", "force": True, "effect": {"damage": "4D6"}},
]
