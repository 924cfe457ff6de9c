import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[Path]:
    """A private draft that takes the path's name only once it is complete."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".winnow-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        draft.replace(path)


def snapshot(path: Path) -> None:
    """Copy the embedded database as it is at one moment, without stopping its writers."""
    with whole_or_nothing(path) as draft, connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])
