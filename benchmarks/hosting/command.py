"""The options and the scratch folder of both commands."""

import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

MIN_SIZE = 200  # a session must not run out of citations


def parser(description: str | None) -> ArgumentParser:
    if sys.platform != "linux":
        raise SystemExit("This benchmark needs Linux, which alone reports PSS.")
    made = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    made.add_argument("--review", default="proton-beam", help="the review to pad (default: %(default)s)")
    return made


def size(text: str) -> int:
    if int(text) < MIN_SIZE:
        raise ArgumentTypeError(f"it must be at least {MIN_SIZE}")
    return int(text)


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder under TMPDIR. A signal to end unwinds the stack, so that servers and folder go too."""
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    with TemporaryDirectory(prefix="winnow-benchmark-") as folder:
        yield Path(folder)
