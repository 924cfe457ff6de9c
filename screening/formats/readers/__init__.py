"""One module a format. Each is found by itself, and provides what `Reader` describes."""

import importlib
import pkgutil
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple, Protocol, cast

from ..record import Problem, Record
from ..source import Source


class Evidence(IntEnum):
    """How sure a reader is that a file is its own. The surest reads it."""

    NONE = 0
    ANY_TEXT = 1
    SHAPE = 2
    TAGS = 3
    HEADER = 4
    SIGNATURE = 5


class Signature(NamedTuple):
    """Text that only one format has, by which it is noticed inside a file of another format."""

    # A regular expression with no capturing group.
    pattern: str
    starts_line: bool = True


class Reader(Protocol):
    NAME: str
    SIGNATURE: Signature | None

    def recognise(self, source: Source) -> Evidence: ...

    def records(self, source: Source) -> Iterator[Record | Problem]: ...


@cache
def all_readers() -> list[Reader]:
    modules = pkgutil.iter_modules(__path__, f"{__name__}.")
    return [cast(Reader, importlib.import_module(module.name)) for module in modules]
