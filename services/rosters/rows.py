"""One row of a table as one sheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from events.formula import DASHES
from events.model import Json, unknown
from rules.refusals import Malformed
from services.rosters import cells, lists
from services.rosters.dialect import save_in
from services.rosters.grid import Row
from services.rosters.headings import JSON, Column, exact_keys, read_heading
from services.rosters.layout import Layout, Slot
from services.rosters.phrases import phrases
from services.rosters.spelling import Path, key, label, letters, singular
from services.rosters.stock import read_moves
from services.rosters.text import parse_json

_FREE_TEXT = ("name", "side", "notes", "meta")
LIKELY_TARGET = 10
"""An unsigned save this high is more often the number to beat than a bonus."""


@dataclass
class RowReader:
    """`read` fills `sheet`. It notes in `faults` each cell that it could not read, and in `warnings` each doubt."""

    layout: Layout
    columns: Sequence[Column]
    row: Row
    sheet: Json = field(default_factory=dict)
    faults: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[tuple[str, str]] = field(default_factory=list)
    _numbers: dict[str, list[int]] = field(default_factory=dict)
    """For each thing in each list, the number in the heading that it came from."""

    def read(self) -> None:
        for position in sorted(self.row.cells.keys() - {column.position for column in self.columns}):
            why = f"{self.row.cells[position][:60]!r} is under no heading. Does a cell before it need quotation marks?"
            self.faults.append((f"row {self.row.number}, column {letters(position)}", why))
        for column, text in self._filled():
            with self._blaming(column.path):
                if column.path != JSON:
                    cells.check(text)
                if column.path[0] not in _FREE_TEXT:
                    cells.check_not_a_date(text)
        if self.faults:
            return
        for column, text in self._filled():
            with self._blaming(column.path):
                self._read_cell(column.path, text)
        for things in self.layout.lists:
            for number in sorted({int(column.path[1]) for column, _ in self._filled(things)}):
                self._read_things(things, number)
        if not self.faults:
            self._finish()

    def has_column(self, path: Path) -> bool:
        return any(column.path == path for column in self.columns)

    def place(self, inside: Sequence[str | int]) -> Path:
        """From a path in the finished sheet, where things are counted from 0, to the path of its column."""
        match inside:
            case (str(things), int(index), *rest) if index < len(self._numbers.get(things, ())):
                return (things, self._numbers[things][index], *rest[:1])
        return tuple(inside)

    def warn(self, path: Path, why: str) -> None:
        self.warnings.append(self._placed(path, why))

    def blame(self, inside: Sequence[str | int], why: str) -> None:
        """Notes a fault that was found in the finished sheet."""
        self._fault(self.place(inside), why)

    def _filled(self, *within: str | int) -> Iterator[tuple[Column, str]]:
        for column in self.columns:
            if column.path and column.path[: len(within)] == within and column.position in self.row.cells:
                yield column, self.row.cells[column.position]

    def _read_cell(self, path: Path, text: str) -> None:
        layout = self.layout
        match path:
            case ("name",):
                self.sheet["name"] = cells.line(text)
            case _ if path == JSON or (cells.says_nothing(text) and path[0] not in layout.values):
                pass
            case ("notes",):
                self._note("", text)
            case ("notes", str(heading)):
                self._read_described(heading, text)
            case (str(name),) if layout.values.get(name) == Slot("moves"):
                lists.put(self.sheet, name, read_moves(layout.sheet, text))
            case (str(name),) if name in layout.values:
                text = layout.dialect.rewrites.get(name, str)(text)
                lists.put(self.sheet, name, cells.value(layout.values[name], text))
            case (str(name),) if name in layout.groups or name == "checks":
                self._read_phrases(name, text)
            case (str(name),):
                for entry, value in lists.entries(layout.maps[name], text):
                    self._put_in(name, entry, value)
            case ("pools" | "checks" as name, str(entry)) if any(c.isalpha() or c == "%" for c in text):
                self._note(entry, text)
                self.warn(path, f"{text[:60]!r} is kept in the notes. For a {singular(name)}, give a whole number.")
            case (str(name), str(entry)):
                slot = layout.maps.get(name) or layout.groups[name][entry]
                self._put_in(name, entry, value := cells.value(slot, text))
                if name == "checks" and text.isdecimal() and int(text) >= LIKELY_TARGET:
                    self.warn(path, f"This is read as a bonus of +{value}, and not as the number to beat.")

    def _note(self, heading: str, text: str) -> None:
        if not cells.says_nothing(text):
            line = f"{heading}: {text}" if heading else text
            self.sheet["notes"] = f"{self.sheet['notes']}\n{line}" if "notes" in self.sheet else line

    def _read_described(self, heading: str, text: str) -> None:
        check = self.layout.dialect.checks_if_signed.get(heading)
        if check and text[0] in "+" + DASHES:
            return self._read_cell(("checks", check), text)
        if check and cells.is_number(text):  # A spreadsheet drops the plus that was typed.
            why = f"With no sign, {text} is kept in the notes. If it is a bonus, head the column 'Check: {heading}'."
            self.warn(("notes", heading), why)
        return self._note(heading, text)

    def _read_phrases(self, within: str, text: str) -> None:
        """Each phrase is read as if it had a column of its own."""
        found = list(phrases(text))
        if not any(number for _, number in found) and any(map(str.isalpha, text)) and within == "armor":
            if not any(column.path[1:] for column, _ in self._filled(within)):
                self.warn((within,), f"{text[:60]!r} gives no numbers, so it is only kept in the notes.")
            return self._note(within.title(), text)
        for position, (name, number) in enumerate(found):
            if number:
                self._read_cell(self._meaning(within, name), number)
            elif position == 0 and within == "armor" and not any(map(str.isdigit, name)):
                self._note(within.title(), name)
            else:
                fields = " or ".join(repr(label((within, each))) for each in self.layout.groups.get(within, ()))
                raise ValueError(f"Cannot read {name[:60]!r}: give {fields or 'a name'}, with its number.")
        return None

    def _meaning(self, within: str, name: str) -> Path:
        if within == "checks":
            return within, save_in(name) or name.casefold()
        if path := exact_keys(self.layout).get(key(name + within)):
            return path
        try:
            return read_heading(self.layout, name, [])
        except ValueError:
            known = (label((each,)) for each in self.layout.groups[within])
            raise ValueError(unknown("name", name, known)) from None

    def _finish(self) -> None:
        """What the column `JSON` gives is taken exactly as it is."""
        self.layout.dialect.finish(self)
        for _, text in self._filled(*JSON):
            with self._blaming(JSON):
                if not isinstance(given := parse_json(text), dict):
                    raise ValueError('This column takes a JSON object of fields, such as {"hp": 20}.')
                for name, value in given.items():
                    lists.put(self.sheet, name, value)

    def _put_in(self, name: str, entry: str, value: object) -> None:
        if value is not None:
            lists.put(self.sheet.setdefault(name, {}), entry, value)

    def _read_things(self, things: str, number: int) -> None:
        slots, known_faults = self.layout.lists[things], len(self.faults)
        named: list[tuple[str, Json]] = []
        details: Json = {}
        for column, text in self._filled(things, number):
            with self._blaming(column.path):
                if (name := str(column.path[2])) != "id":
                    lists.put(details, name, cells.value(slots[name], text))
        for column, text in self._filled(things, number, "id"):
            with self._blaming(column.path):
                alone = "damage" in details and key(things) not in key(column.heading)
                named = self._one_thing(column.path, text) if alone else lists.things(slots, text)
        if len(self.faults) > known_faults:
            return
        with self._blaming((things, number, "id")):
            # A column of check boxes says "no" on every row, with or without a weapon.
            if len(named) != 1 and any(value not in (0, "0", slots[name].default) for name, value in details.items()):
                raise ValueError(f"Name one {singular(things)} here, since the row gives details of one.")
            for written, fields in named:
                for name, value in details.items() if len(named) == 1 else ():
                    lists.put(fields, name, value)
                self._link(things, number, written, fields)
                self.sheet.setdefault(things, []).append(fields)
                self._numbers.setdefault(things, []).append(number)

    def _one_thing(self, path: Path, text: str) -> list[tuple[str, Json]]:
        """With its damage in another column, a cell such as `Axe, Battle` or `Sword +2` can only be a name."""
        with suppress(ValueError):
            if len(named := lists.things(self.layout.lists[str(path[0])], text)) <= 1:
                return named
        self.warn(path, f"All of {text[:60]!r} is read as the name of one {singular(str(path[0]))}.")
        return [(cells.line(text), {"id": cells.weapon_id(text)})]

    def _link(self, things: str, number: int, written: str, fields: Json) -> None:
        """Ties a weapon to its skill, which its id may no longer spell."""
        for path, among in self.layout.sheet.column_links.items():
            owner, _, name = path.partition(".")
            listed = {entry.casefold() for entry in self.sheet.get(among, {})}
            if owner != things:
                continue
            if name in fields and fields[name].casefold() not in listed:
                why = f"{unknown(singular(among), fields[name], listed)} This names one of the row's {among}."
                self._fault((things, number, name), why)
            elif name not in fields and written.casefold() in listed - {fields["id"]}:
                fields[name] = written.casefold()

    @contextmanager
    def _blaming(self, path: Path) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self._fault(path, str(error))
        except Malformed as refusal:
            self._fault(path, refusal.detail)

    def _fault(self, path: Path, why: str) -> None:
        self.faults.append(self._placed(path, why))

    def _placed(self, path: Path, why: str) -> tuple[str, str]:
        """At the value's own column; else at the cell that holds it among others; else under its name."""
        by_path, row = {column.path: column for column in self.columns if column.path}, f"row {self.row.number}"
        if column := by_path.get(path):
            return f"{row}, {column}", why
        if column := by_path.get((*path[:2], "id")) or by_path.get(path[:1]):
            return f"{row}, {column}", f"{label(path[-1:])}: {why}" if len(path) > 1 else why
        return f"{row}, {label(path)}" if path else row, why
