"""EndNote's tagged format (.enw), which descends from Refer."""

import re
from collections.abc import Iterator

from ..fields import accession_pmid, bare_doi, labelled_pmid, linked_doi, make_record
from ..record import Record
from ..source import Source
from ..tagged import Entry, Syntax, entries
from . import Evidence

NAME = "EndNote (tagged)"

_SYNTAX = Syntax(re.compile(r"(%[^\sa-z])(?: |$)(.*)"), once={"%0", "%T", "%D"})
_TAG = re.compile(r"^%([0ATD]) \S", re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return Evidence.TAGS if len(set(_TAG.findall(source.head))) > 1 else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    return map(_record, entries(source, _SYNTAX))


def _record(entry: Entry) -> Record:
    fields = {
        "source_id": entry.first("%M", "%F"),
        "title": entry.take("%T", "%Q", "%!"),
        "abstract": "\n".join(entry.take_all("%X")),
        "journal": entry.take("%J", "%B"),
        "doi": bare_doi(entry.first("%R")) or linked_doi(entry.all("%U", "%1")),
        "pmid": accession_pmid(entry.first("%M"), entry.all("%W", "%~")) or labelled_pmid(entry.all("%M")),
        "volume": entry.take("%V"),
        "issue": entry.take("%N"),
        "pages": entry.take("%P"),
        "year": " ".join(entry.all("%D", "%8")),
    }
    authors, keywords = entry.take_lines("%A"), entry.take_lines("%K")
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
