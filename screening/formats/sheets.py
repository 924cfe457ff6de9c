"""How a value that is too long for a workbook's cell carries on past the last column."""

import re
from collections.abc import Iterator

_CELL_CHARACTERS = 16_000  # Excel allows 32,767, and counts some characters twice.
_CARRIED = re.compile(r"\[column ([1-9][0-9]{0,4}), continued\]")


def spill(cells: list[object]) -> Iterator[object]:
    carried = []
    for number, cell in enumerate(cells, 1):
        if isinstance(cell, str) and len(cell.encode("utf-16-le", "replace")) > 4 * _CELL_CHARACTERS:
            cell, *rest = (cell[at : at + _CELL_CHARACTERS] for at in range(0, len(cell), _CELL_CHARACTERS))
            carried += [f"[column {number}, continued]{part}" for part in rest]
        yield cell
    yield from carried


def gather(cells: list[str]) -> list[str]:
    for position, cell in enumerate(cells):
        if cell.startswith("[column ") and (found := _CARRIED.match(cell)):
            whole = int(found[1]) - 1
            if whole < position and len(cells[whole]) >= _CELL_CHARACTERS:
                cells[whole] += cell[found.end() :]
                cells[position] = ""
    return cells
