"""EndNote's XML, which Mendeley, Zotero and Citavi write too."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..fields import accession_pmid, bare_doi, labelled_pmid, linked_doi, make_record, noted_pmid
from ..record import Problem, Record
from ..source import Source
from ..syntax.markup import elements, has_element, text_of
from ..syntax.tagged import Entry
from . import Evidence, Signature

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NAME = "EndNote XML"
SIGNATURE = Signature(r"<records>\s{0,40}<record[\s>]", starts_line=False)

_OWN_ELEMENT = re.compile(r"<(?:ref-type|titles|contributors|source-app)\b")
_GROUPS = {
    "titles",
    "periodical",
    "contributors",
    "authors",
    "keywords",
    "dates",
    "urls",
    "related-urls",
    "web-urls",
}


def recognise(source: Source) -> Evidence:
    found = has_element(source, ["record"]) and _OWN_ELEMENT.search(source.head)
    return Evidence.SIGNATURE if found else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    for found in elements(source, ["record"]):
        yield found if isinstance(found, Problem) else _record(_gather(Entry(found[0]), found[1]))


def _gather(entry: Entry, parent: "Element") -> Entry:
    for child in parent:
        if child.tag in _GROUPS:
            _gather(entry, child)
            continue
        if child.tag == "ref-type" and (name := child.get("name")):
            entry.tags["ref-type-name"] = [name]
        is_list = child.tag.endswith(("-authors", "-urls"))
        for text in filter(None, map(text_of, child if is_list else [child])):
            entry.tags.setdefault(child.tag, []).append(text.replace("\r", "\n"))
    return entry


def _record(entry: Entry) -> Record:
    accession, links = entry.first("accession-num"), entry.all("url")
    fields = {
        "source_id": entry.take("rec-number"),
        "title": entry.take("title", "translated-title", "short-title"),
        "abstract": entry.take("abstract"),
        "journal": entry.take("secondary-title", "full-title", "alt-title"),
        "doi": bare_doi(entry.first("electronic-resource-num")) or linked_doi(links),
        "pmid": accession_pmid(accession, entry.all("remote-database-provider", "remote-database-name"))
        or labelled_pmid([accession])
        or noted_pmid(entry.all("notes", "custom1", "custom2")),
        "volume": entry.take("volume"),
        "issue": entry.take("number", "issue"),
        "pages": entry.take("pages"),
        "year": " ".join(entry.all("year", "pub-dates")),
    }
    authors, keywords = entry.take_all("author"), entry.take_lines("keyword")
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
