import hashlib
import hmac
from collections import Counter

import pytest

from events.formula import parse
from rules.dice.committed import CommittedDice, commitment

SECRET = "ab" * 32
RECORD = {"secret": SECRET, "encounter": "e1", "seq": 2, "entropy": None}


def throw(formula="20D20", **changes):
    return CommittedDice(**RECORD | changes).throw(parse(formula))


def test_the_commitment_is_the_hash_of_the_secrets_bytes():
    assert commitment(SECRET) == hashlib.sha256(b"\xab" * 32).hexdigest()


def test_anyone_with_the_secret_can_work_the_faces_out():
    digests = [hmac.digest(b"\xab" * 32, b"fracas-dice-1:e1:2:%d:owl" % draw, "sha256") for draw in range(3)]
    assert throw("3D20", entropy="owl") == tuple(int(digest[:8].hex(), 16) % 20 + 1 for digest in digests)


@pytest.mark.parametrize("change", [{"secret": "cd" * 32}, {"encounter": "e2"}, {"seq": 3}, {"entropy": "owl"}])
def test_every_ingredient_changes_the_dice(change):
    assert throw() == throw() != throw(**change)


def test_a_second_throw_goes_on_from_the_first():
    dice = CommittedDice(**RECORD)
    assert dice.throw(parse("10D20")) + dice.throw(parse("10D20")) == throw()


@pytest.mark.parametrize(("formula", "faces"), [("100D6", range(1, 7)), ("100dF", range(-1, 2))])
def test_each_face_comes_up_about_equally_often(formula, faces):
    counts = Counter(face for seq in range(120) for face in throw(formula, seq=seq))
    assert sorted(counts) == list(faces)
    assert all(count == pytest.approx(12_000 / len(faces), rel=0.07) for count in counts.values())


def test_a_draw_that_would_favor_the_low_faces_is_made_again(monkeypatch):
    last_fair = 2**64 - 2**64 % 6 - 1
    draws = iter([last_fair + 1, last_fair])
    monkeypatch.setattr(CommittedDice, "_draw", lambda self: next(draws))
    assert throw("1D6") == (6,)
