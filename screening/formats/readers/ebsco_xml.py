"""EBSCOhost's XML, as in its e-mailed exports of CINAHL and PsycINFO."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..details.publication_types import BOOK, CHAPTER, THESIS
from ..fields import accession_pmid, linked_doi, make_record, one_line, page_range
from ..record import Problem, Record
from ..source import Source
from ..syntax.markup import all_texts, elements, first_text, has_element
from . import Evidence, Signature

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NAME = "EBSCO XML"
SIGNATURE = Signature(r"<controlInfo>", starts_line=False)

_KEPT = {
    "doctype": ".//artinfo/doctype",
    "pubtype": ".//artinfo/pubtype",
    "language": ".//controlInfo/language",
    "issn": ".//jinfo/issn",
    "isbn": ".//bkinfo/isbn",
    "publisher": ".//pubinfo/pub",
    "affiliation": ".//artinfo/aug/affil",
    "url": ".//pLink/url",
    "link": "plink",
}


def recognise(source: Source) -> Evidence:
    return Evidence.SIGNATURE if has_element(source, ["controlInfo"]) else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    for found in elements(source, ["rec"]):
        yield found if isinstance(found, Problem) else _record(*found)


def _record(line: int, rec: "Element") -> Record:
    accession, database = (_attribute(rec, "header", name) for name in ("uiTerm", "longDbName"))
    original = {tag: "\n".join(values) for tag, path in _KEPT.items() if (values := all_texts(rec, path))}
    title, book = first_text(rec, ".//artinfo/tig/atl"), first_text(rec, ".//bkinfo/btl")
    journal = first_text(rec, ".//jinfo/jtl")
    if first_text(rec, ".//dissinfo/dissinst"):
        original["type"] = THESIS
    elif book and not journal:
        original["type"] = BOOK if title in ("", book) else CHAPTER
    return make_record(
        line,
        original | ({"database": database} if database else {}),
        source_id=accession,
        title=title or book,
        abstract="\n".join(map(one_line, dict.fromkeys(all_texts(rec, ".//artinfo/ab")))),
        journal=journal or (book if original.get("type") == CHAPTER else ""),
        doi=first_text(rec, ".//artinfo/ui[@type='doi']") or linked_doi(all_texts(rec, ".//artinfo/ui")),
        # CINAHL puts "NLM" before a PMID.
        pmid=first_text(rec, ".//artinfo/ui[@type='pmid']").removeprefix("NLM")
        or accession_pmid(accession, [database, _attribute(rec, "header", "shortDbName")]),
        volume=first_text(rec, ".//pubinfo/vid"),
        issue=first_text(rec, ".//pubinfo/iid"),
        pages=first_text(rec, ".//artinfo/pages") or _pages(rec),
        year=_attribute(rec, ".//pubinfo/dt", "year") or first_text(rec, ".//pubinfo/dt"),
        authors=all_texts(rec, ".//artinfo/aug/au") or all_texts(rec, ".//bkinfo/aug/au"),
        keywords=[text for tag in ("su", "subj", "keyword") for text in all_texts(rec, f".//artinfo//{tag}")],
    )


def _attribute(rec: "Element", path: str, name: str) -> str:
    element = rec.find(path)
    return "" if element is None else element.get(name, "")


def _pages(rec: "Element") -> str:
    """Most databases give the first page and a count, which is 1 where pages are not numbered."""
    first, last, count = (first_text(rec, f".//artinfo/{tag}")[:20] for tag in ("ppf", "ppl", "ppct"))
    if not last and first.isdecimal() and count.isdecimal() and int(first) and int(count):
        last = str(int(first) + int(count) - 1)
    return page_range(first, last)
