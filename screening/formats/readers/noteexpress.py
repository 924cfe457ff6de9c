"""NoteExpress's text (.net), which Wanfang, CNKI, VIP and SinoMed write: "{Title}: …"."""

import re
from collections.abc import Iterator

from ..fields import accession_pmid, linked_doi, make_record
from ..record import Record
from ..source import Source
from ..syntax.chinese import listed
from ..syntax.tagged import Entry, Syntax, entries
from . import Evidence, Signature

NAME = "NoteExpress"
SIGNATURE = Signature(r"\{Reference Type\} ?[:：]")

_SYNTAX = Syntax(
    re.compile(r"\{([A-Z][A-Za-z /]{1,40})\} ?[:：](.*)"),
    once={"Reference Type", "Title"},
    joint=re.compile(SIGNATURE.pattern),
)
_START = re.compile(r"^\{(?:Reference Type|Title)\} ?[:：]", re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return Evidence.SIGNATURE if _START.search(source.head) else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    return map(_record, entries(source, _SYNTAX))


def _record(entry: Entry) -> Record:
    accession = entry.take("Accession Number")
    fields = {
        "source_id": accession,
        "title": entry.take("Title", "Translated Title"),
        "abstract": "\n".join(entry.take_all("Abstract")),
        "journal": entry.take("Journal", "Secondary Title", "Tertiary Title"),
        "doi": entry.take("DOI") or linked_doi(entry.all("URL")),
        "pmid": accession_pmid(accession, entry.all("Database Provider", "Name of Database")),
        "volume": entry.take("Volume"),
        "issue": entry.take("Issue"),
        "pages": entry.take("Pages"),
        "year": " ".join(entry.all("Year", "Date")),
    }
    authors = listed(entry.take_lines("Author", "Authors"))
    keywords = listed(entry.take_lines("Keywords"))
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
