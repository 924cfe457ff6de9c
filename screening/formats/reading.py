"""From a file of any format to records, with an account of what was left out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

from . import limits, other_files
from .archives import Unpacker
from .details import add_details
from .encoding import ENCODINGS, UTF_8, not_utf_8
from .errors import FormatError, LimitError
from .mixed import note_other_formats
from .readers import Evidence, Reader, all_readers
from .record import Problem, Record
from .source import Source, too_large
from .syntax.markup import refuse_if_too_deep


class Reading:
    """A file's records, to iterate once. `problems` and `warnings` are complete when that ends.

    Iterating can still raise FormatError, when a limit is passed. In an archive, `columns` and `mapping` are
    those of the first file, and `format` names the formats met so far.
    """

    def __init__(self, upload: Source, name: str) -> None:
        self.name = name
        self.problems: list[Problem] = []
        self._formats: dict[str, None] = {}
        self._sources: list[Source] = []
        self._unpacker = Unpacker()
        self._count = 0
        self._first_refusal: FormatError | None = None
        records = self._all_files(upload)
        first = next(records, None)
        if first is None:
            cause = f" {self.problems[0]}" if self.problems else ""
            raise self._first_refusal or FormatError(f"The archive holds no readable file.{cause}")
        self._records = chain([first], records)
        self.columns = self._sources[0].columns
        self.mapping = self._sources[0].mapping

    def __iter__(self) -> Iterator[Record]:
        return self._records

    @property
    def format(self) -> str:
        return ", ".join(self._formats)

    @property
    def encoding(self) -> str:
        """The codec, or "" for a workbook. For an archive, the first met that is not UTF-8, if any."""
        used = [source.encoding for source in self._sources if source.encoding]
        return min(used, key=lambda encoding: encoding == UTF_8, default="")

    @property
    def warnings(self) -> list[str]:
        return [warning for source in self._sources for warning in source.all_warnings()]

    @property
    def fraction_read(self) -> float:
        start, end = self._unpacker.span
        return start + (end - start) * self._sources[-1].fraction_read

    def _all_files(self, upload: Source) -> Iterator[Record]:
        for source in self._unpacker.files(upload):
            if isinstance(source, Problem):
                self.problems.append(source)
                continue
            try:
                yield from self._one_file(source)
            except FormatError as error:
                if not source.member:
                    raise
                reason, error.args = str(error), (f"{source.member}: {error}",)
                if isinstance(error, LimitError) or any(source is begun for begun in self._sources):
                    raise
                self.problems.append(Problem(0, reason, source.member))
                self._first_refusal = self._first_refusal or error
        self._unpacker.span = (1.0, 1.0)

    def _one_file(self, source: Source) -> Iterator[Record]:
        reader = _reader_for(source)
        if source.encoding not in ("", UTF_8):
            source.warnings.append(
                f"{not_utf_8(source.encoding)} "
                "If any letters look wrong, choose another encoding and read it again."
            )
        earlier_problems = len(self.problems)
        any_record = any_abstract = False
        for found in reader.records(source):
            self._count += 1
            if self._count > limits.MAX_CITATIONS:
                raise LimitError("The file holds more than", limits.MAX_CITATIONS, "citations")
            if isinstance(found, Problem):
                self.problems.append(replace(found, member=source.member))
            elif reason := _reason_to_skip(found, source):
                self.problems.append(Problem(found.line, reason, source.member))
            else:
                if not any_record:
                    self._formats[reader.NAME] = None
                    self._sources.append(source)
                any_record, any_abstract = True, any_abstract or bool(found.abstract)
                found.member = source.member
                add_details(found)
                yield found
        if not any_record:
            refuse_if_too_deep(source)
            cause = "".join(f" {problem}" for problem in self.problems[earlier_problems:][:1])
            raise FormatError(f"The file looks like {reader.NAME}, but holds no readable citation.{cause}")
        note_other_formats(source, reader.NAME)
        if not any_abstract:
            source.warnings.append("No citation in the file has an abstract.")


def read(
    stream: BinaryIO,
    name: str,
    *,
    mapping: dict[str, str] | None = None,
    encoding: str = "",
    keep_empty: bool = False,
) -> Reading:
    """Read a seekable stream, which must stay open while the result is iterated.

    The format is told by content: `name` is only kept, for reports.
    `mapping` corrects a table's columns, field by field; an empty column name leaves that field blank.
    `encoding` is one of `ENCODINGS`, or empty to detect it.
    `keep_empty` keeps the rows that say nothing about a citation.
    """
    if encoding and encoding not in ENCODINGS:
        raise FormatError(
            f"Winnow does not read the encoding “{encoding[:40]}”. Choose from: {', '.join(ENCODINGS)}."
        )
    upload = Source(stream, chosen_mapping=mapping, chosen_encoding=encoding, keep_empty=keep_empty)
    if upload.size > limits.MAX_FILE_BYTES:
        raise too_large("The file is", limits.MAX_FILE_BYTES)
    return Reading(upload, name)


def _reader_for(source: Source) -> Reader:
    if not source.is_container and not any(map(str.strip, source.chunks())):
        raise FormatError("The file is empty.")
    evidence, reader = max(((r.recognise(source), r) for r in all_readers()), key=lambda pair: pair[0])
    # Metadata in a picture can pass for a table.
    if evidence <= Evidence.ANY_TEXT:
        if refusal := other_files.refusal(source):
            raise FormatError(refusal)
        refuse_if_too_deep(source)
    if evidence:
        return reader
    if source.chosen_encoding:
        read_as = ENCODINGS[source.chosen_encoding]
        raise FormatError(
            f"Read as {read_as}, the file is in no format that Winnow reads. Choose another encoding."
        )
    raise FormatError(f"The file is in no format that Winnow reads. {other_files.ADVICE}")


def _reason_to_skip(record: Record, source: Source) -> str:
    texts = [record.title, record.abstract, record.journal, *record.authors, *record.keywords]
    if not (any(texts) or record.doi or record.pmid or source.keep_empty):
        return "The record has no title, abstract, author, journal, DOI or PMID."
    if max(map(len, chain(texts, record.original.values()))) > limits.MAX_FIELD_CHARACTERS:
        return f"A field is longer than the limit of {limits.MAX_FIELD_CHARACTERS:,} characters."
    if "\ufffd" in "".join(texts):
        source.note(record.line, "Some characters were unreadable, and appear as \ufffd.")
    return ""
