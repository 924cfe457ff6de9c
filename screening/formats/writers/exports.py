"""The formats in which screened citations can be exported."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter, itemgetter

from ..details import DETAILS
from ..record import Record
from ..tables.columns import FIELDS
from .abstrackr import write_abstrackr
from .delimited import write_csv
from .ris import write_ris, write_ris_in_parts
from .screened import Layout, Screened
from .xlsx import write_xlsx

_TableWriter = Callable[[Sequence[str], Iterable[Iterable[object]]], Iterator[bytes]]

_OF_A_RECORD = (*FIELDS, *DETAILS)
_values = attrgetter(*_OF_A_RECORD)


@dataclass(frozen=True)
class Export:
    label: str
    extension: str
    content_type: str
    write: Callable[[Iterable[Screened], Layout], Iterator[bytes]]


def _as_table(write: _TableWriter, citations: Iterable[Screened], layout: Layout) -> Iterator[bytes]:
    columns = list(dict.fromkeys([*layout.leading, *FIELDS, *layout.work(Screened(Record())), *DETAILS]))
    cells = (_cells(citation.record) | layout.work(citation) for citation in citations)
    return write(columns, map(itemgetter(*columns), cells))


def _cells(record: Record) -> dict[str, object]:
    cells = dict(zip(_OF_A_RECORD, _values(record), strict=True))
    cells["retracted"] = "true" if record.retracted else ""
    return cells


_CSV = "text/csv; charset=utf-8"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

EXPORTS = {
    "csv": Export("CSV", "csv", _CSV, partial(_as_table, write_csv)),
    "xlsx": Export("Excel workbook", "xlsx", _XLSX, partial(_as_table, write_xlsx)),
    "ris": Export("RIS", "ris", "application/x-research-info-systems; charset=utf-8", write_ris),
    "ris-parts": Export("RIS in parts for Covidence", "zip", "application/zip", write_ris_in_parts),
    "abstrackr": Export("abstrackr decisions", "csv", _CSV, write_abstrackr),
}
