"""Where PDFs are kept by default: a folder."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class DurableFolder(FileSystemStorage):
    """A file takes its name only once all of it is on the disk, and survives a power cut from then on."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name  # the same name means the same bytes

    def _save(self, name: str, content: File) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
        try:
            with os.fdopen(handle, "wb") as written:
                shutil.copyfileobj(content, written, 2**20)
                written.flush()
                os.fsync(handle)
            try:
                Path(draft).replace(path)
            except PermissionError:  # Windows replaces no file that is being read
                if not path.exists():
                    raise
        finally:
            Path(draft).unlink(missing_ok=True)
        for folder in path.parents[:3]:  # each may be new
            _sync(folder)
        return name


def _sync(folder: Path) -> None:
    with suppress(PermissionError):  # Windows cannot open a folder, and need not
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
