"""What a record says of its study: the abstract, and the numbers under which it was registered.

As in `fields`, a comparison answers True, False or None.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from rapidfuzz import fuzz

from screening.formats.details.registrations import REGISTRATION, registered_in

from .text import numbers, words

_MAX_ABSTRACT_COMPARED = 4000  # characters
_MIN_LETTERS_TO_DIFFER = 40
_MIN_LETTERS_TO_AGREE = 100
_YEAR = re.compile(r"(?:19|20)\d\d")


WHOLE_RECORD = ("source_id", "title", "abstract", "journal", "pages", "keywords", "registrations", "original")


class WholeRecord(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def abstract(self) -> str: ...
    @property
    def source_id(self) -> str: ...
    @property
    def journal(self) -> str: ...
    @property
    def pages(self) -> str: ...
    @property
    def keywords(self) -> Sequence[str]: ...
    @property
    def registrations(self) -> Sequence[str]: ...
    @property
    def original(self) -> Mapping[str, str]: ...


class Registrations(NamedTuple):
    mentioned: frozenset[str]
    # Those that fill a field alone, as an id or a link. Twin trials may each mention the other.
    own: frozenset[str]

    def differ(self, other: "Registrations") -> bool:
        return _each_has_more(self.mentioned, other.mentioned) or _each_has_more(self.own, other.own)

    def first_not_in(self, other: "Registrations") -> str:
        return min(self.own - other.own or self.mentioned - other.mentioned)


_UNREGISTERED = Registrations(frozenset(), frozenset())


def registrations(record: WholeRecord) -> Registrations:
    texts = [record.source_id, record.title, record.abstract, record.journal, record.pages]
    texts += [*record.keywords, *record.registrations, *record.original.values()]
    if not (mentioned := registered_in(texts)):
        return _UNREGISTERED
    alone = [text for text in texts if " " not in text or REGISTRATION.fullmatch(text)]
    own = registered_in([record.source_id]) or registered_in(alone)
    return Registrations(mentioned, own)


class Content:
    def __init__(self, record: WholeRecord) -> None:
        self.abstract = record.abstract[:_MAX_ABSTRACT_COMPARED]
        self.registrations = registrations(record)


def abstracts_agree(a: str, b: str) -> bool | None:
    if not a or not b:
        return None
    if a == b:
        return len(a) - a.count(" ") >= _MIN_LETTERS_TO_AGREE or None
    texts = [" ".join(words(abstract)) for abstract in (a, b)]
    ours, theirs = texts[0].replace(" ", ""), texts[1].replace(" ", "")
    # Databases cut long abstracts short, and end them with their own copyright line.
    length = min(len(ours), len(theirs))
    if length < _MIN_LETTERS_TO_DIFFER:
        return None
    ratio = fuzz.ratio(ours[:length], theirs[:length])
    # Sister studies are often written from one text, with other figures.
    if ratio < 80 or (ratio < 100 and _each_has_more(_figures(texts[0]), _figures(texts[1]))):
        return False
    return (ratio >= 90 and length >= _MIN_LETTERS_TO_AGREE) or None


def _figures(text: str) -> frozenset[str]:
    """Without years, which copyright lines add."""
    return frozenset(number.lstrip("0") for number in numbers(text) if not _YEAR.fullmatch(number)) - {""}


def _each_has_more(a: frozenset[str], b: frozenset[str]) -> bool:
    """One database may give more than another, so a mere surplus is no difference."""
    return bool(a - b and b - a)
