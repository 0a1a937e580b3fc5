"""Names of columns: the one spelling that Fracas writes, and the key that all other spellings share with it."""

import unicodedata

Path = tuple[str | int, ...]
"""Where a value goes in a sheet, such as `("armor", "sdc")`. In `("weapons", 2, "damage")` the first weapon is 1."""


def key(heading: str) -> str:
    """`S.D.C.`, `sdc` and ` SDC ` have one key, and so have `Hand-to-Hand` and `hand_to_hand`."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", heading).casefold()))
    return letters.replace("armour", "armor")


def singular(name: str) -> str:
    return name.removesuffix("es") if name.endswith("ses") else name.removesuffix("s")


def label(path: Path) -> str:
    """`hand to hand`, `armor sdc`, `strike bonus`, `weapon 2`, `weapon 2 damage`."""
    match path:
        case (str(things), int(number), *field):
            words = [singular(things), number, *(each for each in field if each != "id")]
        case (str(group), name) if singular(group) != group:
            words = [name, singular(group)]
        case _:
            words = list(path)
    return " ".join(map(str, words)).replace("_", " ")


def letters(position: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    before, last = divmod(position, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)
