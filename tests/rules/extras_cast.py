"""Adds checks, effects, conditions and moves to any system's cast."""

from events.actions import Deed
from rules.registry import ENGINES
from tests.rules.random_play import SECRET, Cast


def with_extras(name, cast):
    system = ENGINES[name].system
    purposes = ["all", "all", *system.purposes]
    deeds = [type for type, action in ENGINES[name].actions.items() if issubclass(action, Deed) and type != "roll"]

    def amounts(rng):
        return {rng.choice(["damage", "damage", "heal"]): rng.choice([1, 3, "1D4", "2D6-3"])}

    def condition(rng, secret=False):
        terms = {
            "modifiers": {purpose: rng.randint(-4, 4) for purpose in rng.sample(purposes, 2)},
            "forbids": rng.choice([["turns"], ["turns"], ["defenses"], rng.sample(deeds, 4), deeds]),
            "each_round": amounts(rng),
            "rounds": rng.randint(1, 3),
            "turns": rng.randint(1, 3),
        }
        name = SECRET if secret else rng.choice(["dazed", "Dazed", "hexed", "slowed"])
        return {"name": name, "secret": secret} | {key: value for key, value in terms.items() if rng.random() < 0.5}

    def effect(rng, secret=False):
        save = {"name": "magic", "against": rng.choice([0, 11]), "success": rng.choice(["half", "none"])}
        parts = rng.choice(
            [amounts(rng), {"condition": condition(rng, secret)}] * 2 + [amounts(rng) | {"armor": False}]
        )
        extra = rng.choice([{}, {"save": save}, {"save": save, "condition": condition(rng, secret)}])
        imposed = rng.sample(["prone", "disarmed", "pushed"], rng.randint(0, 2)) if name == "duel" else None
        return extra | parts | ({"impose": imposed} if imposed else {})

    def sheet(rng):
        made, means = cast.sheet(rng), rng.choice(["any", "any", "melee", "unarmed", "ranged"])
        attack = {"with": means, "modifier": 2, "damage_times": rng.randint(0, 2), "damage_bonus": rng.randint(-2, 2)}
        moves = [
            {"id": "smite", "cost": rng.randint(1, 2), "attack": attack, "effect": rng.choice([None, effect(rng)])},
            {"id": "spell", "spends": {"ppe": 3}, "max_targets": rng.randint(1, 3), "effect": effect(rng)},
        ]
        if name == "duel" and rng.random() < 0.6:
            made["force_user"] = True
            moves.append({"id": "power", "force": True, "spends": {"ppe": 2}, "effect": effect(rng)})
        weapons = [weapon | rng.choice([{}, {"spends": {"ammo": 1}}]) for weapon in made["weapons"]]
        return made | {"pools": {"ppe": 9, "ammo": 2}, "moves": moves, "weapons": weapons}

    def meddle(rng, id):
        applied = {"type": "effect", "name": "hex", "targets": [id]} | effect(rng, secret=rng.random() < 0.3)
        check = {"type": "check", "actor": id, "name": "magic", "secret": rng.random() < 0.3}
        return rng.choice(
            [
                cast.meddle(rng, id),
                applied,
                applied,
                applied | {"actor": id},
                check | rng.choice([{}, {"against": 2}, {"under": 40}, {"formula": "2D6"}]),
                {"type": "end_condition", "actor": id, "name": rng.choice(["dazed", "hexed", "slowed", SECRET])},
                {"type": "reorder", "turn": id},
            ]
        )

    return Cast(sheet, cast.options, meddle, meddling=0.3)
