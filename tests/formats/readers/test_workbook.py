import datetime
import io

import pytest
from xlsxwriter import Workbook

from screening.formats import FormatError

from ..samples import reading


def workbook(sheets):
    buffer = io.BytesIO()
    with Workbook(buffer, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in rows.items():
                sheet.write_row(place, row)
    return buffer.getvalue()


def test_the_sheet_with_citations_is_found_and_the_others_are_named():
    rows = {"C4": ["ID", "Title", "Abstract", "Date"], "C5": [7, "Moss", "Text", datetime.date(2019, 2, 1)]}
    found = reading(workbook({"Empty": {}, "About": {"A1": ["Our search"]}, "Results": rows}))
    (record,) = found
    assert (record.source_id, record.title, record.year, record.line) == ("7", "Moss", 2019, 5)
    assert found.warnings == ["Only the sheet “Results” was read, not “About”."]


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [({"A": {}}, "empty"), ({"A": {"A1": ["Title"], "ZZ1000000": ["stray"]}}, "limit of 40,000,000 cells")],
)
def test_refusals(sheets, cause):
    with pytest.raises(FormatError, match=cause):
        reading(workbook(sheets))


def test_a_damaged_old_workbook_is_refused():
    with pytest.raises(FormatError, match="damaged"):
        reading(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(2000))
