"""One row of a table as one sheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from events.model import Json, unknown
from services.rosters import cells, lists
from services.rosters.grid import Row
from services.rosters.headings import Column
from services.rosters.layout import Layout
from services.rosters.spelling import Path, label, letters, singular


@dataclass
class RowReader:
    """`read` fills `sheet`, and notes in `faults` each cell that it could not read."""

    layout: Layout
    columns: Sequence[Column]
    row: Row
    sheet: Json = field(default_factory=dict)
    faults: list[tuple[str, str]] = field(default_factory=list)
    _numbers: dict[str, list[int]] = field(default_factory=dict)
    """For each thing in each list, the number in the heading that it came from."""

    def read(self) -> None:
        for position in sorted(self.row.cells.keys() - {column.position for column in self.columns}):
            why = f"{self.row.cells[position][:60]!r} is under no heading. Does a cell before it need quotation marks?"
            self.faults.append((f"row {self.row.number}, column {letters(position)}", why))
        for column, text in self._filled():
            with self._blaming(column.path):
                cells.check(text)
        if self.faults:
            return
        for column, text in self._filled():
            with self._blaming(column.path):
                self._read_cell(column.path, text)
        for things in self.layout.lists:
            for number in sorted({int(column.path[1]) for column, _ in self._filled(things)}):
                self._read_things(things, number)

    def blame(self, inside: Sequence[str | int], why: str) -> None:
        """Notes a fault that was found in the finished sheet, where things are counted from 0."""
        match inside:
            case (str(things), int(index), *rest) if things in self._numbers:
                inside = (things, self._numbers[things][index], *rest[:1])
        self._fault(tuple(inside), why)

    def _filled(self, *within: str | int) -> Iterator[tuple[Column, str]]:
        for column in self.columns:
            if column.path and column.path[: len(within)] == within and column.position in self.row.cells:
                yield column, self.row.cells[column.position]

    def _read_cell(self, path: Path, text: str) -> None:
        layout = self.layout
        match path:
            case ("name",):
                self.sheet["name"] = cells.line(text)
            case (str(name),) if name in layout.values:
                lists.put(self.sheet, name, cells.value(layout.values[name], text))
            case (str(name),):
                for entry, value in lists.entries(layout.maps[name], text):
                    self._put_in(name, entry, value)
            case (str(name), str(entry)):
                slot = layout.maps.get(name) or layout.groups[name][entry]
                self._put_in(name, entry, cells.value(slot, text))

    def _put_in(self, name: str, entry: str, value: object) -> None:
        if value is not None:
            lists.put(self.sheet.setdefault(name, {}), entry, value)

    def _read_things(self, things: str, number: int) -> None:
        slots, known_faults = self.layout.lists[things], len(self.faults)
        named: list[tuple[str, Json]] = []
        details: Json = {}
        for column, text in self._filled(things, number):
            with self._blaming(column.path):
                if (name := str(column.path[2])) == "id":
                    named = lists.things(slots, text)
                else:
                    lists.put(details, name, cells.value(slots[name], text))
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

    def _fault(self, path: Path, why: str) -> None:
        """At the value's own column; else at the cell that holds it among others; else under its name."""
        by_path, row = {column.path: column for column in self.columns if column.path}, f"row {self.row.number}"
        if column := by_path.get(path):
            self.faults.append((f"{row}, {column}", why))
        elif column := by_path.get((*path[:2], "id")) or by_path.get(path[:1]):
            self.faults.append((f"{row}, {column}", f"{label(path[-1:])}: {why}" if len(path) > 1 else why))
        else:
            self.faults.append((f"{row}, {label(path)}" if path else row, why))
