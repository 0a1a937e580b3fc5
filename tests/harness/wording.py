"""What the table must never be told."""

import re

_PROGRAMS_WORDS = {
    "JSON": r"""[{}\[\]]|":|\bnull\b|\b(None|True|False)\b""",
    "a field's path": r"\b[a-z_]{2,}\.(\d|[a-z_]{2,})",
    "a field's name": r"\b[a-z]+_[a-z]",
    "a validator's phrase": r"(?i)\binput\b|should (be|have|match)|\bvalid\b|tuple|dictionary|instance of|required",
}
_SAID_ON_PURPOSE = re.compile(r"`\w+`|(?<!\w)'[^']*'|use one of [\w, .]+")
"""A name to type, or what somebody typed."""

BAD_VALUES = [None, True, 0, -(10**7), 1.5, "", "No good!", "x" * 20_001, [], [[]], ["x"] * 300, {}, {"": []}]


def check_wording(text, where=""):
    for what, pattern in _PROGRAMS_WORDS.items():
        found = re.search(pattern, _SAID_ON_PURPOSE.sub("", text))
        assert not found, f"{what}, {found[0]!r}, in {text[:300]!r} {where}"
    assert "the form that Fracas gives" not in text or "Cursor" in text, f"No wording for this fault: {text} {where}"
