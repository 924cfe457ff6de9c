"""PubMed's XML, for articles and books."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..details.publication_types import BOOK, CHAPTER
from ..fields import make_record, one_line, page_range
from ..record import Problem, Record
from ..source import Source
from ..syntax.markup import all_texts, elements, first_text, has_element, text_of
from . import Evidence, Signature

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NAME = "PubMed XML"
SIGNATURE = Signature(r"<Pubmed(?:Book)?Article[\s>]", starts_line=False)

_RECORDS = ("PubmedArticle", "PubmedBookArticle")
_CITATIONS = ("MedlineCitation",)
_KEPT = {
    "PT": ".//PublicationType",
    "LA": ".//Language",
    "AD": ".//Affiliation",
    "IS": ".//Journal/ISSN",
    "TA": ".//MedlineTA",
    "TT": ".//VernacularTitle",
    "RN": ".//NameOfSubstance",
    "PB": ".//PublisherName",
    "OAB": ".//OtherAbstract/AbstractText",
    "SI": ".//DataBank/AccessionNumberList/AccessionNumber",
    "RIN": ".//CommentsCorrections[@RefType='RetractionIn']/RefSource",
    "PMC": "*/ArticleIdList/ArticleId[@IdType='pmc']",
}


def recognise(source: Source) -> Evidence:
    found = has_element(source, ("PubmedArticleSet", *_RECORDS, *_CITATIONS))
    return Evidence.SIGNATURE if found else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    for found in elements(source, _RECORDS if has_element(source, _RECORDS) else _CITATIONS):
        yield found if isinstance(found, Problem) else _record(*found)


def _record(line: int, root: "Element") -> Record:
    _remove_invalid(root)
    citation = next(root.iter("MedlineCitation", "BookDocument"), root)
    work = next(citation.iterchildren("Article"), citation)
    pmid = first_text(citation, "PMID")
    original = {tag: "\n".join(values) for tag, path in _KEPT.items() if (values := all_texts(root, path))}
    if citation.tag == "BookDocument":
        original["type"] = CHAPTER if first_text(work, "ArticleTitle") else BOOK
    return make_record(
        line,
        original,
        source_id=pmid,
        pmid=pmid,
        title=first_text(work, "ArticleTitle", "Book/BookTitle", "VernacularTitle"),
        abstract=_abstract(work, "Abstract") or _abstract(citation, "OtherAbstract[1]"),
        journal=first_text(work, "Journal/Title", "Journal/ISOAbbreviation", "Book/BookTitle"),
        # Cited papers have ids too, deeper down.
        doi=first_text(root, "*/ArticleIdList/ArticleId[@IdType='doi']")
        or first_text(work, "ELocationID[@EIdType='doi']"),
        volume=first_text(work, "Journal/JournalIssue/Volume"),
        issue=first_text(work, "Journal/JournalIssue/Issue"),
        pages=first_text(work, "Pagination/MedlinePgn")
        or page_range(first_text(work, "Pagination/StartPage"), first_text(work, "Pagination/EndPage")),
        year=first_text(
            work, "ContributionDate/Year", ".//PubDate/Year", ".//PubDate/MedlineDate", "ArticleDate/Year"
        ),
        authors=map(_author, work.findall("AuthorList/Author") or work.findall("Book/AuthorList/Author")),
        keywords=[
            *map(_heading, citation.findall("MeshHeadingList/MeshHeading")),
            *all_texts(citation, "KeywordList/Keyword"),
        ],
    )


def _remove_invalid(root: "Element") -> None:
    """PubMed keeps a DOI or an author that was published in error, and marks it."""
    for invalid in root.findall(".//*[@ValidYN='N']"):
        repeats = [other for other in root.findall("*/ArticleIdList/ArticleId") if other.text == invalid.text]
        for element in (invalid, *repeats):
            element.clear()


def _abstract(parent: "Element", path: str) -> str:
    parts = []
    for part in parent.findall(f"{path}/AbstractText"):
        label, text = part.get("Label", "UNLABELLED"), one_line(text_of(part))
        if text and not text.endswith("available from the publisher."):
            parts.append(text if label == "UNLABELLED" else f"{label}: {text}")
    return "\n".join(parts)


def _author(author: "Element") -> str:
    names = first_text(author, "LastName", "CollectiveName"), first_text(author, "ForeName", "Initials")
    return ", ".join(filter(None, names))


def _heading(heading: "Element") -> str:
    """As MEDLINE's tagged format writes it, so that both give the same keywords."""
    return "/".join(("*" if part.get("MajorTopicYN") == "Y" else "") + text_of(part) for part in heading)
