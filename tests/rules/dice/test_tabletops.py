import copy
import json
import random

import pytest

from events.formula import parse
from events.rolls import FoundryRoll, Roll20Roll
from rules.dice.tabletops import faces_for, kept_dice

PLUS_FIVE = [{"class": "OperatorTerm", "operator": "+"}, {"class": "NumericTerm", "number": 5}]
DISCARDED = {"result": 20, "active": False, "discarded": True}


def die(faces, *results, kind="Die"):
    results = [each if isinstance(each, dict) else {"result": each, "active": True} for each in results]
    return {"class": kind, "number": len(results), "faces": faces, "modifiers": [], "results": results}


def roll(*terms, **fields):
    return {"class": "Roll", "dice": [], "formula": "never read", "terms": list(terms), "evaluated": True, **fields}


def parentheses(*terms):
    return {"class": "ParentheticalTerm", "term": "never read", "roll": roll(*terms)}


def part(sides, *results, **fields):
    results = [each if isinstance(each, dict) else {"v": each} for each in results]
    return {"type": "R", "dice": len(results), "sides": sides, "mods": {}, "results": results, **fields}


def result(*parts):
    return {"type": "V", "rolls": list(parts), "resultType": "sum", "total": 99}


def limited(modifier, face, count, **marks):
    return roll(die(20, {"result": face, "active": True, "count": count, **marks}) | {"modifiers": [modifier]})


def at_least(result, *terms, total):
    members = [roll(*terms, total=total), roll({"class": "NumericTerm", "number": result}, total=result)]
    return roll({"class": "FunctionTerm", "fn": "max", "rolls": members, "result": result})


POOL = {"class": "PoolTerm", "terms": ["1d20", "1d20"], "rolls": [roll(die(20, 20)), roll(die(20, 12))]}
FOUNDRY = {
    "a bonus": ("d20", roll(die(20, 12), *PLUS_FIVE), [12]),
    "a discarded die": ("d20", roll(die(20, DISCARDED, 12)), [12]),
    "a rerolled die": ("d20", roll(die(20, {"result": 1, "active": False, "rerolled": True}, 12)), [12]),
    "a floor": ("d20", limited("min8", 2, 8, rerolled=True), [8]),
    "a cap": ("d20", limited("max15", 19, 15, rerolled=True), [15]),
    "a count of successes": ("d20", limited("cs>10", 19, 1, success=True), [19]),
    "a floor by a function": ("d20", at_least(8, die(20, 2), total=2), [8]),
    "a floor on a sum": ("d20", at_least(8, die(20, 2), *PLUS_FIVE, total=7), [2]),
    "no active flag": ("d20", roll(die(20, {"result": 12})), [12]),
    "subclasses": ("d20", roll(die(20, 12, kind="D20Die"), **{"class": "D20Roll"}), [12]),
    "another order": ("1D6+1D4+1D6", roll(die(4, 3), die(6, 5, 6)), [5, 3, 6]),
    "Fate dice": ("4dF", roll(die(3, 1, 1, 1, 1, kind="FateDie")), [1, 1, 1, 1]),
    "Fate dice by letter": ("4dF", roll(die("f", 1, 0, -1, 1)), [1, 0, -1, 1]),
    "a subclass of Fate dice": ("4dF", roll(die(3, 1, 0, -1, 1, kind="FudgeDie")), [1, 0, -1, 1]),
    "a d3": ("2D3", roll(die(3, 1, 3)), [1, 3]),
    "a d6 named for fate": ("d6", roll(die(6, 5, kind="FatedDie")), [5]),
    "parentheses": ("2D6", roll(parentheses(parentheses(die(6, 3)), die(6, 4))), [3, 4]),
    "parentheses already summed": ("2D6", roll(*PLUS_FIVE, dice=[die(6, 3, 4)]), [3, 4]),
    "dice listed twice": ("2D6", roll(die(6, 3, 4), dice=[die(6, 3, 4)]), [3, 4]),
    "a pool": ("d20", roll(POOL | {"results": [DISCARDED, {"result": 12, "active": True}]}), [12]),
    "a function": ("2D6", roll({"class": "FunctionTerm", "fn": "abs", "rolls": [roll(die(6, 3, 4))]}), [3, 4]),
}

GROUP = {"type": "G", "rolls": [[part(20, 4)], [part(20, 12), {"type": "M", "expr": "+1"}]]}
ROLL20 = {
    "a bonus and a label": ("d20", result(part(20, 12), {"type": "M", "expr": "+4"}, {"type": "L"}), [12]),
    "a dropped die": ("2D6", result(part(6, {"v": 1, "d": True}, 5, 4)), [5, 4]),
    "Fate dice": ("4dF", result(part(3, 1, 0, -1, 1, fate=True)), [1, 0, -1, 1]),
    "a group": ("2D20", result(GROUP), [4, 12]),
    "a group that drops": ("d20", result(GROUP | {"results": [{"v": 4, "d": True}, {"v": 13}]}), [12]),
    "no results": ("d20", result({"type": "R", "dice": 0, "sides": 6}, part(20, 12)), [12]),
    "an inline roll": ("d20", {"expression": "1d20", "results": result(part(20, 12)), "rollid": "x"}, [12]),
    "a chat message": ("d20", {"type": "rollresult", "content": json.dumps(result(part(20, 12)))}, [12]),
}


@pytest.mark.parametrize("sent_as", [dict, json.dumps])
@pytest.mark.parametrize("shape", FOUNDRY)
def test_the_kept_faces_of_a_foundry_roll(shape, sent_as):
    formula, given, faces = FOUNDRY[shape]
    assert faces_for(parse(formula), FoundryRoll(foundry=sent_as(given))) == faces


@pytest.mark.parametrize("sent_as", [dict, json.dumps])
@pytest.mark.parametrize("shape", ROLL20)
def test_the_kept_faces_of_a_roll20_roll(shape, sent_as):
    formula, given, faces = ROLL20[shape]
    assert faces_for(parse(formula), Roll20Roll(roll20=sent_as(given))) == faces


def nested(depth):
    return parentheses(nested(depth - 1)) if depth else die(20, 12)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        (FoundryRoll(foundry=roll(die(6, 3, 4))), "wrong dice: the tabletop kept 2D6"),
        (FoundryRoll(foundry=roll(die(20, {"result": 20, "exploded": True}, 4))), "kept 2D20"),
        (FoundryRoll(foundry=roll(die(20), evaluated=False)), "not been evaluated"),
        (FoundryRoll(foundry=roll(*PLUS_FIVE)), "no kept dice"),
        (FoundryRoll(foundry=roll(die(20, 21))), "no face from 1 to 20"),
        (FoundryRoll(foundry=roll(die(20, True))), "no face from 1 to 20"),
        (FoundryRoll(foundry=roll(die(10**9, 1))), "1 to 1,000 sides"),
        (FoundryRoll(foundry=roll(nested(9))), "nests more than"),
        (FoundryRoll(foundry="1d20"), "not JSON"),
        (FoundryRoll(foundry="[]"), "not a JSON object"),
        (FoundryRoll(foundry=result(part(20, 12))), "no list of `terms`"),
        (Roll20Roll(roll20=roll(die(20, 12))), "no list of `rolls`"),
        (Roll20Roll(roll20=result(part(20, 12.0))), "no face from 1 to 20"),
    ],
)
def test_what_is_not_a_finished_roll_of_the_right_dice_is_refused(given, complaint):
    with pytest.raises(ValueError, match=complaint):
        faces_for(parse("d20"), given)


def damage_somewhere(rng, value):
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.75:
        damage_somewhere(rng, value[key])
    elif rng.random() < 0.2:
        del value[key]
    else:
        value[key] = rng.choice([None, True, -1, 0, 3, 1.5, 10**30, "", "f", "{}", [], [None], [[]], {}, {"faces": 6}])


@pytest.mark.parametrize(("model", "shapes"), [(FoundryRoll, FOUNDRY), (Roll20Roll, ROLL20)])
def test_a_damaged_roll_is_refused_or_gives_possible_faces(model, shapes):
    rng, refused = random.Random(1), 0
    for _, whole, _ in rng.choices(list(shapes.values()), k=3000):
        damage_somewhere(rng, damaged := copy.deepcopy(whole))
        try:
            dice = kept_dice(model(**dict.fromkeys(model.model_fields, damaged)))
        except ValueError as error:
            assert "roll" in str(error)
            refused += 1
        else:
            assert all(type(face) is int and face in faces for faces, face in dice)
    assert 300 < refused < 2700


@pytest.mark.parametrize("given", [limited("min25", 2, 25), at_least(25, die(20, 2), total=2)])
def test_a_floor_that_is_no_face_of_the_die_is_named(given):
    with pytest.raises(ValueError, match="floor or a cap"):
        kept_dice(FoundryRoll(foundry=given))
