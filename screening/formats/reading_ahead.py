"""Reads a file in a child process, so that on two cores its records are stored while the next are read."""

import gc
import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from itertools import islice, starmap
from operator import attrgetter
from tempfile import TemporaryFile
from typing import Any, BinaryIO, Self

from .errors import FormatError
from .reading import read
from .record import Problem, Record

BATCH = 1000  # records

_REPORTED = ("format", "encoding", "columns", "mapping", "problems", "warnings")
_values = attrgetter(*(field.name for field in fields(Record)))


class ReadingAhead:
    """Gives what `read` does, but reports on the file only once it has all been read. Use it in `with`."""

    format: str
    encoding: str
    columns: list[str]
    mapping: dict[str, str]
    problems: list[Problem]
    warnings: list[str]
    fraction_read = 0.0

    def __init__(self, file: BinaryIO, name: str, **options: Any) -> None:
        self._file, self._arguments = file, (name, options)
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: Any) -> None:
        self._child.kill()
        self._child.__exit__(*raised)

    def __iter__(self) -> Iterator[Record]:
        assert self._child.stdin and self._child.stdout
        with self._child.stdin as given:
            pickle.dump(self._arguments, given)
            shutil.copyfileobj(self._file, given)
        while not hasattr(self, "warnings"):
            try:
                records, reported = pickle.load(self._child.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise OSError(
                    "The process that read the file has stopped. It may have run out of memory."
                ) from None
            if "refusal" in reported:
                raise FormatError(reported["refusal"])
            vars(self).update(reported)
            yield from starmap(Record, records)


def _messages(file: BinaryIO, name: str, options: dict[str, Any]) -> Iterator[tuple[list, dict]]:
    try:
        reading = read(file, name, **options)
        while records := list(map(_values, islice(reading, BATCH))):
            yield records, {"fraction_read": reading.fraction_read}
        yield [], {name: getattr(reading, name) for name in _REPORTED}
    except FormatError as error:
        yield [], {"refusal": str(error)}


def _main() -> None:
    gc.set_threshold(50 * BATCH)
    arguments = pickle.load(sys.stdin.buffer)
    # Not sys.stdout, to which a library may print, and which drops the rest of an interrupted write when it
    # is unbuffered.
    pipe = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # A pipe holds little, so a thread waits for the parent while the next batch is read.
    with TemporaryFile() as file, os.fdopen(pipe, "wb") as parent, ThreadPoolExecutor(1) as sender:
        shutil.copyfileobj(sys.stdin.buffer, file)
        sent = None
        for data in map(pickle.dumps, _messages(file, *arguments)):
            if sent:
                sent.result()
            sent = sender.submit(parent.write, data)


if __name__ == "__main__":
    _main()
