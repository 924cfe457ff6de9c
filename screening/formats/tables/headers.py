"""Telling a table's header from the preamble above it and the citations below it."""

import re
from collections import Counter
from collections.abc import Sequence

from ..record import Row
from .columns import FIELDS, recognised, simplified

MAX_NAME_LENGTH = 60

# The score of a row that names the title and one more field.
SURE = 3
_LABEL = re.compile(
    r"(?:search(?:ed)?|query|export(?:ed)?|database)\b.{0,50}|.{1,40}:"
    r"|(?:\w+ )?(?:date|source|author|reviewer|review|project|created|record|result|field|filter|limit|note"
    r"|owner|funder|version)s?(?: \w+)?",
    re.IGNORECASE,
)
_MAX_PREAMBLE_ROWS = 20
_WORK_COLUMN = re.compile(r"(?:note|comment|decision|label|tag|reason)s?|included?|status")
# Names that a citation holds too: as its type, its database, the stage that excluded it, or initials.
_ALSO_A_VALUE = re.compile(r"(?:title|abstract|keyword)s?|journal|periodical|publication|pubmed|.{0,2}")
# A row with this many column names is a header, whichever they are.
_BEYOND_DOUBT = 8


def header_score(cells: Sequence[str]) -> int:
    """How many fields a row names, the title counting double."""
    fields = recognised(cells).keys() & FIELDS
    return len(fields) + ("title" in fields)


def first_header(sample: list[Row]) -> Row:
    """The header below any preamble. A table with no header gets a blank one, before its first row."""
    usual = Counter(_width(cells) for _, cells in sample).most_common(1)[0][0]
    rows = [cells for _, cells in sample]
    best = max(range(len(rows)), key=lambda at: header_score(rows[at]))
    if _is_header(rows, best, usual):
        # Of two joined tables, the second may name more fields.
        return sample[
            next((at for at in range(best) if _is_header_of(rows[at], rows[at + 1 : best + 1])), best)
        ]
    at = next(at for at, cells in enumerate(rows) if _width(cells) >= usual)
    # The header, or the first citations, may have blank cells.
    while at and _has_values(rows[at]) and _is_sparse_row(rows[at - 1], len(rows[at])):
        at -= 1
    return (sample[at][0] - 1, [""] * max(map(len, rows))) if _has_values(rows[at]) else sample[at]


def holds_names(cells: list[str]) -> bool:
    """Whether a row has enough column names for a header, and no number."""
    return not any(map(str.isdigit, cells)) and header_score(cells) >= SURE


def may_begin_table(cells: list[str], title_at: int) -> bool:
    """Whether a row of names is unlike a citation, by those names or by having no phrase for a title."""
    return _names_columns(cells) or " " not in _cell(cells, title_at)


def begins_another_table(cells: list[str], title_at: int) -> bool:
    """Only on strong evidence: a citation taken for a header is lost, and garbles the rows below."""
    if not holds_names(cells):
        return False
    score = header_score(cells)
    if score >= _BEYOND_DOUBT or "title" in recognised(cells[title_at : title_at + 1]):
        return True
    has_title = "title" in recognised(cells)
    if _has_values(cells):
        return has_title and _unambiguous_names(cells) > 2
    if _unambiguous_names(cells) > 1:
        return has_title or score > SURE
    return has_title and _has_only_names(cells)


def lines_like_citations(above: list[Row], header: list[str]) -> list[int]:
    """Which of the rows above the header are no preamble, by their looks."""
    unlabelled = [(line, cells) for line, cells in above if not _is_labelled(cells)]
    rows = [row for row in unlabelled if not _lists_fields(row[1]) and not _is_title_of_search(row[1])]
    # Among facts about a search, a narrow row is one of its steps. "Title, Our search" may be a header.
    if len(unlabelled) < len(above) and not any(_is_title_of_search(cells) for _, cells in unlabelled):
        return [line for line, cells in rows if _width(cells) >= max(2, min(4, _width(header)))]
    return [line for line, cells in rows if _width(cells) > 1 or _has_values(cells)]


def _is_header(rows: list[list[str]], at: int, usual: int) -> bool:
    cells, score = rows[at], header_score(rows[at])
    if score > SURE:
        return True
    # A row of the preamble can hold a word such as "Title" too, but is narrow.
    if not score or (score < SURE and 2 * _width(cells) < usual):
        return False
    # A citation can hold one such as "PubMed".
    wide_above = [row for row in rows[:at] if _width(row) >= usual and not _is_labelled(row)]
    if score > 1:
        return not (wide_above and any(map(str.isdigit, cells)))
    is_first_without_values = not any(map(_has_values, [*wide_above, cells]))
    return is_first_without_values and (not wide_above or any(map(_has_values, rows[at + 1 : at + 2])))


def _is_header_of(header: list[str], below: list[list[str]]) -> bool:
    """Whether a row names the title, and has citations under it. The last row below may be a header."""
    titles = recognised(header).get("title")
    if not titles or _is_labelled(header) or _opens_preamble(header, below):
        return False
    title_at = titles[0]
    if begins_another_table(below[-1], title_at) or _width(below[-1]) > _width(header):
        below = below[:-1]
    elif _width(header) > 3 and not _names_columns(below[-1]):
        # That row is a citation, though it holds more names than its header.
        return True
    titled = [cells for cells in below if _cell(cells, title_at)]
    only_names = header_score(header) > _width(header)
    return any(not _lists_fields(cells) and (only_names or not _is_labelled(cells)) for cells in titled)


def _is_title_of_search(cells: list[str]) -> bool:
    """As in "Title, Our search", but not "Title, Notes"."""
    if _width(cells) != 2 or "title" not in recognised(cells[:1]):
        return False
    return not recognised(cells[1:]) and not _WORK_COLUMN.fullmatch(simplified(cells[1]))


def _opens_preamble(cells: list[str], below: list[list[str]]) -> bool:
    if not _is_title_of_search(cells):
        return False
    if len(below) <= _MAX_PREAMBLE_ROWS or _is_labelled(below[0]):
        return True
    return " " in cells[1].strip() and any(map(_is_labelled, below))


def _names_columns(cells: list[str]) -> bool:
    """Whether a row has column names that a citation would seldom hold as values."""
    has_both = {"title", "abstract"} <= recognised(cells).keys()
    return holds_names(cells) and (has_both or _unambiguous_names(cells) > 0)


def _unambiguous_names(cells: list[str]) -> int:
    names = [cell for cell in cells if not _ALSO_A_VALUE.fullmatch(simplified(cell))]
    return len(recognised(names).keys() & FIELDS)


def _has_only_names(cells: list[str]) -> bool:
    """Whether every cell is a column name, apart from blanks at the end or over a column of row numbers."""
    start = 0 if cells[0] else 1
    return all(recognised([cell]) for cell in cells[start : start + _width(cells)])


def _cell(cells: list[str], at: int) -> str:
    """Blank beyond the end of a short row."""
    return cells[at].strip() if at < len(cells) else ""


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _has_values(cells: list[str]) -> bool:
    """A number or a long text is seldom a column's name."""
    return any(len(cell) > MAX_NAME_LENGTH or cell.isdigit() for cell in cells)


def _lists_fields(cells: list[str]) -> bool:
    return header_score(cells) > SURE or header_score(cells) > _width(cells)


def _is_labelled(cells: list[str]) -> bool:
    """As in "Search query, moss": a fact about the search."""
    return _width(cells) <= 3 and not _lists_fields(cells) and bool(_LABEL.fullmatch(cells[0].strip()))


def _is_sparse_row(cells: list[str], columns: int) -> bool:
    return len(cells) == columns and _width(cells) > 1 and not _is_labelled(cells)
