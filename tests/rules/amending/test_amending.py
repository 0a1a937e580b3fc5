"""In `exchange`, record 3 is a's strike at b for 7. Then b strikes a for 2."""

import pytest

from events.formula import parse
from rules.amending.plan import shows_earlier_dice
from rules.dice.carried import CarriedDice
from rules.dice.source import AverageDice
from rules.refusals import Refusal
from tests.projections.audit.books import PLAYER, checked, failures
from tests.rules.amending.books import START, Corrigible, melee

HEAL = {"type": "adjust", "actor": "b", "add": {"sdc": 5}}


def blow(target="b", weapon="sword", **fields):
    return {"type": "strike", "actor": "a", "target": target, "weapon": weapon, **fields}


def exchange(die=12, dice="mixed"):
    book = melee(dice).hit("a", "b", strike=die, damage=[3, 4])
    if book.asked:
        book.answer()
    return book.hit("b", "a", strike=15, damage=[1, 1]).answer()


def refusal(book, record, **asked):
    length = len(book.records)
    with pytest.raises(Refusal) as refused:
        book.amend(record, **asked)
    assert len(book.records) == length
    return refused.value.code


@pytest.mark.parametrize(("record", "key"), [(3, "damage"), (3, "a.damage"), (4, "damage"), (4, "a.damage")])
def test_damage_is_corrected_where_it_was_given_or_where_it_shows(record, key):
    book = exchange()
    assert [shows_earlier_dice(past) for past in book.pasts([3, 4])] == [False, True]
    book.amend(record, rolls={key: [6, 6]})
    assert (book.sdc, book.outcome.carried, book.stopped) == ((98, 88, 100), (3, 4, 5, 6), None)
    assert book.played[0]["action"]["rolls"] == {"strike": 12, "damage": [6, 6]}
    assert book.played[0]["origins"] == {"given": {"strike": 3}}


def test_a_miss_that_becomes_a_hit_has_the_damage_that_it_was_given_and_never_needed():
    book = exchange(die=2).amend(3, rolls={"strike": 15})
    assert (book.stopped, book.moment.to_carry, book.asked) == (4, (4, 5), [("b", "defend")])
    assert (book.answer().carry(4).sdc, book.moment.to_carry) == ((98, 93, 100), ())
    assert (book.undo().sdc, book.moment.to_carry) == ((100, 93, 100), (4, 5))


def test_what_came_after_a_miss_waits_for_the_blow_that_it_becomes_unless_it_changes_nothing():
    book = melee().hit("a", "b", strike=2, damage=[3, 4]).act("ruling", note="Close.")
    book.act("check", actor="b", name="luck").act("effect", name="potion", targets=["b"], heal=10)
    assert (book.amend(3, rolls={"strike": 15}).outcome.carried, book.stopped) == ((3, 4, 5), 6)
    assert book.carry(6).stopped == 6
    assert book.answer().carry(6).sdc == (100, 100, 100) and not failures(checked(book.records))


def test_what_came_during_a_prompt_is_carried_during_it_though_a_check_named_the_prompt():
    book = melee().hit("a", "b", strike=12, damage=[3, 4]).act("check", actor="b", name="luck", prompt="3-1")
    book.act(**HEAL).answer().amend(3, rolls={"damage": [6, 6]})
    assert (book.outcome.carried, book.sdc) == ((3, 4, 5, 6), (100, 93, 100))


def test_the_roll_of_a_secret_poison_is_corrected_like_any_other():
    poison = {"name": "poison", "secret": True, "each_round": {"damage": "1D100"}}
    book = melee().act("effect", name="dart", targets=["b"], condition=poison).act("next_round", force=True)
    assert book.amend(4, rolls={"damage": 6}).sdc == (100, 94, 100)
    assert book.amend(3, before=[HEAL]).sdc == (100, 99, 100) and not failures(checked(book.records))


def test_a_carry_may_skip_some_or_give_up_all():
    book = exchange(die=2).amend(3, rolls={"strike": 15}).answer()
    assert (book.carry(5).dropped, book.sdc) == ([4, 5], (100, 93, 100))
    assert (book.undo().carry(None).dropped, book.played, book.moment.to_carry) == ([4, 5], [], ())


def test_correcting_the_correction_carries_what_it_had_left():
    book = exchange(die=2).amend(3, rolls={"strike": 15})
    assert (book.amend(7, rolls={"strike": 3}).outcome.carried, book.sdc) == ((7, 4, 5), (98, 100, 100))


def test_to_go_on_from_halfway_through_a_correction_gives_up_the_rest():
    book = exchange().hit("c", "a", strike=2).hit("a", "b", strike=2).amend(7, rolls={"strike": 19})
    assert book.moment.to_carry == (8,) == book.rewind(2).undo().rewind(10).moment.to_carry
    assert book.rewind(9).moment.to_carry == () and not book.moment.halfway


def test_a_replacement_keeps_the_dice_that_still_fit():
    book = exchange().amend(3, actions=[blow("c")])
    assert (book.dropped, book.stopped, book.answer().sdc) == ([4], 5, (100, 100, 93))
    book = exchange(dice="table").amend(3, actions=[blow(weapon="axe")])
    assert book.played[0]["action"]["rolls"] == {"strike": 12}
    assert (book.asked, book.stopped) == ([("a", "damage")], 5)
    assert book.act("roll", actor="a", rolls={"damage": 8}).carry(5).sdc == (98, 92, 100)


def test_of_several_replacements_only_the_one_that_needs_the_dice_gets_them():
    book = exchange().amend(3, actions=[HEAL | {"actor": "a"}, blow(rolls={"a.strike": 13})])
    assert [each["action"].get("rolls") for each in book.played[:2]] == [None, {"damage": [3, 4], "a.strike": 13}]
    assert book.sdc == (103, 93, 100)


def test_what_comes_before_inherits_no_dice():
    book = exchange(dice="table").amend(3, before=[blow()])
    assert (book.asked, book.stopped, book.moment.to_carry) == ([("a", "strike")], 3, (3, 4, 5, 6))


def test_striking_out_an_action_drops_its_answer_and_stops_at_what_is_then_out_of_turn():
    book = exchange().amend(3, actions=[])
    assert (book.dropped, book.stopped, book.played) == ([4], 5, [])


def test_a_carried_action_keeps_its_author_and_its_words_and_gets_its_new_prompt():
    book = melee().hit("a", "b", strike=12)
    book.answer(by=PLAYER, prompt="3-1", expected_seq=3, note="Ow!", on_behalf_of="Ann").amend(3, before=[HEAL])
    answer = book.played[-1]
    assert answer["action"] == {"type": "take_hit", "actor": "b", "prompt": "7-1", "note": "Ow!", "on_behalf_of": "Ann"}
    assert (answer["by"], answer["amendment"]["by"]["role"], answer["amendment"]["carried_from"]) == (PLAYER, "gm", 4)
    assert (answer["rolls"], answer["origins"]) == (book.records[3]["rolls"], {"made": [{"seq": 4, "index": 0}]})


def test_one_wrong_roll_of_several_is_corrected_and_the_others_are_kept():
    book = Corrigible("table", combatants=[{"name": name, "hp": 9} for name in "ABC"]).act("start")
    for id, face in zip("abc", (5, 10, 15), strict=True):
        book.act("roll", actor=id, rolls={"initiative": face})
    assert book.amend(5, rolls={"a.initiative": 20}).state.order == ("a", "c", "b")
    assert book.amend(book.line[0]["seq"], rolls={"a.initiative": 1}).state.order == ("c", "b", "a")
    assert len(book.dropped) == 1 and not failures(checked(book.records))


def test_an_answer_is_not_dropped_while_a_new_roll_is_awaited():
    book = melee("table").act("pass", actor="a").hit("b", "a", strike=15, damage=[1, 1]).answer()
    book.amend(4, actions=[{"type": "pass", "actor": "b"}, {"type": "strike", "actor": "c", "target": "a"}])
    assert (book.dropped, book.stopped, book.asked) == ([], 5, [("c", "strike")])


def test_a_roll_for_one_purpose_never_answers_for_another():
    book = melee("table").hit("a", "b", strike=12).answer().act("roll", actor="a", rolls={"damage": [3, 4]})
    book.amend(3, actions=[blow(weapon="axe")])
    assert (book.stopped, book.asked) == (5, [("a", "damage")])
    assert "new `roll` prompt" in book.outcome.stopped.detail


def test_a_tabletops_roll_stays_a_tabletops():
    def foundry(*dice):
        return {"foundry": {"total": 0.5, "terms": [{"faces": n, "results": [{"result": face}]} for n, face in dice]}}

    book = melee(weapons=[{"id": "sword", "damage": "1D6+1D4"}]).hit("a", "b", strike=foundry((20, 12))).answer()
    book.amend(3, rolls={"damage": foundry((4, 2), (6, 5))})
    assert book.records[4]["action"]["rolls"] == {"damage": [5, 2]}
    assert [roll["source"] for each in book.played for roll in each["rolls"]] == ["foundry"] * 2
    assert book.sdc[1] == 93 and not failures(checked(book.records))


def test_a_newcomer_keeps_the_tracks_that_were_rolled():
    book = melee("table").act("join", combatant={"name": "D", "hp": "10D100"})
    hp = book.state["d"].hp
    assert book.amend(3, before=[HEAL]).state["d"].hp == hp
    assert book.amend(book.moment.seq, actions=[{"type": "join", "combatant": {"name": "D", "hp": "10D100", "pp": 9}}])
    assert book.state["d"].hp == hp and checked(book.act("close").records).dice.proven == 1


def test_an_action_by_someone_whose_joining_is_struck_out_is_where_it_stops():
    book = melee().act("join", combatant={"name": "D", "hp": 9})
    book.act("check", actor="d", name="luck", against=10, rolls={"check": 12})
    assert book.amend(3, actions=[]).stopped == 4


def test_the_gms_own_rolls_are_corrected_and_carried_and_a_remark_stays_where_it_is():
    book = melee("table").act("effect", name="rockfall", targets=["b"], damage="2D6")
    book.act("roll", rolls={"damage": [1, 2]}).act("remark", actor="b", note="That was two fives.")
    book.act("check", actor="a", name="luck", against=10, secret=True, rolls={"a.check": 12})
    assert (book.amend(4, rolls={"_gm_.damage": [5, 5]}).outcome.carried, book.sdc) == ((4, 6), (100, 90, 100))
    assert book.amend(9, rolls={"check": 3}).played[0]["rolls"][0]["faces"] == [3]
    assert not failures(checked(book.records))


def test_dice_that_are_thrown_for_no_purpose_are_new():
    dice = CarriedDice([], [], AverageDice())
    assert (dice.source, dice.throw(parse("2D6"))) == ("simulated", (4, 3))


def test_a_correction_that_makes_no_sense_is_refused_whole():
    book = exchange()
    assert refusal(book, 3, rolls={"damage": [7, 7]}) == "bad_roll"
    assert refusal(book, 3, rolls={"parry": 7}) == "bad_roll"
    assert refusal(book, 3, rolls={"strik": 7}) == "bad_roll"
    assert refusal(book, 3, actions=[{"type": "pass", "actor": "b"}]) == "out_of_turn"
    assert refusal(book, 3, before=[HEAL, {"type": "close"}]) == "invalid_request"
    assert refusal(book, 3, before=[{"type": "remark", "actor": "a", "note": "Objection!"}]) == "invalid_request"
    server = melee("server")
    assert refusal(server, 2, rolls=START) == refusal(server, 2, actions=[{"type": "start", "rolls": START}])


def test_a_preview_ends_at_the_first_roll_that_the_server_has_yet_to_make():
    book = exchange().amend(3, actions=[blow(weapon="axe")], preview=True)
    assert (len(book.played), book.stopped, book.asked) == (1, 4, [("b", "defend")])


def test_once_the_server_has_rolled_nothing_is_refused_so_no_roll_can_be_tried_out():
    book = melee().act("pass", actor="a").amend(3, actions=[blow(), {"type": "pass", "actor": "c"}, HEAL])
    assert [each["action"]["type"] for each in book.played] == ["strike", "adjust"]
    assert book.dropped == [3] and "`pass` was refused" in book.outcome.dropped[0].detail
    assert not failures(checked(book.records))


def test_a_concession_made_while_a_roll_was_awaited_is_carried_and_verifies():
    book = melee("table").hit("a", "b", strike=2).hit("b", "a").act("concede", PLAYER, actor="c")
    book.act("roll", actor="b", rolls={"strike": 3}).amend(3, rolls={"strike": 1})
    assert (book.dropped, book.stopped, book.state["c"].status, book.state.turn) == ([], None, "left", "a")
    assert failures(checked(book.records)) == {}
