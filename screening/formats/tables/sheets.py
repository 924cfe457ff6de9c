"""Which sheet of a workbook is read, and how a value too long for a cell continues past the last column."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..errors import FormatError
from ..record import Problem, Record, Row
from ..source import Source
from .headers import SURE, header_score
from .table import table_records

UNREADABLE_WORKBOOK = "The file is damaged, protected by a password, or not an Excel workbook."

_CELL_CHARACTERS = 16_000  # Excel allows 32,767, and counts some characters twice.
_CONTINUED = re.compile(r"\[column ([1-9][0-9]{0,4}), continued\]")


@dataclass(frozen=True)
class Sheet:
    name: str
    height: int
    values: Callable[[], Iterable[Sequence[object]]]

    def rows(self, source: Source) -> Iterator[Row]:
        for line, values in enumerate(self.values(), 1):
            source.fraction_read = min(1.0, line / self.height)
            yield line, _gather(list(map(_text, values)))


def workbook_records(source: Source, sheets: list[Sheet]) -> Iterator[Record | Problem]:
    """From the first sheet with citations, or else the first that names any field."""
    if not sheets:
        raise FormatError("The workbook is empty.")

    def score(sheet: Sheet) -> int:
        return min(SURE, max((header_score(cells) for _, cells in islice(sheet.rows(source), 50)), default=0))

    chosen = max(sheets, key=score)
    if others := ", ".join(f"“{sheet.name}”" for sheet in sheets if sheet is not chosen):
        source.warnings.append(f"Only the sheet “{chosen.name}” was read, not {others}.")
    return table_records(source, chosen.rows(source))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def spill(cells: list[object]) -> Iterator[object]:
    continued = []
    for number, cell in enumerate(cells, 1):
        if isinstance(cell, str) and len(cell.encode("utf-16-le", "replace")) > 4 * _CELL_CHARACTERS:
            cell, *rest = (cell[at : at + _CELL_CHARACTERS] for at in range(0, len(cell), _CELL_CHARACTERS))
            continued += [f"[column {number}, continued]{part}" for part in rest]
        yield cell
    yield from continued


def _gather(cells: list[str]) -> list[str]:
    for position, cell in enumerate(cells):
        if cell.startswith("[column ") and (found := _CONTINUED.match(cell)):
            whole = int(found[1]) - 1
            if whole < position and len(cells[whole]) >= _CELL_CHARACTERS:
                cells[whole] += cell[found.end() :]
                cells[position] = ""
    return cells
