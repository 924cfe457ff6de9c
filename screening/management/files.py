from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.core.management import CommandError

from screening.formats import FormatError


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
