"""Term lists, in abstrackr's layout: a term and its level on each line."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import BinaryIO

from . import limits
from .encoding import UTF_8, not_utf_8
from .errors import FormatError
from .fields import one_line
from .record import Problem, Row
from .source import Source, too_large
from .tables.columns import simplified
from .tables.separated import SEPARATORS, separated_rows
from .writers.delimited import write_csv

_TERM_COLUMNS = {"term", "terms", "word", "phrase", "keyword", "text"}
_LEVEL_COLUMNS = {"label", "labels", "level", "rating", "polarity", "score", "weight"}
_LEVEL = re.compile(r"([+\-−–]?)\s?([12])(?:[.,]0+)?")


def read_terms(
    stream: BinaryIO, warn: Callable[[str], object] = lambda warning: None
) -> list[tuple[str, int]]:
    """Each term once, with its level: 2, 1, -1 or -2, from strongly relevant to strongly irrelevant."""
    source = Source(stream)
    if source.size > limits.MAX_TERM_LIST_BYTES:
        raise too_large("The term list is", limits.MAX_TERM_LIST_BYTES)
    if source.is_container:
        raise FormatError("A term list must be text. Save it as CSV or as tab-separated text.")
    rows, term_at, level_at = _body(_rows(source))
    terms: dict[str, tuple[str, int]] = {}
    for line, cells in rows:
        cells = cells + [""] * max(term_at, level_at)
        text, level = one_line(cells[term_at]), _level(cells[level_at])
        if not text or "\ufffd" in text:
            raise FormatError(f"Line {line}: the term is missing or unreadable.")
        if level is None:
            found = f"the level “{cells[level_at][:40]}”" if cells[level_at].strip() else "no level"
            raise FormatError(
                f"Line {line}: “{text[:80]}” has {found}. Follow it with a tab and 2, 1, -1 or -2."
            )
        if terms.setdefault(text.casefold(), (text, level))[1] != level:
            raise FormatError(f"Line {line}: “{text[:80]}” is listed twice, with different levels.")
    if not terms:
        raise FormatError("The file holds no terms.")
    if source.encoding != UTF_8:
        warn(f"{not_utf_8(source.encoding)} If any terms look wrong, remove them and save it as UTF-8.")
    return list(terms.values())


def write_terms(terms: Iterable[tuple[str, int]]) -> Iterator[bytes]:
    return write_csv(["term", "label"], terms, separator="\t")


def _level(cell: str) -> int | None:
    found = _LEVEL.fullmatch(cell.strip())
    return int(found[2]) * (1 if found[1] in "+" else -1) if found else None


def _rows(source: Source) -> list[Row]:
    """The rows, by the separator that sets most levels apart."""
    lines = list(islice(source.lines(), limits.MAX_TERM_LIST_LINES + 1))
    if len(lines) > limits.MAX_TERM_LIST_LINES:
        raise FormatError(f"A term list can have at most {limits.MAX_TERM_LIST_LINES:,} lines.")
    lines = [(number, line) for number, line in lines if not re.fullmatch(r"sep=.", line)]
    best = max((list(separated_rows(lines, separator)) for separator in SEPARATORS), key=_count_levels)
    rows = []
    for row in best:
        if isinstance(row, Problem):
            raise FormatError(str(row))
        if any(map(str.strip, row[1])):
            rows.append(row)
    return rows


def _count_levels(rows: list[Row | Problem]) -> tuple[int, int]:
    parted = [row[1] for row in rows if not isinstance(row, Problem) and len(row[1]) > 1]
    return sum(any(map(_level, cells)) for cells in parted), len(parted)


def _body(rows: list[Row]) -> tuple[list[Row], int, int]:
    """The rows below the header, if there is one, and the positions of term and level."""
    for index, (_, cells) in enumerate(rows):
        if any(map(_level, cells)):
            first = next(position for position, cell in enumerate(cells) if cell.strip())
            return rows, first, first + 1
        names = [simplified(cell) for cell in cells]
        term_at = [position for position, name in enumerate(names) if name in _TERM_COLUMNS]
        level_at = [position for position, name in enumerate(names) if name in _LEVEL_COLUMNS]
        if term_at and level_at:
            return [row for row in rows[index + 1 :] if row[1] != cells], term_at[0], level_at[0]
    return rows, 0, 1
