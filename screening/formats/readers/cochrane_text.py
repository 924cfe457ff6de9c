"""The Cochrane Library's plain text."""

import re
from collections.abc import Iterator

from ..fields import labelled_pmid, make_record
from ..record import Record
from ..source import Source
from ..syntax.tagged import Entry, Syntax, entries
from . import Evidence, Signature

NAME = "Cochrane Library text"
SIGNATURE = Signature(r"Record #[0-9]+ of [0-9]+\s{1,4}[A-Z]{2}: |ID: CN-[0-9]")

_DIVIDER = r"Record #[0-9]+ of [0-9]+"
_SYNTAX = Syntax(
    re.compile(r"([A-Z]{2}|DOI):(?: |$)(.*)"),
    once={"ID"},
    joint=re.compile(rf"{_DIVIDER} *$"),
    divider=re.compile(_DIVIDER),
)
_START = re.compile(rf"^{_DIVIDER}\s+[A-Z]{{2}}: ", re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return Evidence.TAGS if _START.search(source.head) else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    return map(_record, entries(source, _SYNTAX))


def _record(entry: Entry) -> Record:
    fields = {
        "source_id": entry.take("ID"),
        "title": entry.take("TI"),
        "abstract": "\n".join(entry.take_all("AB")),
        "journal": entry.take("SO"),
        "doi": entry.take("DOI"),
        "pmid": entry.take("PM") or labelled_pmid(entry.all("XR")),
        "volume": entry.take("VL"),
        "issue": entry.take("NO"),
        "pages": entry.take("PG"),
        "year": entry.take("YR"),
    }
    authors, keywords = entry.take_all("AU"), entry.take_all("KY")
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
