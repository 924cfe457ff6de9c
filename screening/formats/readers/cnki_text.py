"""CNKI's E-Study text, and its custom export, whose labels are in English and Chinese: "Title-题名:"."""

import re
from collections.abc import Iterator

from ..fields import make_record
from ..record import Record
from ..source import Source
from ..syntax.chinese import listed
from ..syntax.tagged import Entry, Syntax, entries
from . import Evidence, Signature

NAME = "CNKI (E-Study)"
SIGNATURE = Signature(r"Title-[\u4e00-\u9fff]{2,6} ?[:：]")

# The Chinese half of a label differs between kinds of publication, so only the English half is the tag.
_SYNTAX = Syntax(
    re.compile(r"(DataType|DOI|[A-Z][A-Za-z]{1,20}(?=-))(?:-[\u4e00-\u9fffA-Z/]{1,12})? ?[:：](.*)"),
    once={"DataType", "SrcDatabase", "Title"},
    joint=re.compile(r"DataType: ?[0-9]+ *$|SrcDatabase-来源库"),
)
_TITLE = re.compile(f"^{SIGNATURE.pattern}", re.MULTILINE)
_DATA_TYPES = {"1": "Journal Article", "2": "Thesis", "3": "Conference Paper", "4": "Newspaper Article"}


def recognise(source: Source) -> Evidence:
    return Evidence.SIGNATURE if _TITLE.search(source.head) else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    return map(_record, entries(source, _SYNTAX))


def _record(entry: Entry) -> Record:
    if (kind := entry.first("DataType")) in _DATA_TYPES:
        entry.tags["DataType"] = [_DATA_TYPES[kind]]
    fields = {
        "title": entry.take("Title"),
        "abstract": "\n".join(entry.take_all("Summary")),
        "journal": entry.take("Source"),
        "doi": entry.take("DOI"),
        "volume": entry.take("Roll", "Volume"),
        "issue": entry.take("Period"),
        # In some exports, the count of pages holds their range.
        "pages": entry.take("Page") or (entry.take("PageCount") if "-" in entry.first("PageCount") else ""),
        "year": " ".join(entry.all("Year", "PubTime")),
    }
    authors, keywords = listed(entry.take_all("Author")), listed(entry.take_all("Keyword"))
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
