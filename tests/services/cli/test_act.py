import pytest

from integrations.phrases import read_rolls
from rules.registry import ENGINES
from services.runtime.example_fights import example_fights
from tests.harness.api import Fight, ok


def test_a_phrase_becomes_the_action_that_a_client_would_post(cli, gm):
    fight = gm.start()
    ran = cli(f"act {fight.id} strike A b weapon=sword modifier=+2 meta.n=7 -r strike=15 -r damage=3,4 -m 12")
    assert fight.log()[-1]["action"] == {
        "type": "strike",
        "actor": "a",
        "target": "b",
        "weapon": "sword",
        "modifier": 2,
        "meta": {"n": "7"},
        "rolls": {"strike": 15, "damage": [3, 4]},
        "note": "12",
    }
    assert "= 17" in ran.out
    assert "B must answer: parry" in ran.out


def test_without_an_actor_it_is_whoever_play_waits_for_at_that_record(cli, gm):
    fight = gm.start()
    fight.strike()
    cli(f"act {fight.id} take-hit")
    assert fight.log()[-1]["action"] == {"type": "take_hit", "actor": "b", "expected_seq": 3}


def test_a_name_will_do_for_an_id(cli, gm):
    fight = gm.start({"a": {"hp": 9, "name": "Old Tam"}, "b": {"hp": 9}})
    ran = cli(f"act {fight.id} adjust 'old tam' add.hp=-3 set.bonuses.strike=2 set.boxing=yes --json")
    tam = ran.json["state"]["combatants"]["a"]
    assert (tam["hp"], tam["sheet"]["bonuses"]["strike"], tam["sheet"]["boxing"]) == (6, 2, True)


@pytest.mark.parametrize(
    ("typed", "given"),
    [("15", 15), ("-1", -1), ("3, 4", [3, 4]), ("+000", "+000"), ("0000", "0000"), ("total:7", {"total": 7})],
)
def test_rolls_as_they_are_typed(typed, given):
    assert read_rolls([f"attack={typed}"]) == {"attack": given}


def test_json_as_an_argument_or_on_standard_input(cli, gm):
    fight = gm.start()
    cli(f"act {fight.id}", '{"type": "pass", "actor": "a"}')
    cli(f"act {fight.id} -", input='{"type": "ruling", "note": "é"}'.encode("utf-16"))
    assert [each["action"] for each in fight.log()[2:]] == [
        {"type": "pass", "actor": "a"},
        {"type": "ruling", "note": "é"},
    ]


@pytest.mark.parametrize("system", ENGINES)
def test_each_listed_choice_can_be_typed_back(cli, gm, system):
    example = example_fights()[system]
    fight = Fight(gm, ok(gm.post("/encounters", example["encounter"])))
    fight.write("/actions", example["script"][0])
    lines = [line for line in cli(f"act {fight.id}").out.splitlines() if line.startswith("  ")]
    for line, choice in zip(lines, ok(fight.get("/choices"))["choices"], strict=True):
        fork = fight.fork()
        cli(f"act {fork.id} {line}")
        assert fork.log()[-1]["action"] == choice


def test_an_awaited_roll_is_named_and_can_be_given(cli, gm):
    fight = gm.start()
    assert "A must roll 1D20 for strike." in cli(f"act {fight.id} strike a b").out
    assert "roll a -r strike=FACES" in cli(f"act {fight.id}").out
    assert "B must answer" in cli(f"act {fight.id} roll -r strike=15").out


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("strik", 1, "did you mean 'strike'?"),
        ("strike b a", 1, "It is A's turn, not B's. (out_of_turn)"),
        ("strike a b wepon=sword", 1, "did you mean 'weapon'?"),
        ("strike a b sword", 2, "'sword' needs the name of a field"),
        ("strike a b -r 15", 2, "name=value"),
        ("strike a b -r strike=1 -r strike=2", 2, "strike is given twice"),
        ("pass note=one -m two", 2, "note is given twice"),
        ("pass -m \udcff", 2, "not valid text"),
        ("-r strike=15", 2, "which action"),
        ("""'{"type": '""", 1, "not JSON"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(cli, gm, words, status, said):
    fight = gm.start()
    ran = cli(f"act {fight.id} {words}", status=status)
    assert said in ran.err
    assert (ran.out, len(fight.log())) == ("", 2)


def test_with_json_a_refusal_is_the_problem_document(cli, gm):
    assert cli(f"act {gm.start().id} pass b --json", status=1).json["code"] == "out_of_turn"
