"""What the bots put on Palladium sheets, and how the GM meddles with them."""

from tests.rules.random_play import Cast

ARMORY = [
    {"id": "sword", "damage": "2D6", "wp_strike": 2, "wp_parry": 1},
    {"id": "knife", "damage": "1D6"},
    {"id": "club", "damage": "2D4", "blunt": True},
    {"id": "flail", "damage": "1D4+1D6-2", "blunt": True, "wp_parry": -1},
    {"id": "bow", "damage": "2D6", "ranged": True, "wp_strike": 1},
    {"id": "sling", "damage": "3", "ranged": True, "blunt": True},
    {"id": "laser", "damage": "1D4 M.D.", "ranged": True},
    {"id": "vibro-knife", "damage": "1D4-1", "mega": True},
]
ORDERS = [
    "always parry; never roll with a punch",
    "always simultaneous",
    "always entangle; always keep entangle",
    "never take hit",
    "always auto dodge",
]


def _weapons(rng):
    return rng.sample(ARMORY, rng.randint(0, 4))


def _armor(rng):
    return rng.choice([None, {"ar": rng.randint(8, 16), "sdc": rng.randint(0, 20)}] * 2 + [{"mdc": rng.randint(0, 6)}])


def sheet(rng):
    return {
        **rng.choices(
            [{"hp": rng.randint(1, 30), "sdc": rng.randint(0, 20)}, {"hp": "3D6", "sdc": "1D4x5"}, {"mdc": "2D4"}],
            weights=[5, 2, 1],
        )[0],
        "totals": rng.random() < 0.3,
        "auto_dodge": rng.choice([None, None, 0, 3]),
        **{attribute: rng.randint(6, 22) for attribute in ("ps", "pp", "pe")},
        "hand_to_hand": rng.random() < 0.7,
        "extra_attacks": rng.randint(0, 2),
        "bonuses": {name: rng.randint(-1, 4) for name in ("initiative", "strike", "entangle", "roll", "damage")},
        "weapons": _weapons(rng),
        "paired_weapons": rng.random() < 0.5,
        "armor": _armor(rng),
        "natural_ar": rng.choice([None, None, 10]),
        "critical_on": rng.choice([18, 20]),
        "orders": rng.choice(ORDERS) if rng.random() < 0.25 else None,
    }


def options(rng):
    return {
        "critical_defense": rng.choice(["total", "natural_20"]),
        "ar_tie": rng.choice(["body", "armor"]),
        "critical_doubles": rng.choice(["total", "dice"]),
        "armor_overflow": rng.random() < 0.5,
        "borrow_dodges": rng.random() < 0.5,
        "initiative": rng.choice(["each_round", "once"]),
        "mega_overflow": rng.random() < 0.5,
        "dodge_shots": rng.choice([0, -10]),
        "dodge_loses_turn": rng.random() < 0.5,
    }


def meddle(rng, id):
    if rng.random() < 0.2:
        return {"type": "fall", "actor": id, "damage": rng.choice(["1D6", "3D6", "4"])}
    values = {
        "hp": rng.choice([-30, 0, 5, 25, 25]),
        "attacks_left": rng.randint(0, 2),
        "attacks": rng.randint(0, 3),
        "weapons": _weapons(rng),
        "armor": _armor(rng),
        "armor_sdc": rng.randint(0, 9),
        "armor_mdc": rng.randint(0, 9),
        "mdc": rng.choice([-30, 0, 5]),
        "sheet.mdc": rng.choice([None, 6]),
        "auto_dodge": rng.choice([None, 2]),
        "natural_ar": rng.choice([None, 15]),
        "hand_to_hand": rng.random() < 0.5,
        "paired_weapons": rng.random() < 0.5,
        "visibility": rng.choice(["open", "veiled", "hidden"]),
    }
    return {"type": "adjust", "actor": id, "set": dict(rng.sample(sorted(values.items()), rng.randint(1, 2)))}


CAST = Cast(sheet, options, meddle)
