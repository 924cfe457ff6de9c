"""What the commands that read citations from files share."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.core.management import CommandError

from screening import formats
from screening.formats import ENCODINGS, FIELDS, FormatError


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A file to read. Whatever is wrong with it ends the command with a message that names it."""
    try:
        with path.open("rb") as stream:
            yield stream
    except BrokenPipeError:
        raise  # the fault is in the output
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror or error}") from error
    except FormatError as error:
        raise CommandError(f"{path}: {error}") from error


def records_of(path: Path, warn: Callable[[str], None]) -> list[formats.Record]:
    """For a command that has no way to map columns."""
    with opened(path) as stream:
        try:
            reading = formats.read(stream, path.name)
        except formats.UnclearTableError as unclear:
            raise FormatError(unclear.without_choice()) from unclear
        records = list(reading)
    for line in remarks(reading.problems, reading.warnings):
        warn(f"{path.name}: {line}")
    return records


def add_column_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="FIELD=COLUMN",
        help=f"a table's column for one of: {', '.join(FIELDS)}",
    )


def add_encoding_option(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", default="", help=f"if it is misread, one of: {', '.join(ENCODINGS)}")


def column_mapping(choices: list[str]) -> dict[str, str]:
    if any("=" not in choice for choice in choices):
        raise CommandError("Write --column as FIELD=COLUMN, such as title=Name.")
    return dict(choice.split("=", 1) for choice in choices)


def remarks(skipped: Iterable[object], warnings: Iterable[str]) -> list[str]:
    """The lines for standard error, once a file has been read."""
    return [*(f"Skipped. {problem}" for problem in skipped), *warnings]
