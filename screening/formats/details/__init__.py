"""What kind of record a citation is: its publication types, language, ISSN, link and registrations.

They are read from the tags and columns that the record kept, so a stored citation can be read again. Those
may hold anyone's work under any name, so a value counts only if it has its field's shape.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from ..record import Record
from ..tables.columns import simplified
from . import publication_types
from .languages import language_code
from .publication_types import BOOK, CHAPTER
from .registrations import registered_in

DETAILS = ("publication_types", "language", "issn", "url", "registrations", "retracted")
MAX_URL_CHARACTERS = 2000

# The tags and columns that can hold each thing, best first.
_PLACES = {
    "types": "publication_types|PT|DT|Publication Type|Publication Types|Document Type|doctype",
    # These hold other things too.
    "known types": "TY|RT|%0|%9|M3|type|Item Type|Reference Type|ref-type-name|work-type|Type of Work|pubtype"
    "|genre|Content Type|DataType|SrcDatabase|Study Type|Document Identifier",
    "language": "language|LA|LG|%G|Article Language|Language of Original Document|Languages|langid",
    "issn": "issn|SN|IS|%@|isbn|ISSN/ISBN|ISBN/ISSN|Print ISSN|ISSNs|eISSN|EI|ISSN Electronic|ISSN Print",
    "url": "url|UR|%U|Link|Links|Study URL|Article URL|web_address|US|LK|UL|Embase Link|Full Text Link|L2",
    "registrations": "registrations|SI|CN|AN|SD|C1|C2|C3|C4|C5|C6|C7|C8|TrialID|Secondary_ID|NCT Number"
    "|Other IDs|Clinical Trial Numbers|Clinical Trial Number|Trial Registration|Secondary Source ID|XR",
    "book dates": "CTDT",  # only a chapter in MEDLINE has one
    "retracted": "retracted|is_retracted",
    "retraction notices": "RIN|Retraction in",
    "notes": "N1|notes|%Z",
    "provider": "DP|%W|remote-database-provider",
}
_PLACE_OF: dict[str, tuple[str, int]] = {
    name if name.startswith("%") else simplified(name): (place, rank)
    for place, names in _PLACES.items()
    for rank, name in enumerate(names.split("|"))
}
_OWN_NOTE = "Winnow ["  # in Winnow's own RIS, the first M3 holds nothing but types
_ISSN = re.compile(r"(?<![0-9-])([0-9]{4})-?([0-9]{3}[0-9Xx])(?![0-9-])")
_URL = re.compile(r"https?://[^\s<>\"]+")
_PUBMED_NOTE = re.compile(r"^(?:\[Article in (.{1,80})\]|(RETRACTED ARTICLE|Retraction in)$)", re.MULTILINE)
_RETRACTED_TITLE = re.compile(
    r"^\W*retracted(?: article)?\s*[:\])]|[(\[]retracted(?: article)?(?:[\])]|[.,:;] )", re.IGNORECASE
)


def details_of(record: Record) -> dict[str, Any]:
    """By the names in `DETAILS`."""
    found = _by_place(record.original)
    # EndNote keeps PubMed's publication types and registrations among a record's notes.
    pubmed_notes = found["notes"] if "NLM" in found["provider"] else []
    asides = [aside for notes in found["notes"] for aside in _PUBMED_NOTE.findall(notes)]
    if any(_OWN_NOTE in notes for notes in found["notes"]):
        found["types"] += record.original.get("M3", "").split("\n")[:1]
    types = publication_types.named(found["types"], found["known types"] + pubmed_notes)
    if not {BOOK, CHAPTER} & {*types} and found["book dates"]:
        types.append(CHAPTER)
    links = (link for text in found["url"] for link in _URL.findall(text))
    url = next((link.rstrip(",;") for link in links if len(link) <= MAX_URL_CHARACTERS), "")
    texts = [record.source_id, record.title, record.abstract, record.journal, *record.keywords, url]
    languages = [*found["language"], *(language for language, _ in asides)]
    return {
        "publication_types": types,
        "language": next(filter(None, map(language_code, languages)), ""),
        "issn": next(filter(None, map(_issn, found["issn"])), ""),
        "url": url,
        "registrations": sorted(registered_in([*texts, *found["registrations"], *pubmed_notes])),
        "retracted": any(text.lower() in ("true", "yes", "1") for text in found["retracted"])
        or bool(found["retraction notices"])
        or any(marked for _, marked in asides)
        or _is_marked_retracted(record, types),
    }


def add_details(record: Record) -> None:
    for name, value in details_of(record).items():
        setattr(record, name, value)


def joined_details(records: Sequence[Any]) -> dict[str, Any]:
    """Of the copies of one publication. Where only one value fits, the earliest record's wins."""
    first = {
        name: next(filter(None, (getattr(record, name) for record in records)), "")
        for name in ("language", "issn", "url")
    }
    types = dict.fromkeys(name for record in records for name in record.publication_types)
    return first | {
        "publication_types": list(types)[: publication_types.MAX_TYPES],
        "registrations": sorted({number for record in records for number in record.registrations}),
        "retracted": any(record.retracted for record in records),
    }


def _by_place(original: Mapping[str, str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for (place, _), text in sorted((at, text) for tag, text in original.items() if (at := _place(tag))):
        if text := text.strip():
            found[place].append(text)
    return found


@lru_cache(maxsize=4096)
def _place(tag: str) -> tuple[str, int] | None:
    return _PLACE_OF.get(tag if tag.startswith("%") else simplified(tag[:100]))


def _issn(text: str) -> str:
    for first, last in _ISSN.findall(text[:200]):
        digits = [10 if digit in "Xx" else int(digit) for digit in first + last]
        if sum(digit * (8 - place) for place, digit in enumerate(digits)) % 11 == 0:
            return f"{first}-{last.upper()}"
    return ""


def _is_marked_retracted(record: Record, types: list[str]) -> bool:
    if publication_types.RETRACTED in types:
        return True
    # A notice often has the title and the subject headings of the article that it retracts.
    return publication_types.RETRACTION_NOTICE not in types and (
        bool("retracted" in record.title.lower() and _RETRACTED_TITLE.search(record.title[:1000]))
        or "retracted article" in map(str.lower, record.keywords)
    )
