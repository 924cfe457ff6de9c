"""PubMed's tagged format, also called MEDLINE or .nbib."""

import re
from collections.abc import Iterator

from ..details.publication_types import BOOK, CHAPTER
from ..fields import linked_doi, make_record, one_line
from ..record import Record
from ..source import Source
from ..syntax.tagged import Entry, Syntax, entries
from . import Evidence, Signature

NAME = "PubMed (MEDLINE)"
SIGNATURE = Signature(r"PMID- ?[0-9]|OWN - [A-Z]|PMC - PMC")

_SYNTAX = Syntax(
    re.compile(r"([A-Z][A-Z0-9][A-Z0-9 ]{2}|E?IS[SB]N )-(?: |$)(.*)"),
    once={"PMID", "PMC", "TI", "OWN"},
    joint=re.compile(r"PM(?:ID- ?|C - PMC)[0-9]+ *$"),
)
_OWN_TAG = re.compile(r"^(?:PMID- ?\d|PMC - PMC|OWN - |FAU - )", re.MULTILINE)
_RIS_TAG = re.compile(r"^TY  -", re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return (
        Evidence.TAGS if _OWN_TAG.search(source.head) and not _RIS_TAG.search(source.head) else Evidence.NONE
    )


def records(source: Source) -> Iterator[Record]:
    return map(_record, entries(source, _SYNTAX))


def _record(entry: Entry) -> Record:
    pmid = entry.take("PMID")
    if entry.first("BTI"):
        entry.tags["type"] = [CHAPTER if entry.first("TI") else BOOK]
    fields = {
        "title": entry.take("TI", "BTI", "TT"),
        "abstract": "\n".join(map(one_line, entry.take_all("AB") or _other_abstracts(entry))),
        "journal": entry.take("JT", "TA", "BTI"),
        "doi": next((value for value in entry.all("LID", "AID") if value.endswith("[doi]")), "")
        or linked_doi(value for value in entry.all("LID", "AID") if not value.endswith("]")),
        "volume": entry.take("VI"),
        "issue": entry.take("IP"),
        "pages": entry.take("PG"),
        # A chapter's own date comes before its book's.
        "year": entry.first("CTDT", "DP", "DEP"),
    }
    authors = entry.take_all("FAU", "AU", "CN")
    keywords = entry.take_all("MH") + entry.take_all("OT")
    return make_record(
        entry.line,
        entry.rest(),
        source_id=pmid or entry.first("OID"),
        pmid=pmid,
        authors=authors,
        keywords=keywords,
        **fields,
    )


def _other_abstracts(entry: Entry) -> list[str]:
    return [text for text in entry.all("OAB") if "available from the publisher" not in text][:1]
