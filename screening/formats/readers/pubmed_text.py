"""PubMed's "Abstract (text)" and "Summary (text)". Nothing is tagged: a paragraph's place says what it is."""

import re
from collections.abc import Iterator

from .. import limits
from ..fields import make_record, one_line
from ..record import Record
from ..source import Source, too_long
from ..syntax.nlm import REFERENCE, labelled_doi, reference_fields
from . import Evidence, Signature

NAME = "PubMed text"
SIGNATURE = Signature(r"\n(?:DOI: \S+\n)?(?:PMCID: \S+\n)?PMID: [0-9]+(?: +\[.*\])?\n\n")

_NUMBER = re.compile(r"([0-9]{1,7})[.:] ")
_PMID = re.compile(r"\bPMID:\s+([0-9]+)")
_IDS = re.compile(r"(?:DOI|PMCID|PMID): ")
_ID_LINE = re.compile(r"DOI: 10\.\S+|PMCID: PMC[0-9]+|PMID: [0-9]+(?: +\[.*\])?")
_JOINED = re.compile(r"(PMID: [0-9]+(?: +\[[^\]]*\])?)1\. ")
_BOOK = re.compile(r"In: |[^.]{2,60}: .{2,200}; (?:19|20)[0-9]{2}")
_RETRACTED = "RETRACTED ARTICLE"
_ASIDE = re.compile(
    r"\[Article in |Author information:|Collaborators:|Conflict of interest|Copyright\b|©|\([cC]\) ?[0-9]{4}"
    r"|This article is protected by|Published by |Publisher:|Plain Language Summary:|RETRACTED ARTICLE"
    r"|(?:Comment|Erratum|Update|Retraction|Republished|Expression of concern|Corrected and republished"
    r"|Summary for patients|Original report|Dataset(?: use)? (?:described|reported)) (?:in|on|of|for|from)\n"
    r"|.{0,80}(?:©|All rights reserved).{0,200}$"
)


def recognise(source: Source) -> Evidence:
    start = source.head.lstrip()
    numbered = _NUMBER.match(start) or REFERENCE.match(one_line(start[:400]))
    return Evidence.SHAPE if numbered and _PMID.search(start) else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    texts: list[str] = []
    start = number = 0
    closed = False
    for line, text in _paragraphs(source):
        found = _NUMBER.match(text)
        # A paragraph of an abstract can start with a number too.
        follows = (
            found and int(found[1]) == number + 1 and REFERENCE.match(one_line(text[found.end() :][:400]))
        )
        if not texts or (found and closed) or follows or (closed and _begins_unnumbered(text, texts)):
            if texts:
                yield _record(start, texts, source)
            texts, start, closed = [], line, False
            if found:
                number, text = int(found[1]), text[found.end() :]
        texts.append(text)
        closed = closed or bool(_pmid(text))
    if texts:
        yield _record(start, texts, source)


def _begins_unnumbered(text: str, before: list[str]) -> bool:
    """A record that was saved alone has no number, and people join such files."""
    return (
        any(map(_IDS.match, before))
        and not _ASIDE.match(text)
        and bool(REFERENCE.match(one_line(text[:400])))
    )


def _paragraphs(source: Source) -> Iterator[tuple[int, str]]:
    lines: list[str] = []
    start = size = 0
    for number, line in _lines(source):
        if lines and _ID_LINE.fullmatch(line.rstrip()) and not _IDS.match(lines[0]):
            # No blank line follows some abstracts.
            yield start, "\n".join(lines)
            lines = []
        if line.strip():
            start, size = (start, size + len(line)) if lines else (number, len(line))
            if size > limits.MAX_RECORD_CHARACTERS:
                raise too_long(start)
            lines.append(line.rstrip())
        elif lines:
            yield start, "\n".join(lines)
            lines = []
    if lines:
        yield start, "\n".join(lines)


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    """A file that was joined on with no line end between has its first record on the line of a PMID."""
    for number, line in source.lines():
        if (found := _JOINED.match(line)) and REFERENCE.match(line, found.end()):
            yield from ((number, found[1]), (number, ""))
            line = line[found.end(1) :]
        yield number, line


def _pmid(text: str) -> str:
    found = _PMID.findall(text)
    return found[-1] if found else ""


def _record(line: int, texts: list[str], source: Source) -> Record:
    end = max((at for at, text in enumerate(texts) if _IDS.match(text)), default=len(texts))
    asides = [text for text in texts[2:end] if _ASIDE.match(text)] + texts[end + 1 :]
    asides += [text for text in texts[:2] if text == _RETRACTED]
    body = [one_line(text) for text in texts[:end] if text not in asides]
    ids = "".join(texts[end : end + 1])
    if len(body) == 1 and not ids:
        ids = body[0]
        cited, title, authors, abstract = _summary(body[0])
    else:
        cited, title, authors, abstract = _with_abstract(body)
    pmid = _pmid(ids)
    if not pmid:
        source.note(line, "The record has no PMID, so it may be cut short.")
    return make_record(
        line,
        {"Source": cited, "Notes": "\n".join(asides)},
        source_id=pmid,
        pmid=pmid,
        doi=labelled_doi(f"{ids} {cited}"),
        title=title,
        abstract="\n".join(abstract),
        authors=re.sub(r"\([0-9]+\)|\[No authors listed\]|\.$", "", authors).split(","),
        **reference_fields(cited),
    )


def _with_abstract(body: list[str]) -> tuple[str, str, str, list[str]]:
    first, second, third = [*body, "", "", ""][:3]
    if not REFERENCE.match(first):
        # A book's title comes first, and its publisher after any authors.
        if _BOOK.match(second):
            return second, first, "", body[2:]
        if _BOOK.match(third):
            return third, first, second, body[3:]
    return first, second, third, body[3:]


def _summary(text: str) -> tuple[str, str, str, list[str]]:
    """Authors, title and journal run on as sentences."""
    authors, _, rest = text.partition(". ")
    found = re.match(r"(.{1,1000}?[.?!]) ([^.?!]{1,200}\. (?:1[89]|20)[0-9]{2}[ ;.:].*)", rest)
    return (found[2], found[1], authors, []) if found else ("", rest, authors, [])
