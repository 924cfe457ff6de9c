"""From rows of cells to records, for text tables and workbooks alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from . import limits
from .columns import FIELDS, HINTS, recognised, simplified
from .errors import FormatError, LimitError, UnclearTableError
from .fields import accession_pmid, bare_pmid, labelled_pmid, linked_doi, make_record, one_line, page_range
from .names import split_authors
from .record import Problem, Record
from .source import Source

Row = tuple[int, list[str]]

SAMPLE_ROWS = 200
_ROWS_SHOWN = 5
_BLANK = dict.fromkeys(FIELDS + HINTS, "")
_ABSTRACKR_COLUMNS = {"id", "title", "abstract", "authors", "keywords", "journal", "pmid"}


def header_score(cells: Sequence[str]) -> int:
    """How many fields a row names, the title counting double."""
    fields = recognised(cells).keys() & FIELDS
    return len(fields) + ("title" in fields)


def table_records(
    source: Source, rows: Iterable[Row | Problem], *, tabbed: bool = False
) -> Iterator[Record | Problem]:
    filled = (row for row in rows if isinstance(row, Problem) or any(map(str.strip, row[1])))
    start = list(islice(filled, SAMPLE_ROWS))
    sample = [row for row in start if not isinstance(row, Problem)]
    if not sample:
        yield from (row for row in start if isinstance(row, Problem))
        return
    header_line, header = _header(sample)
    if len(header) > limits.MAX_COLUMNS:
        raise LimitError("The table has more than", limits.MAX_COLUMNS, "columns")
    body = [row for row in start if (row.line if isinstance(row, Problem) else row[0]) > header_line]
    table = _Table(source, header, [cells for line, cells in sample if line > header_line], tabbed)
    for row in chain(body, filled):
        if isinstance(row, Problem):
            yield row
        elif row[1] != header and not table.is_divider(row[1]):
            yield table.record(*row)


def _header(sample: list[Row]) -> Row:
    """The row that names most fields, under any preamble; else the first that is as wide as the table."""
    line, cells = max(sample, key=lambda row: header_score(row[1]))
    widths = [sum(map(bool, row)) for _, row in sample]
    usual = Counter(widths).most_common(1)[0][0]
    # A row of the preamble can hold a word such as "Title" too, but is narrow.
    if header_score(cells) >= 3 or (header_score(cells) and 2 * sum(map(bool, cells)) >= usual):
        return line, cells
    line, cells = next(row for row, width in zip(sample, widths, strict=True) if width >= usual)
    if any(len(cell) > 60 or cell.isdigit() for cell in cells):
        # That row is a citation already: the table has no header.
        return line - 1, [""] * max(len(row) for _, row in sample)
    return line, cells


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


class _Table:
    def __init__(self, source: Source, header: list[str], sample: list[list[str]], tabbed: bool) -> None:
        self.source = source
        self.columns = source.columns = _distinct(header)
        self.unnamed = {self.columns[position] for position, cell in enumerate(header) if not cell.strip()}
        self.sample = [self._padded(cells) for cells in sample]
        self.positions = recognised(header)
        self._apply(source.chosen_mapping or {})
        source.mapping = self._mapping()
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
        self._require_titles()

    def is_divider(self, cells: list[str]) -> bool:
        """abstrackr puts a sentence before the citations that nobody has screened."""
        return self.is_abstrackr and " " in cells[0].strip() and not any(cells[1:])

    def record(self, line: int, cells: list[str]) -> Record | Problem:
        width = len(self.columns)
        cells = self._padded(cells)
        original = dict(zip(self.columns, cells, strict=False))
        if any(cells[width:]):
            self.source.note(line, "The row has more cells than the header. Check that its fields are right.")
            original["Further cells"] = "\n".join(cells[width:])
        taken = dict(self.positions)
        texts = _BLANK | {field: cells[positions[0]].strip() for field, positions in taken.items()}
        for field in self.from_several:
            taken[field] = _used(field, taken[field], cells)
            texts[field] = " ".join(cells[position] for position in taken[field]).strip()
        keywords = [word for p in taken.get("keywords", ()) for word in self._keywords(cells[p])]
        record = make_record(line, original, **self._values(texts, keywords))
        if not record.title and simplified(cells[0][:20]) in ("total", "totals", "sum"):
            return Problem(line, "The row is a total.")
        for field in self.source.mapping:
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
        values["authors"] = [authors] if self.authors_listed else split_authors(authors)
        values["keywords"] = keywords
        values["pages"] = texts["pages"] or page_range(texts["first_page"], texts["last_page"])
        if "doi" not in self.positions:
            values["doi"] = linked_doi([texts["link"]])
        if not texts["pmid"] and (accession or texts["extra"]):
            labelled = labelled_pmid([accession, texts["extra"]])
            values["pmid"] = accession_pmid(accession, [texts["database"]]) or labelled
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

    def _require_titles(self) -> None:
        if not self.sample or any(map(str.strip, self._sampled("title"))):
            return
        # Ids alone will do, since PubMed can supply the rest.
        ids = {p for field in ("source_id", "pmid", "doi") for p in self.positions.get(field, ())}
        only_ids = not any(cell for cells in self.sample for p, cell in enumerate(cells) if p not in ids)
        is_export = self.is_own or self.is_abstrackr
        meant = is_export or (self.source.chosen_mapping or {}).get("title") == "" or only_ids
        has_pmids = any(map(bare_pmid, self._sampled("pmid")))
        if meant and (has_pmids or (self.is_own and any(self._sampled("abstract") + self._sampled("doi")))):
            return
        if "title" in self.positions:
            raise self._unclear(f"The column “{self.source.mapping['title']}” holds no titles.")
        raise self._unclear("No column of the table is named as the title.")

    def _unclear(self, cause: str) -> UnclearTableError:
        return UnclearTableError(
            f"{cause} Choose the column for each field from: {', '.join(self.columns[:40])[:1000]}.",
            self.columns,
            [cells[: len(self.columns)] for cells in self.sample[:_ROWS_SHOWN]],
            self._mapping(),
        )
