"""The bytes of PDFs, in Django's storage under their project and their SHA-256.

Projects share no bytes. Within one, any row with `project` and `digest` fields keeps its bytes. To be rid of
some, delete the rows and call `actions.full_text.files.release`.
"""

import hashlib
import io
import logging
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from django.apps import apps
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.utils import timezone

from screening.errors import Unavailable
from screening.models.full_texts import FullTextFile
from screening.models.stored import StoredPdf

logger = logging.getLogger(__name__)

CHUNK_BYTES = 2**20
UNREACHABLE = "The server's storage of PDFs cannot be reached."


class Stored(NamedTuple):
    digest: str
    size: int


def put(project_id: int, content: IO[bytes]) -> Stored:
    """Store the whole of a seekable file, durably. Call it outside a transaction, and then make the row."""
    return put_all(project_id, [content])[0]


def put_all(project_id: int, contents: list[IO[bytes]]) -> list[Stored]:
    """Like `put`, with one write to the database for all."""
    measured = list(map(measure, contents))
    digests = sorted({stored.digest for stored in measured})  # in one order, so that two cannot deadlock
    # This waits for a sweep that is deleting the same bytes, and keeps later ones off them for a while.
    StoredPdf.objects.bulk_create(
        [StoredPdf(project_id=project_id, digest=digest) for digest in digests],
        update_conflicts=True,
        unique_fields=["project", "digest"],
        update_fields=["put_at"],
    )
    for stored, content in zip(measured, contents, strict=True):
        write(project_id, stored.digest, content)
    return measured


def hold(project_id: int, digest: str) -> bool:
    """Keep the sweep off these bytes while the caller's transaction makes a row. False if too late."""
    return bool(StoredPdf.objects.filter(project=project_id, digest=digest).update(put_at=timezone.now()))


def measure(content: IO[bytes]) -> Stored:
    content.seek(0)
    hashed = hashlib.sha256()
    while data := content.read(CHUNK_BYTES):
        hashed.update(data)
    return Stored(hashed.hexdigest(), content.tell())


def write(project_id: int, digest: str, content: IO[bytes]) -> None:
    """Only the bytes, for a caller that brings their StoredPdf itself."""
    name = name_of(project_id, digest)
    content.seek(0)
    with reported("The PDF could not be stored: the server's storage is full or cannot be reached."):
        default_storage.save(name, File(content))


def open(project_id: int, digest: str) -> IO[bytes]:
    """Seekable, for the caller to close. Raises FileNotFoundError if the bytes are gone."""
    name = name_of(project_id, digest)
    with reported(UNREACHABLE, FileNotFoundError):
        file = default_storage.open(name)
        file.seek(0, io.SEEK_SET)  # a remote one is fetched now
        return file


@contextmanager
def local_copy(project_id: int, digest: str) -> Iterator[Path]:
    """A path that another process can read. Raises FileNotFoundError if the bytes are gone."""
    with open(project_id, digest) as file:
        if is_local():
            yield Path(default_storage.path(name_of(project_id, digest)))
            return
        with tempfile.TemporaryDirectory() as folder:
            with (path := Path(folder, "copy.pdf")).open("wb") as copy:
                shutil.copyfileobj(file, copy, CHUNK_BYTES)
            yield path


def is_local() -> bool:
    return isinstance(default_storage, FileSystemStorage)


def attached(project_id: int) -> set[str]:
    """The digests of the citations' files, removed or not."""
    return set(FullTextFile.with_removed.filter(project=project_id).values_list("digest", flat=True))


def needed(project_id: int) -> set[str]:
    """Every digest that the project's rows name, in one query, so that none is missed between two tables."""
    first, *others = [
        table._base_manager.filter(project=project_id).order_by().values_list("digest", flat=True)
        for table in apps.get_app_config("screening").get_models()
        if table is not StoredPdf and {"project", "digest"} <= {field.name for field in table._meta.fields}
    ]
    return set(first.union(*others))


def present(project_id: int) -> set[str]:
    """The digests whose bytes are there."""
    return {name.removesuffix(".pdf") for name in _listed(project_id)}


def erase(stored: StoredPdf) -> None:
    """For the sweep, which makes sure that nothing needs it."""
    default_storage.delete(name_of(stored.project_id, stored.digest))


def erase_project(project_id: int) -> None:
    for name in _listed(project_id):
        default_storage.delete(f"{project_id}/{name}")
    if is_local():
        default_storage.delete(str(project_id))
    StoredPdf.objects.filter(project=project_id).delete()


def _listed(project_id: int) -> list[str]:
    with suppress(FileNotFoundError), reported(UNREACHABLE, FileNotFoundError):
        return default_storage.listdir(str(project_id))[1]
    return []


def name_of(project_id: int, digest: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise ValueError("That is not a SHA-256.")
    return f"{project_id:d}/{digest}.pdf"


@contextmanager
def reported(cause: str, *passed_on: type[Exception]) -> Iterator[None]:
    try:
        yield
    except passed_on:
        raise
    except Exception as error:  # each backend has errors of its own
        logger.exception("The storage of PDFs failed")
        raise Unavailable(f"{cause} Try again later, or tell its admin.") from error
