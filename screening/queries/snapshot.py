from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

_is_open = ContextVar("snapshot", default=False)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees one moment while people go on screening. `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block or _is_open.get():
        yield
        return
    with connection.cursor() as cursor:
        postgres = connection.vendor == "postgresql"
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN DEFERRED")
        _is_open.set(True)
        try:
            yield
        finally:
            _is_open.set(False)
            cursor.execute("ROLLBACK")
