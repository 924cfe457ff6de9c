"""Rows of cells from text whose cells are parted by a separator."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator

from . import limits
from .errors import FormatError
from .formulas import restore
from .record import Problem
from .source import too_long
from .table import Row

SEPARATORS = ",\t;|"

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD_CHARACTERS))


class _Feed:
    """Lines for the csv module, which remembers those of the current row so that they can be read again."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self.lines = iter(lines)
        self.again: deque[tuple[int, str]] = deque()
        self.row: list[tuple[int, str]] = []
        self.size = 0

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self.again.popleft() if self.again else next(self.lines)
        self.row.append(line)
        self.size += len(line[1]) + 1
        if self.size > limits.MAX_RECORD_CHARACTERS:
            raise too_long(self.row[0][0])
        return line[1] + "\n"


def separated_rows(lines: Iterable[tuple[int, str]], separator: str) -> Iterator[Row | Problem]:
    """A stray quotation mark costs at most its own row: it never swallows the rows after it."""
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=separator, strict=True, skipinitialspace=True)
    width = read_again = 0
    while True:
        feed.row, feed.size = [], 0
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            (number, line), *others = feed.row
            read_again += len(others)
            if read_again > 10 * number + 200_000:
                raise FormatError(f"Quotation marks do not pair up, from line {number} on.") from None
            feed.again.extendleft(reversed(others))
            cells = _split_loosely(line, separator, width)
            if not cells:
                yield Problem(number, "A quotation mark is out of place, or the row is cut short.")
                continue
        width = max(width, len(cells)) if feed.row[0][0] < 20 else width
        yield feed.row[0][0], [restore(cell) if cell[:1] == "'" else cell for cell in cells]


def _split_loosely(line: str, separator: str, width: int) -> list[str]:
    """Some exporters never quote, and some forget to double the quotation marks inside a cell."""
    if separator == "\t" and not (line.startswith('"') and '"\t"' in line):
        return line.split(separator)
    readings = [next(csv.reader([line], delimiter=separator)), line.split(separator)]
    if line.startswith('"') and line.endswith('"'):
        readings.insert(0, line[1:-1].split(f'"{separator}"'))
    return next((cells for cells in readings if len(cells) == width), [])
