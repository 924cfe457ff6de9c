"""Publication types, under MEDLINE's names where it has one."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..tables.columns import simplified
from ..work.blinding import part_from_work

ARTICLE = "Journal Article"
BOOK, CHAPTER = "Book", "Book Chapter"
CONFERENCE_ABSTRACT, CONFERENCE_PAPER = "Conference Abstract", "Conference Paper"
THESIS, REPORT = "Thesis", "Report"
TRIAL_REGISTRATION = "Trial Registration"
RETRACTED, RETRACTION_NOTICE = "Retracted Publication", "Retraction of Publication"

MAX_TYPES = 12
MAX_NAME_CHARACTERS = 60

# Each name, and what other databases and formats call it.
_OTHER_NAMES = {
    ARTICLE: "Article|JOUR|EJOUR|JFULL|J|article-journal|Journal|Academic Journal|Peer Reviewed Journal"
    "|Journal, Peer Reviewed Journal|Journal, Electronic|Electronic Article|Article in Press|Journals|期刊"
    "|Research Article|Research Articles",
    BOOK: "EBOOK|EDBOOK|Book, Whole|Book, Edited|Edited Book|Electronic Book|Authored Book|Books|图书",
    CHAPTER: "CHAP|ECHAP|Chapter|Book Section|Electronic Book Section|incollection|inbook",
    CONFERENCE_ABSTRACT: "Meeting Abstract|Conference Review",
    CONFERENCE_PAPER: "CONF|CPAPER|Proceedings Paper|Conference Proceedings|Conference Proceeding|Conference"
    "|paper-conference|inproceedings|proceedings-article|IEEE Conferences|会议|中国会议|国际会议",
    THESIS: "THES|Dissertation|Academic Dissertation|Dissertation/Thesis|Dissertation Abstract|phdthesis"
    "|mastersthesis|硕士|博士|学位论文",
    REPORT: "RPRT|Technical Report|techreport",
    TRIAL_REGISTRATION: "Trial registry record",
    RETRACTED: "Retracted|Retracted Article",
    RETRACTION_NOTICE: "Retraction|Retraction Notice",
    "Randomized Controlled Trial": "Randomised Controlled Trial",
    "Case Reports": "Case Report",
    "Editorial": "Editorial Material",
    "Letter": "Letter to the Editor",
    "Published Erratum": "Erratum|Correction",
    "News": "News Item|Newspaper Article|article-newspaper|报纸",
    "Review": "Review Article",
    "Evaluation Study": "Evaluation Studies",
    "Validation Study": "Validation Studies",
    "Patent": "PAT|专利",
}
_AS_THEY_ARE = (
    "Adaptive Clinical Trial|Clinical Study|Clinical Trial|Clinical Trial Protocol|Clinical Trial, Phase I"
    "|Clinical Trial, Phase II|Clinical Trial, Phase III|Clinical Trial, Phase IV|Comment|Comparative Study"
    "|Congress|Consensus Development Conference|Controlled Clinical Trial|Dataset|Duplicate Publication"
    "|English Abstract|Equivalence Trial|Expression of Concern|Guideline|Historical Article"
    "|Meta-Analysis|Multicenter Study|Network Meta-Analysis|Observational Study|Practice Guideline"
    "|Pragmatic Clinical Trial|Preprint|Scoping Review|Short Survey|Systematic Review|Twin Study"
    "|Book Review"
)
_KNOWN = {
    simplified(spelling): name
    for name, others in (_OTHER_NAMES | dict.fromkeys(_AS_THEY_ARE.split("|"), "")).items()
    for spelling in (name, *others.split("|"))
    if spelling
}
_SEPARATOR = re.compile(r"[;\n|]|(?<=[a-z])\. +(?=[A-Z])|(?<=\.)  +")
_NAME = re.compile(rf"[^\W\d_][\w ,.'&/()-]{{2,{MAX_NAME_CHARACTERS - 1}}}")
# These say who paid, or nothing that a reviewer needs.
_PLAIN = (ARTICLE, "Research Support", "English Abstract", "Early Access", RETRACTED)


def named(texts: Iterable[str], doubtful: Iterable[str]) -> list[str]:
    """In a `doubtful` text, only well-known types count."""
    names = [name for text in texts for name in _names(text[:2000], True)]
    names += [name for text in doubtful for name in _names(text[:2000], False)]
    return list(dict.fromkeys(names))[:MAX_TYPES]


def telling(types: Iterable[str]) -> list[str]:
    """Those that tell a reviewer something. A retraction is shown by itself."""
    return [name for name in types if not name.startswith(_PLAIN)]


@lru_cache(maxsize=4096)
def _names(text: str, any_name: bool) -> tuple[str, ...]:
    # Web of Science wraps its one line of types.
    lines = text.replace("\n", " ") if any_name and ";" in text else text
    parts = [" ".join(part.split()) for part in _SEPARATOR.split(lines)]
    _, parts, _ = part_from_work("", parts)
    names = (
        _KNOWN.get(simplified(part)) or (any_name and _NAME.fullmatch(part) and _without_stop(part))
        for part in parts
    )
    return tuple(name for name in names if name)


def _without_stop(name: str) -> str:
    """Ovid ends each value with a full stop. "P.H.S." keeps its own."""
    return name if name[-3:-2] == "." else name.removesuffix(".")
