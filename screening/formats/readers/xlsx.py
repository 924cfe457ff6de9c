"""Excel's workbooks since 2007."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from typing import IO, Any

from .. import limits
from ..archives import DAMAGE, open_zip
from ..errors import FormatError, LimitError
from ..record import Problem, Record
from ..source import ZIP_SIGNATURE, Source
from ..tables.sheets import UNREADABLE_WORKBOOK, Sheet, workbook_records
from . import Evidence

NAME = "Excel workbook"
SIGNATURE = None

_FILLED_CELL = re.compile(rb'c (?:[^<>]{0,200} )?r="([A-Za-z]{1,9})([0-9]{1,12})"[^<>/]{0,200}>')


def recognise(source: Source) -> Evidence:
    found = source.first_bytes.startswith(ZIP_SIGNATURE) and "xl/workbook.xml" in open_zip(source).namelist()
    return Evidence.SIGNATURE if found else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    from python_calamine import CalamineWorkbook

    with _explained():
        _refuse_vast_sheets(source)
        source.stream.seek(0)
        book = CalamineWorkbook.from_filelike(source.stream)
        loaded = map(book.get_sheet_by_name, book.sheet_names)
        sheets = [Sheet(s.name, s.end[0] + 1, partial(_values, s)) for s in loaded if s.end]
    return workbook_records(source, sheets)


def _values(sheet: Any) -> Iterator[Sequence[object]]:
    with _explained():
        yield from sheet.iter_rows()


@contextmanager
def _explained() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except BaseException as error:
        # A panic in the library's Rust is no Exception, and its class cannot be imported.
        panicked = type(error).__name__ == "PanicException"
        if panicked or isinstance(error, (CalamineError, RuntimeError, *DAMAGE)):
            raise FormatError(UNREADABLE_WORKBOOK) from error
        raise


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
