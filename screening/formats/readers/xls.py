"""Excel's workbooks before 2007, which Web of Science and Ovid still write.

calamine reads them too, but a damaged one can send it into an endless loop.
"""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from .. import other_files
from ..errors import FormatError
from ..record import Problem, Record
from ..source import OLE_SIGNATURE, Source
from ..tables.sheets import UNREADABLE_WORKBOOK, Sheet, workbook_records
from . import Evidence

NAME = "Excel 97-2003 workbook"
SIGNATURE = None


def recognise(source: Source) -> Evidence:
    return Evidence.SIGNATURE if source.first_bytes.startswith(OLE_SIGNATURE) else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    import xlrd

    source.stream.seek(0)
    try:
        book = xlrd.open_workbook(file_contents=source.stream.read(), logfile=io.StringIO(), ragged_rows=True)
    except Exception as error:  # Damage shows as any of a dozen built-in errors.
        raise FormatError(other_files.refusal(source) or UNREADABLE_WORKBOOK) from error
    sheets = [Sheet(s.name, s.nrows, partial(_values, s, book.datemode)) for s in book.sheets() if s.nrows]
    return workbook_records(source, sheets)


def _values(sheet: Any, datemode: int) -> Iterator[Sequence[object]]:
    import xlrd

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 < cell.value < 1_000_000:
            return xlrd.xldate_as_datetime(cell.value, datemode).date()
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    return (list(map(value, row)) for row in sheet.get_rows())
