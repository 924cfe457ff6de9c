"""What an import has yet to read, kept where any worker can reach it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from tempfile import TemporaryFile
from typing import BinaryIO

from screening import blobs, formats
from screening.formats import FormatError, Problem, Reading, Record
from screening.models.imports import Import

_RECORD_FIELDS = [field.name for field in fields(Record)]


class StoredRecords:
    """Records that were stored one to a line, read as a Reading is."""

    format = ""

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


def store_records(upload: Import, records: Iterable[Record]) -> None:
    with TemporaryFile() as file:
        for record in records:
            file.write(json.dumps({name: getattr(record, name) for name in _RECORD_FIELDS}).encode() + b"\n")
        file.seek(0)
        blobs.put(upload.project_id, upload.records_blob, file)


@contextmanager
def opened(upload: Import) -> Iterator[Reading | StoredRecords]:
    if stored := blobs.fetch(upload.project_id, upload.records_blob):
        with stored:
            yield StoredRecords(stored)
    else:
        with opened_file(upload) as reading:
            yield reading


@contextmanager
def opened_file(upload: Import) -> Iterator[Reading]:
    if not (file := blobs.fetch(upload.project_id, upload.file_blob)):
        raise FormatError("The uploaded file is gone. Please upload it again.")
    with file:
        yield formats.read(file, upload.file_name, mapping=upload.mapping)


def discard(upload: Import) -> None:
    for name in (upload.file_blob, upload.records_blob):
        blobs.delete(upload.project_id, name)
