"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

from .. import limits
from ..fields import accession_pmid, bare_doi, labelled_pmid, linked_doi, make_record, noted_pmid, one_line
from ..record import Problem, Record
from ..source import Source, too_long
from ..syntax.latex import plain_text
from ..syntax.tagged import Entry
from . import Evidence, Signature

NAME = "BibTeX"
SIGNATURE = Signature(r"@[A-Za-z]{2,30}\{[^\s{},]{0,200},|[ \t]{0,16}title ?= ?\{")

# IEEE starts each entry on the line that ends the one before. After a space, an @ starts an entry only
# if a key follows, since values hold @ too.
_SPACE_BEFORE_KEY = r"[, \t]{1,16}(?=@[A-Za-z]{2,30}\{[^\s{},]{0,200},)"
_START = re.compile(
    rf"(?:^[ \t]{{0,16}}|(?<=\}})(?:{_SPACE_BEFORE_KEY})?)(?=@[A-Za-z]{{2,30}} ?[{{(])", re.MULTILINE
)
_NO_CITATION = re.compile(r"@(?:comment|preamble|string)\b", re.IGNORECASE)
_FIELD_LINE = re.compile(r"^[ \t]*([A-Za-z][\w -]{0,40}?)[ \t]*=[ \t]*(?=[{\"0-9])", re.MULTILINE)

# The library logs each failure, which is reported here with its true line.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)


def recognise(source: Source) -> Evidence:
    found = _START.search(source.head) and re.search(r"(?:title|author)\s{0,40}=", source.head, re.IGNORECASE)
    return Evidence.SHAPE if found else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    """Entries are parsed one by one, so the file streams and a repeated key costs nothing."""
    from bibtexparser import model, parse_string

    macros: dict[str, str] = {}
    for line, text in _pieces(source):
        blocks = parse_string(text, parse_stack=[]).blocks
        macros |= {b.key.lower(): _unwrapped(b.value, macros) for b in blocks if isinstance(b, model.String)}
        parsed = [getattr(block, "ignore_error_block", None) or block for block in blocks]
        found = [(b.key, [(f.key, f.value) for f in b.fields]) for b in parsed if isinstance(b, model.Entry)]
        stray = _fields_by_line("\n".join(block.raw or "" for block in blocks[1:]))
        if found and _has_title(found[0][1]) and _has_title(stray):
            source.note(line, "The entry after this one has lost its first line. Check its fields.")
            found.append(("", stray))
        # One closing brace too many ends an entry early, and leaves its other fields outside.
        elif not _NO_CITATION.match(text) and (not found or stray):
            if not (fields := _fields_by_line(text)):
                yield Problem(line, "The entry is damaged or cut short.")
                continue
            source.note(line, "The entry's braces or commas are out of order. Check its fields.")
            found = [(re.split(r"[{(,\n]", text)[1], fields)]
        for key, fields in found:
            entry = Entry(line)
            for name, value in fields:
                if value := _unwrapped(value, macros):
                    entry.tags.setdefault(name.lower(), []).append(value)
            entry.tags.setdefault("item type", [re.split(r"\W", text[1:40])[0]])
            yield _record(key, entry)


def _pieces(source: Source) -> Iterator[tuple[int, str]]:
    lines: list[str] = []
    start = size = 0
    for number, line in source.lines():
        before, *starts = _START.split(line) if "@" in line else [line]
        if lines:
            lines.append(before)
            if (size := size + len(before) + 1) > limits.MAX_RECORD_CHARACTERS:
                raise too_long(start)
        for text in filter(None, starts):
            if lines:
                yield start, "\n".join(lines)
            lines, start, size = [text], number, 0
    if lines:
        yield start, "\n".join(lines)


def _has_title(fields: list[tuple[str, str]]) -> bool:
    return any(name.lower() == "title" for name, _ in fields)


def _fields_by_line(text: str) -> list[tuple[str, str]]:
    _, *parts = _FIELD_LINE.split(text)
    values = (value.strip().lstrip('{"').rstrip('}", \n') for value in parts[1::2])
    return [(name, f"{{{value}}}") for name, value in zip(parts[::2], values, strict=True)]


def _unwrapped(value: str, macros: dict[str, str]) -> str:
    value = value.strip()
    parts = [value] if value.startswith("{") and value.endswith("}") else re.split(r"\s#\s", value)
    joined = "".join(p[1:-1] if p.startswith(("{", '"')) else macros.get(p.lower(), p) for p in parts)
    return joined[: limits.MAX_FIELD_CHARACTERS + 1].strip()


def _record(key: str, entry: Entry) -> Record:
    links = [plain_text(link) for link in entry.all("url", "ee", "note", "howpublished")]
    texts = {
        "title": entry.take("title", "booktitle"),
        "abstract": "\n".join(map(one_line, re.split(r"\n\s*\n", entry.take("abstract", "abstractnote")))),
        "journal": entry.take("journal", "journaltitle", "booktitle"),
        "pmid": entry.take("pmid", "pubmed_id", "pubmed-id", "pubmedid", "pubmed")
        or accession_pmid(entry.first("eprint"), entry.all("eprinttype"))
        or labelled_pmid(entry.all("unique-id"))
        or noted_pmid(line for note in entry.all("note", "annote") for line in plain_text(note).split("\n")),
        "volume": entry.take("volume"),
        "issue": entry.take("number", "issue"),
        "pages": re.sub(r" ?(?:--|–) ?", "-", entry.take("pages")),
        "year": " ".join(entry.all("year", "date", "earlyaccessdate")),
    }
    doi = bare_doi(plain_text(entry.first("doi"))) or linked_doi(links)
    # Braces protect the "and" in a group's name.
    authors = re.split(r" (?i:and) (?![^{]{0,200}\})", one_line(entry.take("author", "authors")))
    lists = [
        plain_text(text)
        for tag in ("author_keywords", "keywords", "keyword", "keywords-plus")
        for text in entry.take_all(tag)
    ]
    return make_record(
        entry.line,
        entry.rest(),
        source_id=key,
        doi=doi,
        authors=map(plain_text, authors),
        keywords=[word for text in lists for word in text.split(";" if ";" in text else ",")],
        **{field: plain_text(text) for field, text in texts.items()},
    )
