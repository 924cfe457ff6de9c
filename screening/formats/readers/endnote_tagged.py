"""EndNote's tagged format (.enw), which descends from Refer."""

import re
from collections.abc import Iterator

from ..fields import accession_pmid, bare_doi, labelled_pmid, linked_doi, make_record, noted_pmid
from ..record import Record
from ..source import Source
from ..syntax.tagged import Entry, Syntax, entries
from . import Evidence, Signature

NAME = "EndNote (tagged)"
SIGNATURE = Signature(r"%[0T] \S.*\n%[A-Z0-9] ")

_TAG_LINE = re.compile(r"(%[^\sa-z])(?: |$)(.*)")
_TYPE = r"0 [A-Z][A-Za-z ]{2,30}$"
# Prose has "a 5%T gel" and "(%A Max)".
_NO_PERCENTAGE = r"(?<![ (]%)(?<![ (.][0-9]%)(?<![ (.][0-9]{2}%)(?<!100%)"
_TAG = re.compile(r"^%([0ATD]) \S", re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return Evidence.TAGS if len(set(_TAG.findall(source.head))) > 1 else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    # Most exporters start a record with its type, and some with its title or an author.
    first = _TAG.findall(source.head)[0]
    start = f"{_TYPE}|{_NO_PERCENTAGE}{first} [A-Z]" if first in "AT" else _TYPE
    syntax = Syntax(_TAG_LINE, once={"%0", "%T", "%D"}, joint=re.compile(f"%(?:{start})"))
    return map(_record, entries(source, syntax))


def _record(entry: Entry) -> Record:
    fields = {
        "source_id": entry.first("%M", "%F"),
        "title": entry.take("%T", "%Q", "%!"),
        "abstract": "\n".join(entry.take_all("%X")),
        "journal": entry.take("%J", "%B"),
        "doi": bare_doi(entry.first("%R")) or linked_doi(entry.all("%U", "%1")),
        "pmid": accession_pmid(entry.first("%M"), entry.all("%W", "%~"))
        or labelled_pmid(entry.all("%M"))
        or noted_pmid(entry.all("%Z", "%1", "%2")),
        "volume": entry.take("%V"),
        "issue": entry.take("%N"),
        "pages": entry.take("%P"),
        "year": " ".join(entry.all("%D", "%8")),
    }
    authors, keywords = entry.take_lines("%A"), entry.take_lines("%K")
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
