"""Web of Science's tagged text, saved as .txt or .ciw. Its tab-delimited export is read as a table."""

import re
from collections.abc import Iterator

from ..fields import labelled_pmid, make_record, one_line, page_range
from ..record import Record
from ..source import Source
from ..syntax.tagged import Entry, Syntax, entries
from . import Evidence, Signature

NAME = "Web of Science"
SIGNATURE = Signature(r"PT [A-Z] *\n[A-Z]{2} [^ -]")

_SYNTAX = Syntax(
    re.compile(r"(?!FN |VR |EF\b)([A-Z][A-Z0-9])(?: |$)(.*)"),
    once={"PT", "UT"},
    joint=re.compile(r"(?:PT|FN) (?<=^E[RF]...)"),
    end="ER",
)
_OWN_LINE = re.compile(r"^(?:FN (?:Clarivate|Thomson|ISI)|PT [A-Z] *$|UT (?:WOS|ISI|MEDLINE):)", re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return Evidence.TAGS if _OWN_LINE.search(source.head) else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    return map(_record, entries(source, _SYNTAX))


def _record(entry: Entry) -> Record:
    fields = {
        "pmid": entry.take("PM") or labelled_pmid(entry.all("UT")),
        "source_id": entry.take("UT"),
        "title": entry.take("TI", "Z1", "FT"),
        "abstract": one_line(entry.take("AB", "Z4")),
        "journal": entry.take("SO", "SE", "CT"),
        "doi": entry.take("DI"),
        "volume": entry.take("VL"),
        "issue": entry.take("IS"),
        "pages": page_range(entry.take("BP"), entry.take("EP")) or entry.take("PS"),
        "year": " ".join(entry.all("PY", "PD", "EA")),
    }
    authors = entry.take_lines("AF", "AU", "CA")
    keywords = entry.take_all("DE") + entry.take_all("ID")
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
