from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Lists of at most `size` items; the default fits any database's limit on query parameters."""
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk
