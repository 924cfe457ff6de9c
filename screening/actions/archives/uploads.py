"""Where an archive waits for the worker that restores it.

The database, like any upload. One that its PDFs make too large for that waits in their storage.
"""

import io
from contextlib import suppress
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage

from screening import blobs, storage
from screening.errors import Unavailable
from screening.formats import limits

BLOB = "archive"
MAX_BLOB_BYTES = limits.MAX_FILE_BYTES


def keep(project_id: int, file: IO[bytes]) -> None:
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if size <= MAX_BLOB_BYTES:
        blobs.put(project_id, BLOB, file)
        return
    with storage.reported(
        "The archive could not be stored: the server's storage is full or cannot be reached."
    ):
        default_storage.save(_name(project_id), File(file))


def fetch(project_id: int) -> IO[bytes] | None:
    if file := blobs.fetch(project_id, BLOB):
        return file
    return default_storage.open(_name(project_id)) if default_storage.exists(_name(project_id)) else None


def discard(project_id: int) -> None:
    if blobs.version(project_id, BLOB) is None:
        with suppress(Unavailable), storage.reported(storage.UNREACHABLE):
            default_storage.delete(_name(project_id))
    blobs.delete(project_id, BLOB)


def _name(project_id: int) -> str:
    return f"restoring/{project_id}.winnow"
