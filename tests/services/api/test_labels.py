"""A client can draw any system, and label its buttons, from what the API says."""

import random
import re

import pytest

from projections.views.drawing import action_schema, drawing
from projections.views.labels import Labeller
from projections.views.visibility import EVERYTHING
from rules.engine import Engine
from rules.registry import ENGINES
from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.rules import toy


def labels(fight, **query):
    offered = ok(fight.get("/choices", **query))
    assert len(offered["labels"]) == len(offered["choices"])
    return {label["text"]: label for label in offered["labels"]}


@pytest.mark.parametrize("name", ENGINES)
def test_an_action_rolls_what_its_description_says(api, name):
    (system,) = (each for each in ok(api.get("/systems"))["systems"] if each["name"] == name)
    for kind, schema in system["actions"].items():
        assert set(schema["x-rolls"]) <= system["purposes"].keys(), kind
        said = re.findall(r"`(\w+)`", "".join(re.findall(r"[Rr]olls (`[^.]*)", schema["description"])))
        assert set(said) <= set(schema["x-rolls"]), kind


@pytest.mark.parametrize("name", ENGINES)
def test_labels_tell_choices_apart_and_name_the_dice_that_the_actor_then_rolls(api, name):
    encounter = ok(api.get("/examples"))["examples"][name]["encounter"]
    plain = [{key: value for key, value in sheet.items() if key != "orders"} for sheet in encounter["combatants"]]
    fight = Fight(api, ok(api.post("/encounters", encounter | {"dice": "server", "combatants": plain})))
    rng = random.Random(1)
    for _ in range(25):
        offered = ok(fight.get("/choices"))
        pairs = list(zip(offered["choices"], offered["labels"], strict=True))
        assert len({(choice.get("actor"), label["text"]) for choice, label in pairs}) == len(pairs)
        choice, label = rng.choice(pairs)
        first = next(iter(fight.write("/actions", choice)["rolls"]), None)
        if first and label["rolls"] and first["combatant"] == choice.get("actor") and first["purpose"] != "mettle":
            assert label["rolls"][first["purpose"]] == first["formula"], label
        if fight.state["decided"]:
            break


def test_a_label_says_what_the_rules_will_assume(api):
    bow = {"weapons": [{"id": "long_bow", "ranged": True}]}
    fudge = labels(api.start({"a": bow, "b": {}}, "fudge"))
    assert fudge["Attack B (long_bow, medium range)"] == {
        "text": "Attack B (long_bow, medium range)",
        "action": "Attack",
        "target": "B",
        "detail": "long_bow",
        "asks": {"range": "medium"},
        "rolls": {"attack": "4dF"},
    }
    assert fudge["Attack B (unarmed)"]["asks"] == {}
    assert fudge["Repartee B (shake confidence)"]["asks"] == {"intention": "shake_confidence"}

    duel = labels(api.start({"a": {"weapons": [{"id": "saber"}]}, "b": {}}, "duel"))
    assert duel["Attack B (saber)"]["rolls"] == {"attack": "1D20"}
    assert labels(api.start({"a": {}, "b": {}}, "duel"))["Attack B (unarmed)"]["rolls"]["damage"] == "1D10"


@pytest.mark.parametrize(("initiative", "keys"), [("each_round", ["a.initiative", "b.initiative"]), ("once", [])])
def test_the_next_round_asks_for_initiative_only_where_it_is_rolled(api, initiative, keys):
    fight = api.start(options={"initiative": initiative})
    while fight.state["turn"]:
        fight.act("pass", fight.state["turn"])
    assert list(labels(fight)["Next round"]["rolls"]) == keys
    assert labels(fight, at=2)["Strike B (sword)"]["rolls"] == {"strike": "1D20", "damage": "2D6"}


def test_namesakes_are_told_apart_but_a_hidden_one_is_not_given_away(api):
    guard = FIGHTER | {"name": "Guard"}
    fight = api.start({"a": FIGHTER, "b": guard, "c": guard | {"visibility": "hidden"}})
    assert {"Strike Guard (b) (sword)", "Strike Guard (c) (sword)"} <= labels(fight).keys()
    assert {label["target"] for label in labels(fight.seat("player", "a")).values()} == {"Guard", ""}


def test_a_roll_prompt_says_what_it_holds_up_without_a_veiled_weapon(api):
    fight = api.start({"a": FIGHTER | {"visibility": "veiled"}, "b": FIGHTER | {"orders": "always parry"}})
    assert ok(fight.get("/choices"))["waiting"] is None
    fight.strike()
    assert ok(fight.get("/choices"))["waiting"] == "A: Strike B (sword)"
    assert ok(fight.seat("player", "b").get("/choices"))["waiting"] == "A: Strike B"


def test_a_system_that_says_nothing_is_drawn_and_labelled():
    engine = Engine(toy.SYSTEM)
    drawn = drawing(engine.system)
    assert [(bar["path"], bar["full"]) for bar in drawn["bars"]] == [
        (track, f"sheet.{track}") for track in (*engine.system.tracks, "pools")
    ]
    assert [tie["kind"] for tie in drawn["ties"]] == ["hold", "lock"]
    assert action_schema(engine.system, engine.actions["start"])["x-rolls"] == ("initiative",)
    sheets = [engine.system.sheet(name=name) for name in "AB"]
    state = engine.open(engine.system.options(), sheets).state
    (start,) = engine.choices(state)
    assert list(Labeller(engine, state, EVERYTHING).label(start)["rolls"]) == ["a.initiative", "b.initiative"]


def test_only_a_gm_looks_back_at_the_choices(api):
    problem(api.start().seat("player", "a").get("/choices", at=1), "forbidden")
