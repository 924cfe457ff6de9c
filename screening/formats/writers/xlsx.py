from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import isfinite
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from ..limits import MEGABYTE
from ..tables.sheets import spill
from .cells import cell_value


def write_xlsx(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """As `write_csv`. Rows wait on disk, since a workbook can be zipped only after its last row."""
    from xlsxwriter import Workbook

    with TemporaryDirectory() as folder, TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as book:
            sheet = book.add_worksheet("Citations")
            sheet.freeze_panes(1, 0)
            sheet.set_row(0, None, book.add_format({"bold": True}))
            sheet.set_column(0, len(columns) - 1, 22)
            for number, row in enumerate(chain([columns], rows)):
                for position, value in enumerate(spill(list(map(cell_value, row)))):
                    _write_cell(sheet, number, position, value)
        file.seek(0)
        while chunk := file.read(MEGABYTE):
            yield chunk


def _write_cell(sheet: Any, row: int, column: int, value: object) -> None:
    if isinstance(value, int | float) and isfinite(value):
        sheet.write_number(row, column, value)
    elif value is not None and (text := str(value)):
        # A string cell is never a formula. But XlsxWriter would pass <r>…</r> on as XML.
        sheet.write_string(row, column, f"{text} " if text.endswith("</r>") else text)
