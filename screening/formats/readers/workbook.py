"""Excel workbooks, new (.xlsx) and old (.xls)."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import islice
from typing import IO, Any

from .. import limits
from ..archives import DAMAGE, open_zip
from ..errors import FormatError, LimitError
from ..record import Problem, Record
from ..sheets import gather
from ..source import OLE_SIGNATURE, ZIP_SIGNATURE, Source
from ..table import Row, header_score, table_records
from . import Evidence

NAME = "Excel workbook"

_FILLED_CELL = re.compile(rb'c (?:[^<>]{0,200} )?r="([A-Za-z]{1,9})([0-9]{1,12})"[^<>/]{0,200}>')


def recognise(source: Source) -> Evidence:
    if source.first_bytes.startswith(ZIP_SIGNATURE):
        return Evidence.SIGNATURE if "xl/workbook.xml" in open_zip(source).namelist() else Evidence.NONE
    return Evidence.SIGNATURE if source.first_bytes.startswith(OLE_SIGNATURE) else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    from python_calamine import CalamineWorkbook

    with _explained():
        if source.first_bytes.startswith(ZIP_SIGNATURE):
            _refuse_vast_sheets(source)
        source.stream.seek(0)
        book = CalamineWorkbook.from_filelike(source.stream)
        sheets = [sheet for sheet in map(book.get_sheet_by_name, book.sheet_names) if sheet.height]
        if not sheets:
            raise FormatError("The workbook is empty.")
        # The first sheet with citations, or else the first that names any field.
        sheet = max(sheets, key=lambda sheet: min(3, _best_header(sheet, source)))
    if others := ", ".join(f"“{other.name}”" for other in sheets if other is not sheet):
        source.warnings.append(f"Only the sheet “{sheet.name}” was read, not {others}.")
    return table_records(source, _rows(sheet, source))


@contextmanager
def _explained() -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    try:
        yield
    except PasswordError as error:
        raise FormatError("The workbook is protected by a password. Save it without one.") from error
    except BaseException as error:
        # A panic in the library's Rust is no Exception, and its class cannot be imported.
        if (
            isinstance(error, (CalamineError, RuntimeError, *DAMAGE))
            or type(error).__name__ == "PanicException"
        ):
            raise FormatError(f"The file is damaged, or is no Excel workbook ({error}).") from error
        raise


def _best_header(sheet: Any, source: Source) -> int:
    return max((header_score(cells) for _, cells in islice(_rows(sheet, source), 50)), default=0)


def _rows(sheet: Any, source: Source) -> Iterator[Row]:
    with _explained():
        for line, values in enumerate(sheet.iter_rows(), 1):
            source.fraction_read = min(1.0, line / (sheet.end[0] + 1))
            yield line, gather(list(map(_text, values)))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _refuse_vast_sheets(source: Source) -> None:
    """The library sets memory aside for every cell up to the furthest, even in a tiny file."""
    archive = open_zip(source)
    for name in archive.namelist():
        if name.lower().endswith(".xml") and "sharedstrings" not in name.lower():
            with archive.open(name) as sheet:
                if _extent(sheet) > limits.MAX_SHEET_CELLS:
                    raise LimitError("A sheet spans more than", limits.MAX_SHEET_CELLS, "cells")


def _extent(sheet: IO[bytes]) -> int:
    columns, rows, overlap = {b"A"}, 0, b""
    while chunk := sheet.read(limits.MEGABYTE):
        if cells := _FILLED_CELL.findall(overlap + chunk):
            letters, numbers = zip(*cells, strict=True)
            columns.update(letters)
            rows = max(rows, *map(int, set(numbers)))
        overlap = chunk[-500:]
    return rows * max(reduce(lambda n, letter: 26 * n + letter - 64, name.upper(), 0) for name in columns)
