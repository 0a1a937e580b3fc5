"""Random Fudge sheets, options and meddling, for `tests.rules.random_play`."""

from events.fudge.ladder import WORDS
from tests.rules.random_play import Cast

WEAPONS = [
    {"id": "sword", "damage": 3},
    {"id": "dirk", "skill": "Sword", "damage": 1, "ready": False},
    {"id": "bow", "damage": 2, "ranged": True},
    {"id": "javelin", "damage": 2, "thrown": True},
]
SKILLS = ["sword", "bow", "javelin", "brawling", "dodge", "shield", "healing", "repartee", "presence"]
ORDERS = [None, None, None, "always parry", "always block; never dodge", "never take hit", "always take hit"]


def sheet(rng):
    return {
        **{trait: rng.choice(WORDS[2:]) for trait in ("quickness", "mettle", "strength", "communication")},
        "skills": {skill: rng.randint(-1, 4) for skill in rng.sample(SKILLS, 6)},
        "body": rng.randint(1, 5),
        "stamina": rng.randint(0, 3),
        "armor": rng.choice([0, 0, 1, 3]),
        "shield": rng.random() < 0.4,
        "weapons": rng.sample(WEAPONS, rng.randint(0, 3)),
        "orders": rng.choice(ORDERS),
    }


def options(rng):
    return {"penalize_survival": rng.random() < 0.5, "undefended": rng.choice(["poor", "Terrible", "FAIR"])}


def meddle(rng, id):
    change = rng.choice(
        [
            {"set": {"body": rng.randint(-6, 5)}},
            {"add": {"body": rng.randint(-3, 3)}},
            {"set": {"seconds_left": rng.choice([0, 0, 1, 8])}},
            {"set": {"stamina": rng.randint(0, 2), "bleeding": rng.random() < 0.5}},
            {"set": {"shield": rng.random() < 0.5, "weapons": rng.sample(WEAPONS, rng.randint(0, 2))}},
            {"set": {"sheet.body": rng.randint(1, 6), "side": rng.choice("xyz")}},
            {"set": {"visibility": rng.choice(["open", "veiled", "hidden"])}},
            {"add": {"skills": {rng.choice(SKILLS): 1}}},
        ]
    )
    return {"type": "adjust", "actor": id, **change}


CAST = Cast(sheet=sheet, options=options, meddle=meddle)
