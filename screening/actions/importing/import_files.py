"""What an import has yet to read, or may read again, kept where any worker can reach it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from tempfile import TemporaryFile
from typing import BinaryIO

from screening import blobs, formats
from screening.formats import FormatError, Problem, Reading, Record
from screening.formats.encoding import UTF_8
from screening.formats.source import Source
from screening.models.imports import Import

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


def store_records(import_: Import, records: Iterable[Record]) -> None:
    with TemporaryFile() as file:
        for record in records:
            file.write(json.dumps({name: getattr(record, name) for name in _RECORD_FIELDS}).encode() + b"\n")
        file.seek(0)
        blobs.put(import_.project_id, import_.records_blob, file)


@contextmanager
def opened(import_: Import) -> Iterator[Reading | StoredRecords]:
    if stored := blobs.fetch(import_.project_id, import_.records_blob):
        with stored:
            yield StoredRecords(stored)
    else:
        with opened_file(import_) as reading:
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
    for name in (import_.file_blob, import_.records_blob):
        blobs.delete(import_.project_id, name)


def _upload(import_: Import) -> BinaryIO:
    if not (file := blobs.fetch(import_.project_id, import_.file_blob)):
        raise FormatError("The uploaded file is gone. Please upload it again.")
    return file
