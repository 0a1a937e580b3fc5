"""Duelists, options and a meddling GM, for random play."""

from tests.rules.random_play import Cast

WEAPONS = [
    {"id": "saber", "attack": 2, "block": 1, "deflects": True},
    {"id": "staff", "attack": -1, "block": 3},
    {"id": "pistol", "blaster": True},
    {"id": "flamer", "ranged": True, "attack": 4, "blockable": False},
    {"id": "rocket", "ranged": True, "avoidable": False},
]
ORDERS = ["always block", "always counter; always avoid", "always roll lock", "always evasive strike", "never avoid"]


def weapons(rng):
    return rng.sample(WEAPONS, rng.choice([0, 1, 1, 2, 3]))


def sheet(rng):
    return {
        "hp": rng.choice([5, 20, 40, 100, "4D10"]),
        "martial_arts": rng.random() < 0.3,
        "shield": rng.random() < 0.3,
        "weapons": weapons(rng),
        "modifiers": {name: rng.choice([0, 0, 0, -3, 2, 12]) for name in ("attack", "block", "avoid")},
        "orders": rng.choice(ORDERS) if rng.random() < 0.25 else None,
    }


def options(rng):
    return {
        "start_apart": rng.random() < 0.3,
        "halves": rng.choice(["down", "up"]),
        "maneuver_needs": rng.choice(["either", "score", "natural"]),
        "evasive_avoid": rng.choice(["halved", "full"]),
    }


def meddle(rng, id):
    change = rng.choice(
        [
            {"set": {"hp": rng.choice([0, 1, 30])}},
            {"add": {"hp": rng.randint(-30, 30)}},
            {"add": {"modifiers": {"block": rng.randint(-3, 3)}}},
            {"set": {"weapons": weapons(rng)}},
            {"set": {"weapons": weapons(rng), "disarmed": rng.random() < 0.5}},
            {"set": {"wielding": rng.choice([None, *(weapon["id"] for weapon in WEAPONS)])}},
            {"set": {rng.choice(["prone", "disarmed"]): rng.random() < 0.5}},
            {"set": {"cover": rng.choice(["none", "semi", "full"])}},
            {"set": {"visibility": rng.choice(["open", "veiled", "hidden"])}},
        ]
    )
    return {"type": "adjust", "actor": id, **change}


CAST = Cast(sheet, options, meddle)
