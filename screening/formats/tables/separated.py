"""Rows of cells from text whose cells are parted by a separator."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from .. import limits
from ..errors import FormatError
from ..record import Problem, Row
from ..source import too_long
from .formulas import restore

SEPARATORS = ",\t;|"

_MAY_BE_ROWS = (
    "A quoted cell runs over lines that look like rows of their own. "
    "If they are, remove the extra quotation marks and import the file again."
)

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


def separated_rows(
    lines: Iterable[tuple[int, str]], separator: str, note: Callable[[int, str], None] | None = None
) -> Iterator[Row | Problem]:
    """A stray quotation mark costs at most its own row.

    Two of them can pass for one cell of several lines. Where that cannot be told for sure, `note` is called.
    """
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
            cells = None
        number, line = feed.row[0]
        if len(feed.row) > 1 and cells:
            texts = [text for _, text in feed.row if text]
            if separator == "\t" and _are_whole_rows(texts, {width, len(cells)}):
                cells = None
            elif note and _may_be_rows(texts, cells, separator):
                note(number, _MAY_BE_ROWS)
        if cells is None:
            read_again += len(feed.row) - 1
            if read_again > 10 * number + 200_000:
                raise FormatError(f"Quotation marks do not pair up, from line {number} on.")
            feed.again.extendleft(reversed(feed.row[1:]))
            cells = _split_loosely(line, separator, width)
            if not cells:
                yield Problem(number, "A quotation mark is out of place, or the row is cut short.")
                continue
        if number < 20:
            width = max(width, len(cells))
        yield number, [restore(cell) if cell[:1] == "'" else cell for cell in cells]


def _are_whole_rows(lines: list[str], widths: set[int]) -> bool:
    """Prose has no tabs to speak of, so lines that are each as wide as the table are rows."""
    return any(all(line.count("\t") + 1 == width for line in lines) for width in widths if width > 1)


def _may_be_rows(lines: list[str], cells: list[str], separator: str) -> bool:
    """Whether the lines of one row have a row's worth of separators, besides those that prose would have."""
    bare = re.compile(rf"[{separator}](?! |(?<=[0-9],)[0-9]{{3}}\b)")
    inside = sum(len(bare.findall(cell)) for cell in cells if "\n" in cell)
    # Exporters of tabs often leave out the blank cells at a row's end.
    fewest = 1 if separator == "\t" else len(cells) - 1
    return inside >= len(cells) - 1 > 0 and all(len(bare.findall(line)) >= fewest for line in lines)


def _split_loosely(line: str, separator: str, width: int) -> list[str]:
    """Some exporters never quote, and some forget to double the quotation marks inside a cell."""
    if separator == "\t" and not (line.startswith('"') and '"\t"' in line):
        return line.split(separator)
    readings = [_cells_with_their_quotes(line, separator), line.split(separator)]
    if line.startswith('"') and line.endswith('"'):
        readings.insert(0, line[1:-1].split(f'"{separator}"'))
    return next((cells for cells in readings if len(cells) == width), [])


def _cells_with_their_quotes(line: str, separator: str) -> list[str]:
    """Quotation marks that wrap a whole cell go. Those of a phrase that starts a cell stay."""
    part = re.escape(separator)
    wrapped = rf'"((?:[^"]|"")*+|[^"]*+(?<= )"[^"]*+"[^"]*+(?:"[^"]*+"[^"]*+)*?)(?:"(?={part}|$)|$)'
    cell = re.compile(rf'(?:^|{part}) *(?:{wrapped}|((?:"[^"]*+")?[^{part}]*))')
    # The space keeps an empty first cell from being an empty match.
    return [inside.replace('""', '"') or bare for inside, bare in cell.findall(f" {line}")]
