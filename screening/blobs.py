"""Named files of a project, kept in the database in parts.

Each part is its own short write, so storing a large file never holds the write lock for long.
A new version replaces the old one only once it is whole.
"""

import tempfile
from typing import IO, BinaryIO, cast

from django.db.models import QuerySet

from screening.models.blobs import Blob, BlobPart

PART_BYTES = 2 * 2**20


def put(project_id: int, name: str, content: IO[bytes]) -> None:
    """Store the rest of the stream. Call it outside a transaction."""
    blob = Blob.objects.create(project_id=project_id, name=name)
    size = 0
    while data := content.read(PART_BYTES):
        BlobPart.objects.create(blob=blob, data=data)
        size += len(data)
    Blob.objects.filter(pk=blob.pk).update(size=size)
    _discard(Blob.objects.filter(project=project_id, name=name, pk__lt=blob.pk))


def version(project_id: int, name: str) -> str | None:
    """Changes whenever the file does, and is None when there is no such file."""
    blob = _latest(project_id, name)
    return blob.version.hex if blob else None


def fetch(project_id: int, name: str) -> BinaryIO | None:
    """A seekable temporary copy, for the caller to close, or None when there is no such file."""
    while blob := _latest(project_id, name):
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        for part_id in list(blob.parts.order_by("pk").values_list("pk", flat=True)):
            for data in BlobPart.objects.filter(pk=part_id).values_list("data", flat=True):
                copy.write(data)
        if copy.tell() == blob.size:
            copy.seek(0)
            return cast(BinaryIO, copy)
        copy.close()
        if _latest(project_id, name) == blob:
            raise OSError(f"The stored file {name} is damaged.")
    return None


def delete(project_id: int, name: str) -> None:
    _discard(Blob.objects.filter(project=project_id, name=name))


def _latest(project_id: int, name: str) -> Blob | None:
    return Blob.objects.filter(project=project_id, name=name, size__isnull=False).order_by("pk").last()


def _discard(blobs: QuerySet[Blob]) -> None:
    blobs.update(size=None)
    for part_id in list(BlobPart.objects.filter(blob__in=blobs).values_list("pk", flat=True)):
        BlobPart.objects.filter(pk=part_id).delete()
    blobs.delete()
