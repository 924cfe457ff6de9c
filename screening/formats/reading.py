"""From a file of any format to records, with an account of what was left out."""

from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from . import limits
from .errors import FormatError
from .readers import Reader, all_readers
from .record import Problem, Record
from .source import Source


class Reading:
    """A file's records, to iterate once. `problems` and `warnings` are complete when that ends.

    Iterating can still raise FormatError, when a limit is passed.
    """

    def __init__(self, source: Source) -> None:
        self.problems: list[Problem] = []
        self._source = source
        reader = _reader_for(source)
        self.format = reader.NAME
        records = self._checked(reader.records(source))
        first = next(records, None)
        if first is None:
            cause = f" {self.problems[0]}" if self.problems else ""
            raise FormatError(f"The file looks like {self.format}, but holds no readable citation.{cause}")
        self._records = chain([first], records)
        self.columns = source.columns
        self.mapping = source.mapping

    def __iter__(self) -> Iterator[Record]:
        return self._records

    @property
    def warnings(self) -> list[str]:
        return self._source.all_warnings()

    @property
    def fraction_read(self) -> float:
        return self._source.fraction_read

    def _checked(self, found: Iterator[Record | Problem]) -> Iterator[Record]:
        source = self._source
        count, any_abstract = 0, False
        for count, record in enumerate(found, 1):
            if count > limits.MAX_CITATIONS:
                raise FormatError(
                    f"The file holds more than the limit of {limits.MAX_CITATIONS:,} citations."
                )
            if isinstance(record, Problem):
                self.problems.append(record)
            elif reason := _reason_to_skip(record, source):
                self.problems.append(Problem(record.line, reason))
            else:
                any_abstract = any_abstract or bool(record.abstract)
                yield record
        source.fraction_read = 1.0
        if not any_abstract:
            source.warnings.append("No citation in the file has an abstract.")


def read(
    stream: BinaryIO, name: str, *, mapping: dict[str, str] | None = None, keep_empty: bool = False
) -> Reading:
    """Read a seekable stream, which must stay open while the result is iterated.

    `mapping` corrects a table's columns, field by field; an empty column name leaves that field blank.
    `keep_empty` keeps the rows that say nothing about a citation.
    """
    source = Source(stream, name, mapping, keep_empty)
    if source.size > limits.MAX_FILE_BYTES:
        raise FormatError(
            f"The file is larger than the limit of {limits.MAX_FILE_BYTES // limits.MEGABYTE:,} MB."
        )
    return Reading(source)


def _reader_for(source: Source) -> Reader:
    if not source.head.strip():
        raise FormatError("The file is empty.")
    evidence, reader = max(((r.recognise(source), r) for r in all_readers()), key=lambda pair: pair[0])
    if not evidence:
        raise FormatError("The file is in no format that Winnow reads. Export the search as RIS or CSV.")
    return reader


def _reason_to_skip(record: Record, source: Source) -> str:
    texts = [record.title, record.abstract, record.journal, *record.authors, *record.keywords]
    if not (any(texts) or record.doi or record.pmid or source.keep_empty):
        return "The record has no title, abstract, author, journal, DOI or PMID."
    if max(map(len, chain(texts, record.original.values()))) > limits.MAX_FIELD_CHARACTERS:
        return f"A field is longer than the limit of {limits.MAX_FIELD_CHARACTERS:,} characters."
    if "\ufffd" in "".join(texts):
        source.note(record.line, "Some characters were unreadable, and appear as \ufffd.")
    return ""
