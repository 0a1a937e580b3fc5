"""Common moves and conditions, for a GM to pick from and edit. The rule text has none, so each is a ruling."""

from events.model import Json

KNOCKED_DOWN: Json = {"name": "knocked down", "forbids": ["turns"], "turns": 1}

CONDITIONS: list[Json] = [
    KNOCKED_DOWN,
    {"name": "dazed", "modifiers": {"all": -1}, "rounds": 2},
    {"name": "blinded", "modifiers": {"attack": -2, "parry": -2, "block": -2, "dodge": -2}},
    {"name": "inspired", "modifiers": {"all": 1}, "turns": 1},
    {"name": "burning", "each_round": {"damage": 2}, "rounds": 2},
    {"name": "helpless", "forbids": ["turns", "defenses"]},
]

MOVES: list[Json] = [
    {"id": "mighty blow", "cost": 3, "attack": {"with": "melee", "modifier": -1, "damage_bonus": 2}},
    {"id": "aimed shot", "cost": 3, "attack": {"with": "ranged", "modifier": 1}},
    {"id": "trip", "cost": 2, "attack": {"with": "melee", "damage_times": 0}, "effect": {"condition": KNOCKED_DOWN}},
    {
        "id": "flame burst",
        "cost": 4,
        "max_targets": 3,
        "effect": {"damage": 4, "save": {"name": "dodge", "against": "Good"}},
    },
    {"id": "mend", "cost": 6, "effect": {"heal": 1}},
]
