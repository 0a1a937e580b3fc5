"""The vectors in docs/format.md, worked out once as the page says and once by Fracas."""

import hashlib
import hmac
import json
import re
from itertools import count

import pytest
import rfc8785
from hypothesis import example, given, settings
from hypothesis import strategies as st

from events.formula import parse
from events.record import MAX_INTEGER, Record, canonical, digest
from projections.audit.shape import as_record
from rules.dice.committed import CommittedDice, commitment
from tests.harness.programs import ROOT

PAGE = (ROOT / "docs/format.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)\n```", PAGE, re.DOTALL))
GIVEN = dict(re.findall(r"^\| (secret|commitment|encounter) \| `(\w+)` \|$", PAGE, re.MULTILINE))
VECTORS = re.findall(r"^\| (\d+) \| `?(.*?)`? \| `(\w{16})` \| (.*) \| (.*) \|$", PAGE, re.MULTILINE)

TEXT = st.text() | st.text('a"\\\n\x00\x1f\x7f\u2028\ud7ff\ue000\uff21\U00010000\U0001f3b2', max_size=3)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-MAX_INTEGER, MAX_INTEGER) | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=5),
    max_leaves=15,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(VALUES)
@example({"\uff21": 1, "\U0001f3b2": [{"\ue000": None, "\U00010000": -MAX_INTEGER}], "": "".join(map(chr, range(160)))})
def test_the_canonical_form_is_that_of_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_the_page_names_every_field():
    fields = PAGE[PAGE.index("## A record") : PAGE.index("There are no other fields")]
    named = {name for cell in re.findall(r"^\| (`.*?) \|", fields, re.MULTILINE) for name in re.findall(r"\w+", cell)}
    assert named == Record.__annotations__.keys()


def test_the_hash_vector():
    record, line = as_record(json.loads(BLOCKS["json"])), BLOCKS["text"].encode()
    assert rfc8785.dumps({name: value for name, value in record.items() if name != "hash"}) == line
    assert hashlib.sha256(line).hexdigest() == record["hash"] == digest(record)


def test_the_commitment_vector():
    secret = GIVEN["secret"]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == GIVEN["commitment"] == commitment(secret)
    assert len(VECTORS) == 4


def numbers(seq, entropy):
    for draw in count():
        message = f"fracas-dice-1:{GIVEN['encounter']}:{seq}:{draw}:{entropy}".encode()
        yield int(hmac.new(bytes.fromhex(GIVEN["secret"]), message, hashlib.sha256).hexdigest()[:16], 16)


def faces_by_the_page(seq, entropy, formulas):
    drawn = numbers(seq, entropy)
    for dice, kind in re.findall(r"(\d+)[dD](\d+|F)", formulas):
        lowest, sides = (-1, 3) if kind == "F" else (1, int(kind))
        for _ in range(int(dice)):
            yield lowest + next(n for n in drawn if n < 2**64 - 2**64 % sides) % sides


@pytest.mark.parametrize(("seq", "entropy", "first", "formulas", "faces"), VECTORS)
def test_the_dice_vectors(seq, entropy, first, formulas, faces):
    dice = CommittedDice(GIVEN["secret"], GIVEN["encounter"], int(seq), entropy or None)
    by_fracas = [face for formula in re.findall("`(.*?)`", formulas) for face in dice.throw(parse(formula))]
    assert next(numbers(seq, entropy)) == int(first, 16)
    assert list(faces_by_the_page(seq, entropy, formulas)) == json.loads(f"[{faces}]") == by_fracas
