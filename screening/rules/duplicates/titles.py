"""How alike two titles are."""

import re
from enum import IntEnum
from itertools import accumulate

from rapidfuzz import fuzz

from .text import STOP_WORDS, in_one_spelling, numbers, without_markup, words

# What databases append to a title: "[Review] [57 refs]", "[German]", "(Structured abstract)".
_POINTER = re.compile(
    r"\[(?:published )?(?:erratum|retraction|republished|reprint) (?:appears )?in\b.*", re.I
)
_LANGUAGES = (
    "arabic|bulgarian|chinese|croatian|czech|danish|dutch|english|farsi|finnish|french|german|greek|hebrew"
    "|hungarian|icelandic|italian|japanese|korean|lithuanian|norwegian|persian|polish|portuguese|romanian"
    "|russian|serbian|slovak|slovene|slovenian|spanish|swedish|thai|turkish|ukrainian"
)
_TYPES = "article|comment|commentary|discussion|editorial|letter|miscellaneous|news|references|report|review"
_ANNOTATION = re.compile(
    rf"\[(?:\d+ refs|(?:in )?(?:{_LANGUAGES})|{_TYPES}|see comments?|abstract[^][]{{0,40}}"
    r"|with [^][]{0,30}(?:summary|abstract|discussion))\]"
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
_BREAK = re.compile(r"[:;?!()\[\]—：]|[.,](?!\d)|\s[-–]|[-–]\s|--")
# An "a" elsewhere may name something, as in "hepatitis A".
_OPTIONAL_WORD = re.compile(r"\b(?:the|and)\b|&|(?:^|(?<=[:.?!;–—-]))\s*an?\s", re.IGNORECASE)
_OR_EQUAL = re.compile(r"([<>])\s?(?:or ?|/)?=")
_SIGN = re.compile(
    r"[<>≤≥≠±↑↓♂♀]"
    r"|(?<![^\s(])[-.](?=\d)"  # "-80", ".5"
    r"|(?<=[A-Z0-9(])-(?=[/,)]|$| (?!(?i:and|or|to)\b))"  # "HER2-", "CD4(-)"
)
_ONE_FORM = str.maketrans("−–‐⁻⩽⩾≦≧＜＞", "----≤≥≤≥<>")
_ROMAN_ONES = re.compile(r"\bi+\b")  # Without its punctuation, "I/II" would be "III".


class Likeness(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1  # A title is missing.
    RENUMBERED = 2  # Similar, but with another number or sign, or another part of a series.
    SIMILAR = 3
    SHORTENED = 4  # One lacks the other's subtitle or heading.
    SAME = 5  # But for spelling.


class Title:
    __slots__ = ("_cites_page", "letters", "own", "text", "versions")

    def __init__(self, title: str) -> None:
        own = _POINTER.sub("", title) if "[" in title else title
        if "[" in own or "(" in own:
            own = _ANNOTATION.sub(" ", own).strip(" .") or own
        if "=" in own:
            own = _OR_EQUAL.sub(lambda found: "≤" if found[1] == "<" else "≥", without_markup(own))
        self.own = own  # Without annotations.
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
    def quantities(self) -> list[str]:
        """The numbers and signs, which `letters` runs together or drops."""
        signs = _SIGN.findall(without_markup(self.own).translate(_ONE_FORM))
        return [*numbers(self.text), *_ROMAN_ONES.findall(self.text), *signs]

    @property
    def in_one_spelling(self) -> str:
        return "".join(map(in_one_spelling, words(_OPTIONAL_WORD.sub(" ", without_markup(self.own)))))

    @property
    def distinctive(self) -> bool:
        specific = [word for word in self.text.split() if word not in _GENERIC_WORDS]
        # Scripts written without spaces have few words, but several bytes a character.
        return len(specific) >= 4 or len("".join(specific).encode()) >= 30


def likeness(a: Title, b: Title) -> Likeness:
    if not a.letters or not b.letters:
        return Likeness.UNKNOWN
    if a.letters == b.letters:
        if a.own.lower().strip(" .") == b.own.lower().strip(" ."):
            return Likeness.SAME
        if a.quantities != b.quantities:
            return Likeness.RENUMBERED
        return Likeness.SIMILAR if _article_negates(a, b) or _article_negates(b, a) else Likeness.SAME
    if a.letters in b.versions or b.letters in a.versions:
        return Likeness.SAME if set(a.quantities) == set(b.quantities) else Likeness.RENUMBERED
    ratio = fuzz.ratio(a.letters, b.letters, score_cutoff=80)
    short, long = (a, b) if len(a.letters) < len(b.letters) else (b, a)
    contained = len(short.letters) >= 15 and short.letters in long.letters
    if not contained and not ratio:
        return Likeness.DIFFERENT
    if a.quantities != b.quantities:
        return Likeness.RENUMBERED
    if ratio >= 90 and a.in_one_spelling == b.in_one_spelling:
        return Likeness.SAME
    if any(map(_PART.fullmatch, set(a.text.split()) ^ set(b.text.split()))):
        return Likeness.RENUMBERED
    return Likeness.SHORTENED if contained and _is_whole_part(short, long) else Likeness.SIMILAR


def nearly_equal(a: Title, b: Title) -> bool:
    """Perhaps a slip of typing, and perhaps another word."""
    return fuzz.ratio(a.letters, b.letters) >= 93


def one_contains_other(a: Title, b: Title) -> bool:
    return a.letters in b.letters or b.letters in a.letters


def _article_negates(apart: Title, joined: Title) -> bool:
    """As in "a typical" and "atypical"."""
    return any(f"a{word}" in joined.text.split() for word in re.findall(r"\ba (\w{5,})", apart.text))


def _is_whole_part(short: Title, long: Title) -> bool:
    """Whether punctuation sets the rest apart: a subtitle may be lost, but not "non-" or "in children"."""
    ends = {0, *accumulate(len("".join(words(part))) for part in _BREAK.split(long.own))}
    start = long.letters.index(short.letters)
    return {start, start + len(short.letters)} <= ends
