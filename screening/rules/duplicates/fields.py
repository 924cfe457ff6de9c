"""A record's fields in a form that can be compared.

Each comparison answers True (they agree), False (they differ) or None (one is missing, or it is unclear).
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from rapidfuzz import fuzz

from .content import Content, WholeRecord
from .text import STOP_WORDS, words
from .titles import Title

_NUMBER = re.compile(r"\d{1,18}")
# "S12-S15", "416-24" or "e24083"; not "Suppl-4", or the "12-Jan" that a spreadsheet makes of "1-12".
_PAGES = re.compile(
    r"(?:pp?\.? ?)?[a-z]{0,3}(\d{1,18})(?!\d|-[a-z]{3})(?:\s*[-‐-―]+\s*[a-z]{0,3}(\d{1,18}))?"
)
_LAST_PAGE_ONLY = re.compile(r"[a-z]+-(\d{1,18})")  # Ovid can turn "314-20" into "t-20".
_DOI = re.compile(r"10\.\d+/\S+")
_AUTHOR_SEPARATOR = re.compile(r" and |;")
_INITIALS = re.compile(r"\b[A-Z]{1,3}\b")
_NOT_NAMES = frozenset(words("anonymous anon no authors listed unknown et al jr de del der van von la le"))
_JOURNAL_ASIDE = re.compile(r"\bconference:.*|\(.*?\)|\[.*?\]| = .*", re.IGNORECASE)
_SUPPLEMENT_PAGE = re.compile(r"[SA]\d|\d+[SA]\b")
_MEETING = re.compile(r"suppl|conference:|abstract|meeting|congress", re.IGNORECASE)


class Citable(WholeRecord, Protocol):
    """The bibliographic attributes of a record that was read from a file, or of a stored citation."""

    @property
    def authors(self) -> Sequence[str]: ...
    @property
    def year(self) -> int | None: ...
    @property
    def volume(self) -> str: ...
    @property
    def issue(self) -> str: ...
    @property
    def doi(self) -> str: ...
    @property
    def pmid(self) -> str: ...


class Fields:
    __slots__ = (
        "author",
        "content",
        "doi",
        "issue",
        "last_page",
        "page",
        "pmid",
        "record",
        "title",
        "volume",
        "year",
    )

    content: Content  # Set only for records that may match another, since it is costly.

    def __init__(self, record: Citable) -> None:
        self.record = record
        self.title = Title(record.title)
        doi = _DOI.search(record.doi.lower())
        self.doi = doi[0].rstrip(".,;") if doi else None
        self.pmid = _number(record.pmid)
        self.year = record.year
        self.volume = _number(record.volume)
        self.issue = _number(record.issue)
        self.page, self.last_page = _page_range(record.pages)
        self.author = _names(_AUTHOR_SEPARATOR.split(record.authors[0], 1)[0]) if record.authors else ()

    @property
    def length(self) -> int:
        """In pages; 0 when unknown."""
        return self.last_page - self.page + 1 if self.page and self.last_page else 0

    @property
    def spans_pages(self) -> bool:
        """Whether it is too long to share its first page with a like record, as meeting abstracts do."""
        return 3 <= self.length <= 80  # A longer range is a whole meeting's.

    @property
    def from_meeting(self) -> bool:
        record = self.record
        place = f"{record.journal} {record.volume} {record.issue} {record.pages}"
        return bool(_MEETING.search(place) or _SUPPLEMENT_PAGE.match(record.pages))

    @property
    def author_count(self) -> int:
        return sum(len(_AUTHOR_SEPARATOR.split(author)) for author in self.record.authors)


def _number(text: str) -> int | None:
    found = text and _NUMBER.search(text)
    return int(found[0]) or None if found else None


def _page_range(pages: str) -> tuple[int | None, int | None]:
    pages = pages.strip().lower()
    found = _PAGES.match(pages)
    if not found:
        damaged = _LAST_PAGE_ONLY.fullmatch(pages)
        return None, int(damaged[1]) if damaged else None
    first, last = found.groups()
    if last and len(last) < len(first):
        last = first[: -len(last)] + last
    return int(first) or None, int(last) if last else None


@lru_cache(maxsize=2**14)
def _names(author: str) -> tuple[str, ...]:
    """An author's names without initials. Databases disagree on which of them is the surname."""
    names = words(_INITIALS.sub("", author)) or words(author)
    return tuple(name for name in names if len(name.encode()) > 1 and name not in _NOT_NAMES)


def agree(a: object, b: object) -> bool | None:
    return None if a is None or b is None else a == b


def pages_agree(a: Fields, b: Fields) -> bool | None:
    if (a.page is None) != (b.page is None) and a.last_page and b.last_page:
        whole, damaged = (a, b) if a.page else (b, a)
        return str(whole.last_page).endswith(str(damaged.last_page)) or None
    return agree(a.page, b.page)


def first_authors_agree(a: Fields, b: Fields) -> bool | None:
    if not a.author or not b.author:
        return None
    if a.author[0] in b.author or b.author[0] in a.author:
        return True
    return fuzz.ratio(a.author[0], b.author[0]) >= 85 or "".join(a.author) == "".join(b.author)


@lru_cache(maxsize=4096)
def journals_agree(a: str, b: str) -> bool | None:
    """Abbreviations agree. "Lancet" and "Lancet Oncology" are unclear, since subtitles come and go."""
    short, long = sorted((_journal_words(a), _journal_words(b)), key=len)
    if not short:
        return None
    if short == ["".join(word[0] for word in long)]:
        return True
    unmatched = iter(long)
    if not all(any(_abbreviates(word, other) for other in unmatched) for word in short):
        return False
    return len(short) == len(long) or None


def _journal_words(journal: str) -> list[str]:
    return [word for word in words(_JOURNAL_ASIDE.sub(" ", journal)) if word not in STOP_WORDS]


def _abbreviates(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    return long.startswith(short) or (len(short) >= 4 and long.startswith(short[:-1]))  # "Natl"
