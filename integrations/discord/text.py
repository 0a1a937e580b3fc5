"""Other people's words, made fit for a Discord message."""

import hashlib
import re

MAX_MESSAGE = 2000
BLOCKED = (200000, 240000)
"""Discord's codes for words that AutoMod, or its own filter of links, will never let through."""

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=/)|^[-+]|(?<=^\d)\.")
_UNSEEN = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def one_line(text: str) -> str:
    return _UNSEEN.sub(" ", text).strip()


def escape(text: str) -> str:
    """One line that shows as it was typed, and can pass for no mention, link or line of the bot's own."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def length(text: str) -> int:
    """In UTF-16 units, the strictest way to count."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    return (
        text if length(text) <= most else text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"
    )


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=5).hexdigest()
