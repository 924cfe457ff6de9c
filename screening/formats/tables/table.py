"""From rows of cells to records, for text tables and workbooks alike."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import Any

from .. import limits
from ..errors import FormatError, LimitError, UnclearTableError
from ..fields import accession_pmid, bare_pmid, labelled_pmid, linked_doi, make_record, one_line, page_range
from ..record import Problem, Record, Row
from ..source import Source
from ..syntax.names import split_authors
from ..syntax.nlm import labelled_doi, reference_fields
from .columns import FIELDS, HINTS, recognised, simplified
from .headers import (
    MAX_NAME_LENGTH,
    begins_another_table,
    first_header,
    holds_names,
    lines_like_citations,
    may_begin_table,
)

SAMPLE_ROWS = 200
_ROWS_SHOWN = 5
_ABOVE_THE_HEADER = (
    "The row looks like a citation, but stands above the header and was not read. Put the header first."
)
_ANOTHER_TABLE = "The line was read as the header of another table, not imported as a citation."
_NO_TITLES = "No titles were read from that table: import it as a file of its own, and choose its columns."
_LIKE_A_HEADER = (
    "The row looks like a header, but was read as a citation. "
    "If another table begins here, import it as a file of its own."
)
_BLANK = dict.fromkeys(FIELDS + HINTS, "")
_ABSTRACKR_COLUMNS = {"id", "title", "abstract", "authors", "keywords", "journal", "pmid"}


def table_records(
    source: Source, rows: Iterable[Row | Problem], *, tabbed: bool = False
) -> Iterator[Record | Problem]:
    """Tables that were joined are each read under their own header."""
    filled = (row for row in rows if isinstance(row, Problem) or any(map(str.strip, row[1])))
    start = list(islice(filled, SAMPLE_ROWS))
    sample = [row for row in start if not isinstance(row, Problem)]
    if not sample:
        yield from (row for row in start if isinstance(row, Problem))
        return
    header_line, header = first_header(sample)
    for line in lines_like_citations([row for row in sample if row[0] < header_line], header):
        source.note(line, _ABOVE_THE_HEADER)
    ahead = [row for row in start if (row.line if isinstance(row, Problem) else row[0]) > header_line]
    table = first = _Table(source, header, ahead, tabbed)
    source.columns, source.mapping = first.columns, first.mapping
    source.is_even_table = len(ahead) + 1 >= len(start)
    while True:
        unread = iter(ahead)
        following = yield from table.records(chain(unread, filled))
        if not following:
            return
        ahead = list(unread)
        ahead += islice(filled, SAMPLE_ROWS - len(ahead))
        table = _Table(source, following[1], ahead, tabbed, first)
        source.note(
            following[0], f"{_ANOTHER_TABLE} {_NO_TITLES}" if table.lacks_titles() else _ANOTHER_TABLE
        )


def _distinct(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = one_line(cell) or f"Column {position}"
        while name in names:
            name += f" ({position})"
        names[name] = None
    return list(names)


def _used(field: str, positions: list[int], cells: list[str]) -> list[int]:
    filled = [position for position in positions if cells[position].strip()]
    return (filled if field in ("keywords", "database") else filled[:1]) or positions[:1]


def _is_divider(cells: list[str]) -> bool:
    """abstrackr puts a sentence before the citations that nobody has screened."""
    return " " in cells[0].strip() and not any(cells[1:])


class _Table:
    def __init__(
        self,
        source: Source,
        header: list[str],
        ahead: list[Row | Problem],
        tabbed: bool,
        first: "_Table | None" = None,
    ) -> None:
        if len(header) > limits.MAX_COLUMNS:
            raise LimitError("The table has more than", limits.MAX_COLUMNS, "columns")
        self.source = source
        self.header = header
        self.columns = _distinct(header)
        self.unnamed = {self.columns[position] for position, cell in enumerate(header) if not cell.strip()}
        self.positions = recognised(header)
        below = [row[1] for row in ahead if not isinstance(row, Problem) and row[1] != header]
        self.sample = list(map(self._padded, below[:_ROWS_SHOWN]))
        self._apply(self._shared_with(first) if first else source.chosen_mapping or {})
        # Where the table ends depends on the column that was chosen for titles.
        self.title_at = self.positions.get("title", [0])[0]
        own = takewhile(lambda cells: not begins_another_table(cells, self.title_at), below)
        self.sample = list(map(self._padded, own))
        self.mapping = self._mapping()
        self.from_several = [field for field, positions in self.positions.items() if len(positions) > 1]
        names = {simplified(cell) for cell in header} - {""}
        self.is_own = "sourceid" in names and "internalid" not in names
        self.is_abstrackr = "internalid" in names or (
            tabbed and "id" in names and names <= _ABSTRACKR_COLUMNS
        )
        self.authors_listed = self.is_own or (
            not self.is_abstrackr and any(";" in c for c in self._sampled("authors"))
        )
        self.keywords_by_comma = self.is_abstrackr or "authornames" in names
        if not first and self.lacks_titles():
            if "title" in self.positions:
                raise self._unclear(f"The column “{self.mapping['title']}” holds no titles.")
            raise self._unclear("No column of the table is named as the title.")

    def records(self, rows: Iterable[Row | Problem]) -> Generator[Record | Problem, None, Row | None]:
        """Up to the header of another table, which is returned."""
        width, title_at = len(self.header), self.title_at
        prose_at = self.positions.get("abstract", [title_at])[0]
        for row in rows:
            if isinstance(row, Problem):
                self.source.is_even_table = False
                yield row
                continue
            line, cells = row
            if len(cells) != width:
                self.source.is_even_table = False
            if cells == self.header or (self.is_abstrackr and _is_divider(cells)):
                continue
            # Most rows are plainly citations, and are spared the closer look.
            is_plain = (
                len(cells) == width and len(cells[prose_at]) + len(cells[title_at]) > 2 * MAX_NAME_LENGTH
            )
            if not is_plain and holds_names(cells):
                if begins_another_table(cells, title_at):
                    return row
                if may_begin_table(cells, title_at):
                    self.source.note(line, _LIKE_A_HEADER)
            yield self._record(line, cells)
        return None

    def _record(self, line: int, cells: list[str]) -> Record | Problem:
        width = len(self.columns)
        if len(cells) < width:
            cells = self._padded(cells)
        original = dict(zip(self.columns, cells, strict=False))
        if len(cells) > width and any(cells[width:]):
            self.source.note(line, "The row has more cells than the header. Check that its fields are right.")
            original["Further cells"] = "\n".join(cells[width:])
        taken = dict(self.positions)
        texts = _BLANK | {field: cells[positions[0]].strip() for field, positions in taken.items()}
        for field in self.from_several:
            taken[field] = _used(field, taken[field], cells)
            texts[field] = " ".join(cells[position] for position in taken[field]).strip()
        keywords = [word for p in taken.get("keywords", ()) if cells[p] for word in self._keywords(cells[p])]
        record = make_record(line, original, **self._values(texts, keywords))
        if not record.title and simplified(cells[0][:20]) in ("total", "totals", "sum"):
            return Problem(line, "The row is a total.")
        for field in self.mapping:
            # A cell stays in `original` when its field holds less than the cell did.
            if field not in ("doi", "pmid", "year") or texts[field] == str(getattr(record, field) or ""):
                for position in taken[field]:
                    original.pop(self.columns[position], None)
            elif not getattr(record, field) and any(digit in texts[field] for digit in "123456789"):
                self.source.note(line, f"The value under “{self.columns[taken[field][0]]}” is unreadable.")
        for name in self.unnamed:
            if original.get(name) == "":
                del original[name]
        return record

    def _values(self, texts: dict[str, str], keywords: list[str]) -> dict[str, Any]:
        authors, accession = texts["authors"], texts["accession"]
        values: dict[str, Any] = {field: texts[field] for field in FIELDS}
        values["authors"] = [authors] if self.authors_listed or not authors else split_authors(authors)
        values["keywords"] = keywords
        values["pages"] = texts["pages"] or page_range(texts["first_page"], texts["last_page"])
        if texts["link"] and "doi" not in self.positions:
            values["doi"] = linked_doi([texts["link"]])
        if not texts["pmid"] and (accession or texts["extra"]):
            labelled = labelled_pmid([accession, texts["extra"]])
            values["pmid"] = accession_pmid(accession, [texts["database"]]) or labelled
        if reference := texts["reference"]:
            cited = reference_fields(reference) | {"doi": labelled_doi(reference)}
            values |= {field: text for field, text in cited.items() if not values[field]}
            # As in a printed reference, a full stop follows the last author.
            values["authors"] = [name.removesuffix(".") for name in values["authors"]]
        return values

    def _keywords(self, cell: str) -> list[str]:
        """abstrackr and Embase part keywords by commas, and Ovid by lines."""
        if ";" in cell:
            return [cell]
        return cell.split("," if self.keywords_by_comma else "\n")

    def _mapping(self) -> dict[str, str]:
        return {field: self.columns[self.positions[field][0]] for field in FIELDS if field in self.positions}

    def _padded(self, cells: list[str]) -> list[str]:
        return cells + [""] * (len(self.columns) - len(cells))

    def _sampled(self, field: str) -> list[str]:
        return [cells[position] for cells in self.sample for position in self.positions.get(field, ())]

    def _shared_with(self, first: "_Table") -> dict[str, str]:
        """The part of the user's mapping, made for the first table, that applies to this one too."""
        named = recognised(first.header)
        return {
            field: column
            for field, column in (self.source.chosen_mapping or {}).items()
            if column in self.columns or (not column and field in named)
        }

    def _apply(self, chosen: dict[str, str]) -> None:
        if self.source.member and not set(chosen.values()) <= {"", *self.columns}:
            # The mapping is meant for another table of the archive.
            return
        for field, column in chosen.items():
            if field not in FIELDS:
                raise FormatError(f"A citation has no field “{field}”. The fields are: {', '.join(FIELDS)}.")
            if not column:
                self.positions.pop(field, None)
            elif column not in self.columns:
                raise self._unclear(f"The table has no column “{column}”.")
            elif self.positions.get(field, [])[:1] != [self.columns.index(column)]:
                self.positions[field] = [self.columns.index(column)]

    def lacks_titles(self) -> bool:
        if not self.sample or any(map(str.strip, self._sampled("title"))):
            return False
        # Ids alone will do, since PubMed can supply the rest.
        ids = {p for field in ("source_id", "pmid", "doi") for p in self.positions.get(field, ())}
        only_ids = not any(cell for cells in self.sample for p, cell in enumerate(cells) if p not in ids)
        is_export = self.is_own or self.is_abstrackr
        meant = is_export or (self.source.chosen_mapping or {}).get("title") == "" or only_ids
        has_pmids = any(map(bare_pmid, self._sampled("pmid")))
        has_text = self.is_own and any(self._sampled("abstract") + self._sampled("doi"))
        return not (meant and (has_pmids or has_text))

    def _unclear(self, cause: str) -> UnclearTableError:
        return UnclearTableError(
            cause,
            self.columns,
            [cells[: len(self.columns)] for cells in self.sample[:_ROWS_SHOWN]],
            self._mapping(),
        )
