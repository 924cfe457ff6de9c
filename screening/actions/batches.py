import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from screening.rules.chunks import chunks

T = TypeVar("T")


def paced(items: Iterable[T]) -> Iterator[list[T]]:
    """Chunks to write one at a time, with a rest after each as long as the work on it took.

    SQLite's waiting writers only poll for the lock, so without the rests a decision could wait for them all.
    """
    for chunk in chunks(items):
        began = time.monotonic()
        yield chunk
        time.sleep(time.monotonic() - began)
