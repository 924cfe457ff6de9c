import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection

from screening.rules.chunks import chunks

T = TypeVar("T")


def paced(items: Iterable[T]) -> Iterator[list[T]]:
    """Chunks to write one at a time, with a rest after each as long as the work on it took.

    SQLite's waiting writers only poll for the lock, so without the rests a decision could wait for them all.
    """
    rest = 0.0
    for chunk in chunks(items):
        if not connection.in_atomic_block:  # under the caller's lock, a rest would only hold it longer
            time.sleep(rest)
        began = time.monotonic()
        yield chunk
        rest = time.monotonic() - began
