"""Tables in text: CSV, TSV and their kin."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ..record import Problem, Record
from ..source import Source
from ..tables.headers import SURE, header_score
from ..tables.separated import SEPARATORS, separated_rows
from ..tables.table import SAMPLE_ROWS, table_records
from . import Evidence

NAME = "CSV or TSV"
SIGNATURE = None  # A table is known by its header: see `headers_in`.

_NOT_A_TABLE = re.compile(r"\s*(?:<[?!A-Za-z]|%PDF|\{\\rtf|[\[{]\s*[\"{])")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_TITLE_COLUMN = re.compile(r'itle"?(?:([,;\t|])(?! )|\n)')
_MAX_HEADER_CHARACTERS = 4000


def recognise(source: Source) -> Evidence:
    start = source.head[:4096]
    first_line = start.lstrip().partition("\n")[0]
    if any(header_score(first_line.split(separator)) >= SURE for separator in SEPARATORS):
        return Evidence.HEADER
    if _NOT_A_TABLE.match(start) or len(_CONTROL.findall(start)) > len(start) / 50:
        return Evidence.NONE
    (score, width), _ = _best_separator(source)
    return Evidence.ANY_TEXT if score or width else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    _, separator = _best_separator(source)
    rows = separated_rows(source.lines(), separator, source.note)
    return table_records(source, rows, tabbed=separator == "\t")


def headers_in(text: str) -> Iterator[tuple[int, str]]:
    """The place and separator of each line that is surely a table's header."""
    end = 0
    for found in _TITLE_COLUMN.finditer(text):
        if found.start() < end:
            continue
        start, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.start())
        if end < 0:
            return
        for separator in found[1] or SEPARATORS:
            cells = re.split(f"[{separator}](?! )", text[start:end][:_MAX_HEADER_CHARACTERS])
            if header_score(cells) >= SURE:
                yield start, separator


def _best_separator(source: Source) -> tuple[tuple[int, int], str]:
    lines = source.head.split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS]
    return max(((_fit(lines, separator), separator) for separator in SEPARATORS), key=lambda pair: pair[0])


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How well a header reads with this separator, then how many rows agree on a width."""
    found = islice(separated_rows(enumerate(lines, 1), separator), 50)
    rows = [row[1] for row in found if not isinstance(row, Problem) and row[1]]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    agreeing = max(widths.values(), default=0)
    return max(map(header_score, rows), default=0), agreeing if agreeing > max(1, len(rows) / 2) else 0
