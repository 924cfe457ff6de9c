"""Breaking a structured abstract at its headings, which most exports run into one paragraph."""

import re
from typing import NamedTuple

_TOPICS = (
    "aim analysis approach background conclusion context criteria design diagnosis discussion endpoint "
    "extraction finding funding goal hypotheses hypothesis implication importance interpretation "
    "intervention introduction limitation material measure measurement method methodology objective outcome "
    "participant patient population presentation purpose rationale recommendation registration relevance "
    "result sample selection setting significance source strategy subject summary synthesis"
)
_QUALIFIERS = (
    "and author basic case clinical collection data eligibility experimental for key main major of practice "
    "primary principal report research review reviewer search secondary studies study the trial"
)
_IS_TOPIC = frozenset(_TOPICS.split())
_IS_KNOWN = _IS_TOPIC | frozenset(_QUALIFIERS.split())

_WORD = r"[A-Za-z][A-Za-z'’]*(?:\([Ss]\))?"
_CAPITALS = r"[A-Z]{2,}(?:\(S\))?"
_BARE = rf"{_CAPITALS}(?: {_CAPITALS}){{0,4}}(?=\s+(?:[A-Z][a-z]|A [a-z]|\d))"
_PHRASE = rf"(?=[A-Z]){_WORD}(?:(?:,? | ?[/&-] ?){_WORD}){{0,6}}"
_PUNCTUATION = r"(?: ?:|(?:\. | ?--| ?[–—]| - )(?=\s*[A-Z\d]))"
# It only looks ahead, so that a candidate which is turned down cannot hide the next one.
_CANDIDATE = re.compile(
    rf"(?:^|(?<=[.?!)%]))(?=([ \t]{{0,9}}(?:{_BARE}|{_PHRASE}{_PUNCTUATION})))", re.MULTILINE
)
# Some exports drop the headings, and join the sections with a semicolon after the full stop.
_JOINT = re.compile(r"(?<=\.)(?<! al\.)(?<!Inc\.|Ltd\.)(?<!\.[A-Za-z]\.); (?=[A-Z\d])")


class Section(NamedTuple):
    heading: str  # as written, with its punctuation; empty where there is none
    text: str


def sections(abstract: str) -> list[Section]:
    """Every word of the abstract, in order. One with no headings is a single section."""
    return [section for part in _JOINT.split(abstract) for section in _at_headings(part)]


def _at_headings(abstract: str) -> list[Section]:
    found, heading, position = [], "", 0
    for candidate in _CANDIDATE.finditer(abstract):
        if candidate.start() >= position and _is_heading(candidate[1]):
            found.append(Section(heading, abstract[position : candidate.start()].strip()))
            heading, position = candidate[1].strip(), candidate.end(1)
    found.append(Section(heading, abstract[position:].strip()))
    return [section for section in found if any(section)]


def _is_heading(phrase: str) -> bool:
    """Capitals and a colon are not enough, or "COPD:" and "CI:" would pass."""
    has_colon = phrase.endswith(":")
    words = re.findall(r"[a-z]{2,}", phrase.lower())
    stems = [word if word in _IS_KNOWN else word.removesuffix("s") for word in words]
    if _IS_TOPIC.isdisjoint(stems) and not (has_colon and _IS_KNOWN.issuperset(stems) and len(stems) > 1):
        return False
    return _IS_KNOWN.issuperset(stems) or (has_colon and phrase.isupper())
