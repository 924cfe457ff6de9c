"""What an import has yet to read, or may read again, kept where any worker can reach it."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from tempfile import TemporaryFile
from typing import Any, BinaryIO

from screening import blobs, formats
from screening.formats import FormatError, Problem, Reading, Record, limits
from screening.formats.encoding import UTF_8
from screening.formats.reading_ahead import ReadingAhead
from screening.formats.source import Source
from screening.models.citations import RECORD_FIELDS, Citation
from screening.models.imports import Import
from screening.rules.chunks import chunks

# A smaller file is read in about the time that a process takes to start.
READ_AHEAD_BYTES = 10 * limits.MEGABYTE

_RECORD_FIELDS = [field.name for field in fields(Record)]


class StoredRecords:
    """Records that were stored one to a line, read as a Reading is."""

    format = encoding = ""

    def __init__(self, file: BinaryIO) -> None:
        self.columns: list[str] = []
        self.mapping: dict[str, str] = {}
        self.problems: list[Problem] = []
        self.warnings: list[str] = []
        self._file = file
        self._size = file.seek(0, 2)
        file.seek(0)

    def __iter__(self) -> Iterator[Record]:
        return (Record(**json.loads(line)) for line in self._file)

    @property
    def fraction_read(self) -> float:
        return self._file.tell() / max(self._size, 1)


class CopiedRecords(StoredRecords):
    """Another project's citations. Each line holds one's id, and the other columns that its copy gets."""

    def __iter__(self) -> Iterator[Record]:
        for chunk in chunks(map(json.loads, self._file)):
            originals = dict(chunk)
            rows = Citation.objects.filter(pk__in=originals).order_by("pk").values(*RECORD_FIELDS, "pk")
            if len(rows) < len(originals):
                raise FormatError("The earlier project was deleted before its citations had been copied.")
            for row in rows:
                yield Record(original=originals[row.pop("pk")], **row)


def store_records(import_: Import, records: Iterable[Record]) -> None:
    lines = ({name: getattr(record, name) for name in _RECORD_FIELDS} for record in records)
    _store_lines(import_, import_.records_blob, lines)


def store_citations(import_: Import, originals: Mapping[int, dict[str, str]]) -> None:
    _store_lines(import_, import_.citations_blob, sorted(originals.items()))


def _store_lines(import_: Import, name: str, lines: Iterable[object]) -> None:
    with TemporaryFile() as file:
        file.writelines(json.dumps(line).encode() + b"\n" for line in lines)
        file.seek(0)
        blobs.put(import_.project_id, name, file)


def needs_no_parsing(import_: Import) -> bool:
    return any(
        blobs.version(import_.project_id, name) for name in (import_.records_blob, import_.citations_blob)
    )


@contextmanager
def opened(import_: Import) -> Iterator[Reading | ReadingAhead | StoredRecords]:
    """For reading all of it."""
    if stored := blobs.fetch(import_.project_id, import_.records_blob):
        with stored:
            yield StoredRecords(stored)
    elif stored := blobs.fetch(import_.project_id, import_.citations_blob):
        with stored:
            yield CopiedRecords(stored)
    else:
        options: dict[str, Any] = {"mapping": import_.mapping, "encoding": import_.chosen_encoding}
        with _upload(import_) as file:
            if os.fstat(file.fileno()).st_size < READ_AHEAD_BYTES:
                yield formats.read(file, import_.file_name, **options)
            else:
                with ReadingAhead(file, import_.file_name, **options) as reading:
                    yield reading


@contextmanager
def opened_file(
    import_: Import, encoding: str | None = None, mapping: dict[str, str] | None = None
) -> Iterator[Reading]:
    """In the import's own encoding and mapping, unless others are given."""
    with _upload(import_) as file:
        yield formats.read(
            file,
            import_.file_name,
            mapping=import_.mapping if mapping is None else mapping,
            encoding=import_.chosen_encoding if encoding is None else encoding,
        )


def encoding_of(import_: Import) -> str:
    """For a table that cannot be read yet."""
    with _upload(import_) as file:
        return Source(file, chosen_encoding=import_.chosen_encoding).encoding


def may_be_misread(import_: Import) -> bool:
    """Whether to keep a finished import's file, so that a lead can have it read in another encoding."""
    has_damage = any("\ufffd" in warning for warning in import_.warnings)
    is_plain = import_.encoding == UTF_8 and not import_.chosen_encoding and not has_damage
    return bool(import_.encoding) and not is_plain


def discard(import_: Import) -> None:
    for name in (import_.file_blob, import_.records_blob, import_.citations_blob):
        blobs.delete(import_.project_id, name)


def _upload(import_: Import) -> BinaryIO:
    if not (file := blobs.fetch(import_.project_id, import_.file_blob)):
        raise FormatError("The uploaded file is gone. Please upload it again.")
    return file
