from io import BytesIO

import pytest

from screening import blobs
from screening.models.blobs import BlobPart


class Failing(BytesIO):
    def read(self, size):
        return super().read(size) or 1 / 0


def content(project):
    with blobs.fetch(project.pk, "file") as file:
        return file.read()


def test_a_new_version_replaces_the_old_only_once_it_is_whole(project, monkeypatch):
    monkeypatch.setattr(blobs, "PART_BYTES", 4)
    assert blobs.fetch(project.pk, "file") is None
    blobs.put(project.pk, "file", BytesIO(b"the first version"))
    with pytest.raises(ZeroDivisionError):
        blobs.put(project.pk, "file", Failing(b"cut off"))
    assert content(project) == b"the first version"
    blobs.put(project.pk, "file", BytesIO(b"second"))
    assert (content(project), BlobPart.objects.count()) == (b"second", 2)
