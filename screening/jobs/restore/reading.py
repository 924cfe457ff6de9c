"""From an archive's bytes to rows of checked values. Anyone can upload one, so nothing in it is trusted."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from datetime import datetime
from math import isfinite
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import models

from screening.actions.archives.restores import CUT_SHORT
from screening.errors import Refused
from screening.formats import limits
from screening.formats.source import too_large

Row = dict[str, Any]

ROWS_A_TURN = 1000
BYTES_A_TURN = 8 * limits.MEGABYTE
MAX_LINE_BYTES = 128 * limits.MEGABYTE
MAX_UNPACKED_BYTES = 8192 * limits.MEGABYTE
MAX_PDF_PACKING = 10  # how many times its own size an archive may unpack to besides, for its PDFs
MAX_ROWS = 10_000_000


def damaged(cause: str) -> Refused:
    return Refused(
        f"The archive is damaged: {cause[:200]}".encode(errors="replace").decode().replace("\0", "")
    )


def tables(file: IO[bytes]) -> Iterator[tuple[str, list[Row]]]:
    """Each table's name with some of its rows, until they are all given."""
    name, size, ended = "", 0, False
    fields: list[str] = []
    rows: list[Row] = []
    for length, line in _lines(file):
        if rows and (not isinstance(line, list) or len(rows) == ROWS_A_TURN or size > BYTES_A_TURN):
            yield name, rows
            rows, size = [], 0
        match line:
            case list() if name and len(line) == len(fields) and not ended:
                rows.append(dict(zip(fields, line, strict=True)))
                size += length
            case {"table": str(), "fields": list()} if all(
                isinstance(field, str) for field in line["fields"]
            ):
                name, fields = line["table"], line["fields"]
            case {"end": True}:
                ended = True
            case _:
                raise damaged(
                    f"a line after “{name or 'the header'}” is neither a table nor one of its rows."
                )
    if not ended:
        raise Refused(CUT_SHORT)


def checker(field: models.Field) -> Callable[[Any], Any]:
    """Turns a value from the file into one for this field, or raises ValidationError."""
    allowed = {choice for choice, _ in field.flatchoices}
    shape = (
        type(field.get_default()) if isinstance(field, models.JSONField) and field.has_default() else object
    )

    def check(value: Any) -> Any:
        if value is None and field.null:
            return None
        if isinstance(field, models.JSONField):
            fits = isinstance(value, shape)
        elif isinstance(field, models.TextField | models.CharField):
            fits = isinstance(value, str) and "\0" not in value
            field.run_validators(value if fits else "")
        else:
            value = field.to_python(value)
            field.run_validators(value)
            fits = _is_storable(value)
        if not fits or (allowed and value not in allowed and not (field.blank and value == "")):
            raise ValidationError("It is not of the right kind.")
        return value

    return check


def _is_storable(value: object) -> bool:
    if isinstance(value, datetime):
        return value.tzinfo is not None and 1900 < value.year < 3000
    return isfinite(value) if isinstance(value, float) else value is not None


def _lines(file: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """Every line after the header, with its length."""
    most = MAX_UNPACKED_BYTES + MAX_PDF_PACKING * file.seek(0, 2)
    file.seek(0)
    total = 0
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
            for number, line in enumerate(iter(lambda: unpacked.readline(MAX_LINE_BYTES), b"")):
                total += len(line)
                if total > most:
                    raise Refused(str(too_large("Unpacked, the archive is", most)))
                if number > MAX_ROWS:
                    raise Refused(f"The archive holds more than the limit of {MAX_ROWS:,} rows.")
                if number:
                    yield len(line), json.loads(line)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Refused(CUT_SHORT) from None
    except (ValueError, RecursionError):
        raise damaged("a line cannot be read.") from None
