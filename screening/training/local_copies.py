"""Arrays on this machine's disk, mapped into memory, so that its workers share one copy.

Only a cache: it may be deleted at any time, and a disk with no room for it costs only memory.
"""

import logging
import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
from django.conf import settings

from screening import __version__

logger = logging.getLogger(__name__)

KEPT_SECONDS = 7 * 24 * 3600
_SYNCED_BYTES = 4 * 2**20


def read(project_id: int, version: str) -> dict[str, np.ndarray] | None:
    folder = _folder(project_id, version)
    try:
        names = (folder / "names").read_text().split()
        (folder / "names").touch()
        # Copy on write, since some of scipy refuses arrays that are read-only.
        return {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c")) for name in names}
    except (OSError, ValueError, EOFError):
        return None


def write(project_id: int, version: str, arrays: Mapping[str, np.ndarray]) -> None:
    folder = _folder(project_id, version)
    try:
        folder.parent.mkdir(exist_ok=True)
        _clear_out(folder.parent, project_id)
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as draft:
            for name, array in arrays.items():
                with Path(draft, f"{name}.npy").open("wb") as file:
                    np.save(_Syncing(file), array, allow_pickle=False)
            Path(draft, "names").write_text(" ".join(arrays))
            Path(draft).rename(folder)
    except OSError as error:
        logger.info("Kept no local copy of project %d's features: %s", project_id, error)


class _Syncing:
    """Writes through to the disk, or a power cut could leave the right name on the wrong numbers.

    A piece at a time, since a decision's commit may have to wait for the whole of another file's sync.
    """

    def __init__(self, file: BinaryIO) -> None:
        self.file = file

    def write(self, data: bytes) -> None:
        for start in range(0, len(data), _SYNCED_BYTES):
            self.file.write(data[start : start + _SYNCED_BYTES])
            self.file.flush()
            os.fsync(self.file.fileno())


def _folder(project_id: int, version: str) -> Path:
    return settings.DATA_DIR / "features" / f"{project_id}-{version}-{__version__}"


def _clear_out(root: Path, project_id: int) -> None:
    """Remove this project's earlier copies, and any that no one has used for a while."""
    for folder in root.iterdir():
        with suppress(OSError):
            used = max(path.stat().st_mtime for path in [folder, *folder.iterdir()])
            if folder.name.startswith(f"{project_id}-") or time.time() - used > KEPT_SECONDS:
                shutil.rmtree(folder)
