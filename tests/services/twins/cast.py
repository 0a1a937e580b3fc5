"""Who fights in the twins. The player has `hero`.

| | is | and differs in |
|---|---|---|
| `hero`, `friend`, `ogre` | open | nothing, but for the notes of the last two |
| `mask` | veiled, and fights | side, tracks, weapon and bonuses. The dice make up for the bonuses, so totals agree |
| `idler` | veiled, and only passes | everything: it is a friend in one twin, and unarmed in the other |
| `LURKER` | hidden, and passes | name, side and tracks. In one twin it is there from the start, and in the other not |
"""

from tests.services.twins.twins import ABSENT, Either

LURKER, WEAPON, EDGE = Either("lurker", "shade"), Either("axe", "maul"), Either(0, 1)
ORDER = ("hero", "ogre", "mask", "friend", "idler", LURKER)

_SKILLS = ("sword", "brawling", "dodge", "healing", "repartee", "presence")
_PALLADIUM = {"hp": 500, "hand_to_hand": True, "weapons": [{"id": "sword", "damage": "2D6"}]}
_FUDGE = {"body": 90, "stamina": 90, "skills": {"sword": 2}, "weapons": [{"id": "sword"}]}
_DUEL = {"hp": 2000, "weapons": [{"id": "sword"}]}

SHEETS = {
    "palladium": {
        "open": _PALLADIUM,
        "mask": {
            "hp": Either(900, 700),
            "sdc": Either(0, 300),
            "hand_to_hand": True,
            "bonuses": dict.fromkeys(("strike", "parry", "dodge", "entangle", "roll"), EDGE) | {"damage": Either(0, 2)},
            "weapons": [{"id": WEAPON, "damage": Either("1D6+2", "1D6")}],
            "unarmed_damage": Either("1D4+2", "1D4"),
        },
        "idler": Either(_PALLADIUM, {"hp": 3, "attacks": 2, "armor": {"ar": 12, "sdc": 9}, "paired_weapons": True}),
        "lurker": _PALLADIUM | {"hp": Either(9, 90)},
    },
    "fudge": {
        "open": _FUDGE,
        "mask": {
            "body": Either(90, 200),
            "stamina": Either(50, 70),
            "mettle": EDGE,
            "communication": Either(0, 3),
            "skills": dict.fromkeys(_SKILLS, Either(1, 2)),
            "weapons": [{"id": WEAPON, "skill": "sword"}],
        },
        "idler": Either(_FUDGE, {"body": 1, "stamina": 60, "armor": 3, "shield": True}),
        "lurker": _FUDGE | {"body": Either(9, 90)},
    },
    "duel": {
        "open": _DUEL,
        "mask": {
            "hp": Either(2000, 3000),
            "shield": Either(False, True),
            "modifiers": dict.fromkeys(("attack", "block", "avoid"), EDGE),
            "weapons": [{"id": WEAPON}],
        },
        "idler": Either(_DUEL, {"hp": 3, "martial_arts": True}),
        "lurker": {"hp": Either(9, 90), "weapons": [{"id": "sword", "ranged": True}]},
    },
}
WITHOUT_EDGE = {"initiative", "damage", "lock", "escape", "hold"}
"""The rolls to which the mask's bonuses add nothing."""


def sheet(system, id, kind, side, visibility="open"):
    names = Either(*(each.title() for each in id)) if isinstance(id, Either) else id.title()
    common = {"id": id, "name": names, "side": side, "visibility": visibility}
    if id != "hero":
        common["notes"] = Either("a spy", "no spy")
    if visibility != "open":
        common["meta"] = {"plot": Either("one", "another")}
    own = SHEETS[system][kind]
    return Either(*(each | common for each in own)) if isinstance(own, Either) else own | common


def lurker(system):
    return sheet(system, LURKER, "lurker", Either("cult", "party"), "hidden")


def creation(system):
    combatants = [
        sheet(system, "hero", "open", "party"),
        sheet(system, "idler", "idler", Either("party", "cult"), "veiled"),
        sheet(system, "ogre", "open", "cult"),
        sheet(system, "mask", "mask", Either("guild", "watch"), "veiled"),
        sheet(system, "friend", "open", "party"),
        Either(lurker(system), ABSENT),
    ]
    meta = {"plot": Either("one", "another")}
    return {"system": system, "dice": "table", "deadline": 86400, "meta": meta, "combatants": combatants}
