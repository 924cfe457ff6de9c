"""Clean values for a record's fields, whichever format they came from."""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

from . import limits
from .record import Record
from .syntax.names import bare_names

_DOI = re.compile(r"(?<![0-9])10\.[0-9]{3,9}(?:/|%2[Ff])\S+")
_DOI_LINK = re.compile(r"(?:https?://)?(?:[\w.-]+\.)?doi[.-]org\b", re.IGNORECASE)
_PMID = re.compile(
    r"(?:(?:pmid|pubmed|medline)(?: id)?[\s:]*|\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/)?"
    r"0*([1-9][0-9]{0,8})(?:[.,]0+)?(?:$|[;/\s\[]|,\D)",
    re.IGNORECASE,
)
_GROUPED_DIGITS = re.compile(r"[0-9]{1,3}(?:[,.'’\s][0-9]{3})+")
_SCIENTIFIC = re.compile(r"([1-9])[.,]([0-9]+)[Ee]\+?([0-9]{1,2})")
_YEAR = re.compile(r"(?<![0-9])(1[5-9][0-9]{2}|20[0-9]{2})(?:[01][0-9][0-3][0-9])?(?![0-9])")
_NO_ABSTRACT = re.compile(r"\[?(?:no abstract(?: is)?(?: available)?|abstract not available)\.?\]?", re.I)
# What R, pandas and databases write in place of nothing.
_PLACEHOLDERS = {"NA", "N/A", "n/a", "#N/A", "nan", "NaN", "NULL", "null", "None"}
_PUBMED_DATABASE = re.compile(r"\b(?:NLM|PubMed(?! Central)|MEDLINE|cmedm|mdc|mnh)\b|^MED$", re.IGNORECASE)
_PMID_NOTE = re.compile(r"(?:PMID|PubMed(?: ID)?):? ?([0-9]+)\.?|([0-9]+) ?\[PMID\]", re.IGNORECASE)
_OVID_MEDLINE_LINK = re.compile(r"ovidweb\.cgi\S*[?&]D=(?:med|mes[xz]|prem|pmnm|ppez)\S*&AN=([0-9]{1,8})\b")


def one_line(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    # Most text is tidy already, and checking costs less than splitting.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def paragraphs(text: str) -> str:
    if "\n" not in text:
        return one_line(text)
    lines = list(filter(None, map(one_line, text.split("\n"))))
    return (" " if _is_wrapped(lines) else "\n").join(lines)


def _is_wrapped(lines: list[str]) -> bool:
    """Short lines that mostly end in mid-sentence were broken to fit a margin."""
    full = lines[:-1]
    unfinished = sum(len(line) > 40 and line[-1] not in ".?!:。" for line in full)
    return len(full) > 1 and max(map(len, lines)) <= 100 and unfinished > len(full) / 2


def _filled(text: str) -> str:
    text = one_line(text)
    return "" if text in _PLACEHOLDERS else text


def bare_doi(text: str) -> str:
    """The first DOI in the text, without a link's prefix or a sentence's punctuation."""
    found = _DOI.search(text)
    if not found or len(found[0]) > 3 * limits.MAX_DOI_CHARACTERS:
        return ""
    doi = found[0]
    if "%" in doi:
        # Only printable ASCII is unescaped, and no percent sign, so that reading it again changes nothing.
        doi = re.sub(r"%(?:2[2-46-9A-Fa-f]|[35][B-Eb-e]|3[Aa])", lambda escape: unquote(escape[0]), doi)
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
        if (link.lower().startswith(("10.", "doi:")) or _DOI_LINK.match(link)) and (doi := bare_doi(link)):
            return doi
    return ""


def _plain_number(text: str) -> str:
    """A whole number as spreadsheets show it, in plain digits. Other text stays."""
    text = unicodedata.normalize("NFKC", text).strip().strip("'\"=")
    if _GROUPED_DIGITS.fullmatch(text):
        return re.sub(r"\D", "", text)
    # With fewer digits than its exponent needs, the number has been rounded.
    if (found := _SCIENTIFIC.fullmatch(text)) and len(found[2]) == int(found[3]):
        return found[1] + found[2]
    return text


def bare_pmid(text: str) -> str:
    found = _PMID.match(_plain_number(text))
    return found[1] if found else ""


def accession_pmid(accession: str, databases: Iterable[str]) -> str:
    """An accession number is a PMID only in records from PubMed or MEDLINE."""
    origin = " ".join(databases)
    from_pubmed = _PUBMED_DATABASE.search(origin) and "embase" not in origin.lower()
    found = re.fullmatch(r"(?:NLM)?([0-9]{1,8})\.?", accession.strip())
    return found[1] if found and from_pubmed else ""


def labelled_pmid(texts: Iterable[str]) -> str:
    """A PMID that says what it is, as in "PUBMED 123, EMBASE 456". Not for text that cites papers."""
    found = re.search(r"\b(?:PUBMED|PMID|MEDLINE)[: ]+([0-9]+)", "\n".join(texts))
    return found[1] if found else ""


def noted_pmid(notes: Iterable[str]) -> str:
    """From a note that holds nothing but a labelled PMID. A longer note may cite another paper."""
    found = next(filter(None, (_PMID_NOTE.fullmatch(note.strip()) for note in notes)), None)
    return found[1] or found[2] if found else ""


def ovid_link_pmid(links: Iterable[str]) -> str:
    """Ovid's link to a record names its database. In MEDLINE, the accession number is the PMID."""
    found = _OVID_MEDLINE_LINK.search("\n".join(links))
    return found[1] if found else ""


def year_in(text: str) -> int | None:
    found = _YEAR.search(_plain_number(text))
    return int(found[1]) if found else None


def page_range(first: str, last: str) -> str:
    first, last = first and _filled(first), last and _filled(last)
    return f"{first}-{last}" if first and last and last != first and "-" not in first else first or last


def items(values: Iterable[str]) -> list[str]:
    """No author or keyword holds a semicolon, so that a table's cell can list them."""
    if not (text := ";".join(values)):
        return []
    parts = map(str.strip, one_line(text).split(";"))
    return [item for item in parts if item and item not in _PLACEHOLDERS]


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
    # Many fields are empty, and skipping them saves much time.
    return Record(
        source_id=one_line(source_id),
        title=one_line(title),
        abstract="" if abstract in _PLACEHOLDERS or _NO_ABSTRACT.fullmatch(abstract) else abstract,
        journal=journal and _filled(journal),
        doi=doi and bare_doi(doi),
        pmid=pmid and bare_pmid(pmid),
        volume=volume and _filled(volume),
        issue=issue and _filled(issue),
        pages=pages and _filled(pages),
        year=year_in(year) if year else None,
        authors=bare_names(items(authors)),
        keywords=list(dict.fromkeys(items(keywords))),
        line=line,
        original=original,
    )
