"""Palladium and Rifts stat blocks, as the books and their players write them."""

import re
from contextlib import suppress

from pydantic import ValidationError

from events.formula import parse
from events.model import Json
from events.palladium.sheet import PalladiumSheet
from rules.palladium.attributes import pp_bonus, ps_bonus
from services.rosters.dialect import Dialect, RowSoFar
from services.rosters.spelling import Path, key, label

_TRAINING = re.compile(
    r"(handtohand|h2h|hth)?(basic|expert|martialarts?|ma|assassin|commando)(l(evel|vl|v)?)?([0-9]+(st|nd|rd|th)?(level)?)?"
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SHOOTS = re.compile(r"\b(\w*(bow|gun)|rifle|pistol|revolver|carbine|musket|sling|blaster|cannon|launcher)s?\b")


def _training(text: str) -> str:
    return "yes" if _TRAINING.fullmatch(key(text)) else "no" if key(text) == "untrained" else text


def _attacks(text: str) -> str:
    """`Four attacks per melee`."""
    number = re.sub(r"( (attacks?|actions?))?( per (melee|round|melee round))?\.?$", "", text.casefold())
    return str(_NUMBERS.index(number) + 1) if number in _NUMBERS else number if number.isdecimal() else text


def _finish(row: RowSoFar) -> None:
    _drop_zeros(row)
    _settle_armor(row)
    _check_units(row)
    with suppress(ValidationError):  # The faults are told later, with their places.
        sheet = PalladiumSheet.model_validate(row.sheet)
        _warn_of_totals(row, sheet)
        _warn_of_weapons(row, sheet)
        if sheet.auto_dodge == 0:
            row.warn(("auto_dodge",), "0 gives an automatic dodge at +0. For none, leave the cell empty.")
        if "mdc" in row.sheet and "hp" in row.sheet and "armor" not in row.sheet:
            row.warn(("mdc",), "This is read as a mega-damage body. If it is worn, head the column 'Armor MDC'.")


def _drop_zeros(row: RowSoFar) -> None:
    """A table that mixes mortals with mega-damage creatures has 0 in the columns that do not apply."""
    sheet, armor = row.sheet, row.sheet.get("armor", {})
    for values in (sheet, armor):
        if values.get("mdc") == 0:
            del values["mdc"]
    for values, ordinary in ((sheet, "hp"), (armor, "ar"), (armor, "sdc")):
        if "mdc" in values and values.get(ordinary) == 0:
            del values[ordinary]
    if not armor:
        sheet.pop("armor", None)


def _settle_armor(row: RowSoFar) -> None:
    sheet, armor = row.sheet, row.sheet.get("armor", {})
    if armor.keys() == {"ar"} and "natural_ar" not in sheet:
        sheet["natural_ar"] = sheet.pop("armor")["ar"]
        why = "With no 'Armor SDC', this is read as natural AR: a strike below it does nothing."
        row.warn(("armor", "ar"), f"{why} For worn armor, give its SDC too.")
    elif armor.get("ar") and armor.get("sdc") == 0:
        row.warn(("armor", "ar"), "Armor with 0 SDC stops nothing. For a tough hide, leave its SDC empty.")


def _check_units(row: RowSoFar) -> None:
    """`140 M.D.C.` is 140, but only where mega-damage belongs."""
    for path in (("hp",), ("sdc",), ("mdc",)):
        if isinstance(written := row.sheet.get(path[0]), str):
            _check_unit(row, path, written)


def _check_unit(row: RowSoFar, path: Path, written: str) -> None:
    try:
        formula = parse(written)
    except ValueError:
        return
    if ("ordinary" if path == ("mdc",) else "mega") in formula.remarks:
        row.blame(path, f"{written!r} has the wrong unit for {label(path).upper()}: move it to its own column.")
    elif not formula.pools and len(formula.terms) == 1:
        row.sheet[str(path[0])] = formula.value(())


def _warn_of_totals(row: RowSoFar, sheet: PalladiumSheet) -> None:
    """A player's sheet lists a bonus with PP or PS in it, and a bestiary lists it without."""
    if row.has_column(("totals",)) or "totals" in row.sheet:
        return
    listed: Json = sheet.bonuses.dump() | {"auto dodge": sheet.auto_dodge}
    added = dict.fromkeys(("strike", "parry", "dodge", "auto dodge"), ("PP", pp_bonus(sheet)))
    sums = [
        f"{name} {listed[name]:+} is rolled as {listed[name] + bonus:+} with {attribute}"
        for name, (attribute, bonus) in (added | {"damage": ("PS", ps_bonus(sheet))}).items()
        if bonus and listed[name]
    ]
    if sums:
        fix = "If these already include it, add a column 'Totals' that says yes. If not, have it say no."
        row.warn((), f"{sheet.name}'s {', '.join(sums)}. {fix}")


def _warn_of_weapons(row: RowSoFar, sheet: PalladiumSheet) -> None:
    for index, (weapon, given) in enumerate(zip(sheet.weapons, row.sheet.get("weapons", ()), strict=True)):
        if "strength" in parse(given["damage"]).remarks and (weapon.ranged or weapon.mega):
            why = "A ranged or mega-damage weapon gets no PS bonus. To add one, write its number in the formula."
            row.warn(row.place(("weapons", index, "damage")), why)
        if "ranged" not in given and _SHOOTS.search(weapon.id):
            why = f"{weapon.id!r} is read as a melee weapon. If it shoots, mark it as ranged."
            row.warn(row.place(("weapons", index, "id")), why)


DIALECT = Dialect(
    aliases={
        **dict.fromkeys(("h2h", "hand to hand combat", "hand to hand skill", "combat training"), "hand_to_hand"),
        **dict.fromkeys(("apm", "attacks/melee", "number of attacks", "actions per melee", "actions"), "attacks"),
        **dict.fromkeys(("ppe", "potential psychic energy"), "pools.ppe"),
        **dict.fromkeys(("isp", "inner strength points"), "pools.isp"),
        **dict.fromkeys(("save vs hf", "save vs horror"), "checks.horror factor"),
        **dict.fromkeys(
            ("roll with impact", "roll with fall", "roll with punch/fall", "roll with punch/fall/impact"),
            "bonuses.roll",
        ),
        **dict.fromkeys(("natural armor", "natural armor rating", "nat ar"), "natural_ar"),
        **dict.fromkeys(("critical", "critical strike", "crit"), "critical_on"),
        **dict.fromkeys(("automatic dodge", "auto dodge bonus"), "auto_dodge"),
        **dict.fromkeys(("punch", "punch damage"), "unarmed_damage"),
        "chi": "pools.chi",
    },
    described=(
        *("IQ", "ME", "MA", "PB", "Spd", "Speed", "Intelligence Quotient", "Mental Endurance", "Mental Affinity"),
        *("Physical Beauty", "OCC", "RCC", "Skills", "Skills of Note", "Natural Abilities", "Spells", "Disposition"),
    ),
    checks_if_signed={
        **dict.fromkeys(("Horror Factor", "HF"), "horror factor"),
        **dict.fromkeys(("Pull", "Pull Punch"), "pull"),
        **{name: name.casefold() for name in ("Disarm", "Perception", "Magic", "Psionics")},
    },
    rewrites={"hand_to_hand": _training, "attacks": _attacks},
    finish=_finish,
)
