"""Work on several cores. It pays where numpy, scipy or zlib does most of it, and lets other threads run."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Given = TypeVar("Given")
Made = TypeVar("Made")

THREADS = min(4, os.cpu_count() or 1)


def in_threads(work: Callable[[Given], Made], items: Iterable[Given]) -> Iterator[Made]:
    """As `map`. The caller's own thread reads the items, and only a few ahead, which bounds the memory."""
    with ThreadPoolExecutor(THREADS) as threads:
        begun = deque[Future[Made]]()
        for item in items:
            begun.append(threads.submit(work, item))
            if len(begun) > THREADS:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
