"""Clean values for a record's fields, whichever format they came from."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from . import limits
from .record import Record

_DOI = re.compile(r"(?<!\d)10\.\d{3,9}(?:\.\d+)*(?:/|%2[Ff])\S+")
_DOI_LINK = re.compile(r"(?:https?://)?(?:[\w.-]+\.)?doi[.-]org\b", re.IGNORECASE)
_PMID = re.compile(
    r"(?:(?:pmid|pubmed|medline)(?: id)?[\s:]*|\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/)?"
    r"0*([1-9][0-9]{0,8})(?:[.,]0+)?(?:$|[;/\s\[]|,\D)",
    re.IGNORECASE,
)
_GROUPED_DIGITS = re.compile(r"[0-9]{1,3}(?:[,.'’\s][0-9]{3})+")
_YEAR = re.compile(r"(?<![0-9])(1[5-9][0-9]{2}|20[0-9]{2})(?:[01][0-9][0-3][0-9])?(?![0-9])")
_NO_ABSTRACT = re.compile(r"\[?(?:no abstract(?: is)?(?: available)?|abstract not available)\.?\]?", re.I)


def one_line(text: str) -> str:
    return " ".join(text.split())


def paragraphs(text: str) -> str:
    return "\n".join(filter(None, map(one_line, text.split("\n"))))


def bare_doi(text: str) -> str:
    """The first DOI in the text, without a link's prefix or a sentence's punctuation."""
    found = _DOI.search(text)
    if not found or len(found[0]) > 3 * limits.MAX_DOI_CHARACTERS:
        return ""
    doi = found[0]
    if "%" in doi:
        doi = unquote(doi).split()[0].replace("\0", "")
    doi = re.split(r"[;,|](?=10\.\d{4,}/|https?:)", doi)[0]
    while doi[-1] in ".,;/\"'" or _is_unopened_bracket(doi):
        doi = doi[:-1]
    return doi if "/" in doi and len(doi) <= limits.MAX_DOI_CHARACTERS else ""


def _is_unopened_bracket(doi: str) -> bool:
    opening = {")": "(", "]": "[", "}": "{", ">": "<"}.get(doi[-1])
    return opening is not None and doi.count(doi[-1]) > doi.count(opening)


def linked_doi(links: Iterable[str]) -> str:
    """The DOI of the first value that is one, or is a link to doi.org. One in other text may be cited."""
    for link in links:
        if (link.startswith("10.") or _DOI_LINK.match(link)) and (doi := bare_doi(link)):
            return doi
    return ""


def bare_pmid(text: str) -> str:
    text = text.strip()
    if _GROUPED_DIGITS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    found = _PMID.match(text)
    return found[1] if found else ""


def year_in(text: str) -> int | None:
    if _GROUPED_DIGITS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    found = _YEAR.search(text)
    return int(found[1]) if found else None


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and last != first and "-" not in first else first or last


def items(values: Iterable[str]) -> list[str]:
    """No author or keyword holds a semicolon, so that a table's cell can list them."""
    return [item for value in values for part in value.split(";") if (item := one_line(part))]


def make_record(
    line: int,
    original: dict[str, str],
    *,
    source_id: str = "",
    title: str = "",
    abstract: str = "",
    journal: str = "",
    doi: str = "",
    pmid: str = "",
    volume: str = "",
    issue: str = "",
    pages: str = "",
    year: str = "",
    authors: Iterable[str] = (),
    keywords: Iterable[str] = (),
) -> Record:
    """Every reader builds its records here, so a citation is the same in whichever format it arrives."""
    abstract = paragraphs(abstract)
    return Record(
        source_id=one_line(source_id),
        title=one_line(title),
        abstract="" if _NO_ABSTRACT.fullmatch(abstract) else abstract,
        journal=one_line(journal),
        doi=bare_doi(doi),
        pmid=bare_pmid(pmid),
        volume=one_line(volume),
        issue=one_line(issue),
        pages=one_line(pages),
        year=year_in(year),
        authors=items(authors),
        keywords=list(dict.fromkeys(items(keywords))),
        line=line,
        original=original,
    )
