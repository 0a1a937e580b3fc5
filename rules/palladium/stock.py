"""Common moves and conditions, for a GM to pick from and edit. Sources differ on most, so each is a ruling."""

from events.model import Json

KNOCKED_DOWN: Json = {"name": "knocked down", "forbids": ["turns"], "turns": 1}
FRIGHTENED: Json = {"name": "frightened", "forbids": ["turns", "defenses"], "turns": 1}

CONDITIONS: list[Json] = [
    KNOCKED_DOWN,
    FRIGHTENED,
    {"name": "stunned", "forbids": ["turns"], "modifiers": {"all": -4}, "rounds": 1},
    {"name": "blinded", "modifiers": {"strike": -10, "parry": -10, "dodge": -10}},
    {"name": "dazzled", "modifiers": {"strike": -2}, "rounds": 2},
    {"name": "poisoned", "each_round": {"damage": "1D6"}, "rounds": 3},
    {"name": "paralyzed", "forbids": ["turns", "defenses"]},
]

MOVES: list[Json] = [
    {"id": "power punch", "cost": 2, "attack": {"with": "unarmed", "damage_times": 2}},
    {"id": "aimed shot", "cost": 2, "attack": {"with": "ranged", "modifier": 2}},
    {"id": "wild shot", "attack": {"with": "ranged", "modifier": -6}},
    {"id": "tackle", "cost": 2, "attack": {"with": "unarmed"}, "effect": {"condition": KNOCKED_DOWN}},
    {
        "id": "fireball",
        "spends": {"ppe": 10},
        "max_targets": 3,
        "effect": {"damage": "4D6", "save": {"name": "magic", "against": 12}},
    },
    {"id": "healing touch", "spends": {"isp": 6}, "effect": {"heal": "2D4"}},
    {
        "id": "horror",
        "max_targets": 10,
        "effect": {"save": {"name": "horror factor", "against": 12}, "condition": FRIGHTENED},
    },
]

SAVES: list[Json] = [
    {"name": "magic", "against": 12},
    {"name": "ritual", "against": 16},
    {"name": "poison", "against": 14},
    {"name": "psionics", "against": 15},
]
