"""How alike two titles are."""

import re
from enum import IntEnum

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, Levenshtein

from .text import STOP_WORDS, words

# What databases append to a title: "[Review] [57 refs]", "[German]", "(Structured abstract)".
_POINTER = re.compile(
    r"\[(?:published )?(?:erratum|retraction|republished|reprint) (?:appears )?in\b.*", re.I
)
_ANNOTATION = re.compile(
    r"\[(?:\d+ refs|[a-z]{5,12}|see comments?|in [a-z]+|(?:with|abstract) [^][]{1,40})\]"
    r"|\((?:(?:structured|provisional) abstract|brief record|review)\)",
    re.IGNORECASE,
)
_TRANSLATION = re.compile(r"(.{20,}?)\[([^][]{20,})\]\W*")
_CITED_PAGE = re.compile(r"\(vol\.? \d+, pg\.? ", re.IGNORECASE)  # How Web of Science marks an erratum.
_NOTICES = {
    **dict.fromkeys(["erratum", "errata", "correction", "corrections", "corrigendum", "addendum"], "erratum"),
    **dict.fromkeys(["retraction", "withdrawn"], "retraction"),
    **dict.fromkeys(["reply", "replies", "respond", "responds", "response", "rejoinder"], "reply"),
    **dict.fromkeys(["re", "comment", "comments", "commentary", "discussion"], "comment"),
}
_GENERIC_WORDS = STOP_WORDS.union(
    _NOTICES,
    words("""abstract abstracts annual announcement article author authors available book books chief
    conference congress contents correspondence editor editorial editors foreword guest highlights index
    international introduction issue journal letter letters meeting news no not note notes oral poster posters
    preface presentations proceedings remarks review reviews section session special this title unknown
    untitled"""),
)
_PART = re.compile(r"\d+|[ivx]+|[b-h]|part|protocol")


class Likeness(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1  # A title is missing.
    RENUMBERED = 2  # Similar, but perhaps another part of a series.
    SIMILAR = 3
    SHORTENED = 4  # One lacks the other's subtitle or heading.
    SAME = 5  # But for spelling.


class Title:
    __slots__ = ("_cites_page", "letters", "text", "versions")

    def __init__(self, title: str) -> None:
        own = _POINTER.sub("", title) if "[" in title else title
        if "[" in own or "(" in own:
            own = _ANNOTATION.sub(_unless_notice, own).strip(" .") or own
        parts = words(own)
        self.text = " ".join(parts)
        self.letters = "".join(parts)
        translated = _TRANSLATION.fullmatch(own) if own.endswith("]") else None
        self.versions = tuple("".join(words(part)) for part in translated.groups()) if translated else ()
        self._cites_page = "(" in own and bool(_CITED_PAGE.search(own))

    # Worked out when asked for, since most titles are never compared this closely.

    @property
    def notices(self) -> set[str]:
        found = {_NOTICES[word] for word in _NOTICES.keys() & self.text.split()}
        return found | {"erratum"} if self._cites_page else found

    @property
    def distinctive(self) -> bool:
        telling = [word for word in self.text.split() if word not in _GENERIC_WORDS]
        # Scripts written without spaces have few words, but several bytes a character.
        return len(telling) >= 4 or len("".join(telling).encode()) >= 30


def _unless_notice(annotation: re.Match[str]) -> str:
    """Keep "[Erratum]" and "[Reply]": they make the record another publication."""
    return annotation[0] if _NOTICES.get(annotation[0][1:-1].lower()) in ("erratum", "reply") else " "


def likeness(a: Title, b: Title) -> Likeness:
    if not a.letters or not b.letters:
        return Likeness.UNKNOWN
    if a.letters == b.letters or a.letters in b.versions or b.letters in a.versions:
        return Likeness.SAME
    ratio = fuzz.ratio(a.letters, b.letters, score_cutoff=80)
    if ratio >= 90 and _spelling_apart(a.text.split(), b.text.split()):
        return Likeness.SAME
    short, long = (a, b) if len(a.letters) < len(b.letters) else (b, a)
    shortened = len(short.letters) >= 15 and short.letters in long.letters
    if not shortened and not ratio:
        return Likeness.DIFFERENT
    if any(map(_PART.fullmatch, set(a.text.split()) ^ set(b.text.split()))):
        return Likeness.RENUMBERED
    return Likeness.SHORTENED if shortened else Likeness.SIMILAR


def _spelling_apart(a: list[str], b: list[str]) -> bool:
    """Whether the words differ as "haemolytic" does from "hemolytic", not as "II" does from "III"."""
    for change in Levenshtein.opcodes(a, b):
        ours, theirs = a[change.src_start : change.src_end], b[change.dest_start : change.dest_end]
        if "".join(ours) == "".join(theirs) or STOP_WORDS.issuperset(ours + theirs):
            continue
        if len(ours) != len(theirs) or not all(map(_one_slip_apart, ours, theirs)):
            return False
    return True


def _one_slip_apart(a: str, b: str) -> bool:
    # In a script without case one character is often a whole word. A first letter can negate: "atypical".
    alphabetic = a.isalpha() and b.isalpha() and a.islower()
    return alphabetic and min(len(a), len(b)) >= 5 and a[0] == b[0] and OSA.distance(a, b) <= 1
