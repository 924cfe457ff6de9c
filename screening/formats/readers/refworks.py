"""RefWorks' tagged format, which CNKI writes too."""

import re
from collections.abc import Iterator

from ..fields import accession_pmid, linked_doi, make_record, page_range
from ..record import Record
from ..source import Source
from ..syntax.tagged import Entry, Syntax, entries
from . import Evidence, Signature

NAME = "RefWorks (tagged)"
SIGNATURE = Signature(r"RT [A-Z][a-z].{0,30}\n[A-Z][A-Z0-9] [^ -]|A1 [^ -].*\nT1 [^ -]")

# No dash marks a tag, so only the format's own tags count.
_TAGS = (
    "RT|SR|ID|A[1-6]|T[1-3]|JF|JO|YR|FD|VO|IS|SP|OP|K1|AB|NO|ED|PB|PP|SN|AV|AD|AN|LA|CL|SF|OT|LK|DO|CN|DB|DS"
    "|IP|RD|ST|U[0-9]{1,2}|UL|SL|LL|CR|WT|WV|WP|OL|PMID|PMCID|ER"
)
# "CONSORT Report" may end a title.
_JOINT = re.compile(
    r"RT (?:Journal Article|Journal, Electronic|Book, (?:Whole|Section|Edited)|Conference Proceedings"
    r"|Dissertation/Thesis|Web Page|(?<![A-Z]RT )(?:Report|Generic|Dissertation)) *$"
)
_SYNTAX = Syntax(re.compile(rf"({_TAGS})(?: |$)(.*)"), once={"RT"}, joint=_JOINT)
_TYPE = re.compile(r"^RT [A-Z][a-z]", re.MULTILINE)
_FIELD = re.compile(r"^(?:T1|A1) [^ -]", re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return Evidence.TAGS if _TYPE.search(source.head) and _FIELD.search(source.head) else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    return map(_record, entries(source, _SYNTAX))


def _record(entry: Entry) -> Record:
    fields = {
        "source_id": entry.take("ID"),
        "title": entry.take("T1"),
        "abstract": "\n".join(entry.take_all("AB")),
        "journal": entry.take("JF", "JO", "T2"),
        "doi": entry.take("DO") or linked_doi(entry.all("LK", "UL")),
        "pmid": entry.take("PMID") or accession_pmid(entry.first("AN"), entry.all("DB", "DS")),
        "volume": entry.take("VO"),
        "issue": entry.take("IS"),
        "pages": page_range(entry.take("SP"), entry.take("OP")),
        "year": " ".join(entry.all("YR", "FD")),
    }
    authors, keywords = entry.take_all("A1"), entry.take_lines("K1")
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
