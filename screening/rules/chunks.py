from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Lists of at most `size` items; the default fits any database's limit on query parameters."""
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def chunks_by_length(
    items: Iterable[T], length_of: Callable[[T], int], max_length: int, max_items: int | None = None
) -> Iterator[list[T]]:
    """Lists whose items are at most `max_length` long together. A longer item is a list by itself."""
    chunk: list[T] = []
    total = 0
    for item in items:
        length = length_of(item)
        if chunk and (len(chunk) == max_items or total + length > max_length):
            yield chunk
            chunk, total = [], 0
        chunk.append(item)
        total += length
    if chunk:
        yield chunk
