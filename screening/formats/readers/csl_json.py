"""CSL-JSON, which Zotero, Paperpile and DOI registries write: a list of items, or one item after another."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .. import limits
from ..errors import LimitError
from ..fields import labelled_pmid, linked_doi, make_record
from ..record import Problem, Record
from ..source import Source, too_long
from ..syntax.tagged import Entry
from . import Evidence, Signature

NAME = "CSL-JSON"
SIGNATURE = Signature(r'"date-parts" ?:', starts_line=False)

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_OWN_KEY = re.compile(
    r'"(?:date-parts|container-title|family)"\s*:|"type"\s*:\s*"(?:article|book|chapter|paper-|thesis|report)'
)
# A string cannot span lines, so a lost quotation mark damages no other line.
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[{}]')


def recognise(source: Source) -> Evidence:
    found = _START.match(source.head) and _OWN_KEY.search(source.head)
    return Evidence.SIGNATURE if found else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    """Items are parsed one by one, so the file streams and a damaged one is named."""
    for line, text in _items(source):
        try:
            item = json.loads(text, strict=False)
            # Some programs put the list under a key.
            items = item["items"] if isinstance(item.get("items"), list) else [item]
            yield from [_record(line, each if isinstance(each, dict) else {}) for each in items]
        except RecursionError:
            yield Problem(line, "The item's JSON is nested too deeply.")
        except ValueError as error:
            cause = str(error).partition(":")[0]
            yield Problem(line, f"The item's JSON is damaged or cut short ({cause}).")


def _items(source: Source) -> Iterator[tuple[int, str]]:
    """The text of each outermost pair of braces, with its line."""
    parts: list[str] = []
    line = start = 1
    depth = size = 0
    for text in _whole_strings(source):
        begin = counted = 0
        for token in _TOKEN.finditer(text):
            if token[0] == "{":
                if not depth:
                    line += text.count("\n", counted, token.start())
                    begin = counted = token.start()
                    start, size = line, 0
                depth += 1
            elif token[0] == "}" and depth and not (depth := depth - 1):
                yield start, "".join([*parts, text[begin : token.end()]])
                parts = []
        line += text.count("\n", counted)
        if depth:
            parts.append(text[begin:])
            if (size := size + len(parts[-1])) > limits.MAX_RECORD_CHARACTERS:
                raise too_long(start)
    if parts:
        yield start, "".join(parts)


def _whole_strings(source: Source) -> Iterator[str]:
    """The text in pieces that never end inside a string. A whole file may be one line."""
    rest = ""
    for chunk in source.chunks():
        rest += chunk
        end = rest.rfind("\n") + 1
        *_, last = None, *_TOKEN.finditer(rest, end)
        end = last.start() if last else len(rest)
        yield rest[:end]
        if len(rest := rest[end:]) > limits.MAX_RECORD_CHARACTERS:
            raise LimitError("A text in the JSON is longer than", limits.MAX_RECORD_CHARACTERS, "characters")
    yield rest


def _record(line: int, item: dict[str, Any]) -> Record:
    people, issued = item.pop("author", None), item.pop("issued", None)
    entry = Entry(line, {_clean(name): _texts(value) for name, value in item.items()})
    notes = [text for note in entry.all("note") for text in note.split("\n")]
    fields = {
        "source_id": entry.take("id"),
        "title": entry.take("title", "title-short"),
        "abstract": entry.take("abstract"),
        "journal": entry.take("container-title", "container-title-short", "event-title"),
        "doi": entry.take("DOI") or linked_doi([*entry.all("URL"), *notes]),
        # Zotero keeps it on a line of the note.
        "pmid": entry.take("PMID") or labelled_pmid(text for text in notes if text.startswith("PMID:")),
        "volume": entry.take("volume"),
        "issue": entry.take("issue"),
        "pages": entry.take("page").replace("–", "-"),
        "year": json.dumps(issued),
    }
    keywords = [
        word
        for text in entry.take_all("keyword", "categories")
        for word in text.split(";" if ";" in text else ",")
    ]
    authors = map(_name, people if isinstance(people, list) else [people])
    return make_record(line, entry.rest(), authors=authors, keywords=keywords, **fields)


def _texts(value: Any) -> list[str]:
    """Registries give some fields as lists. Nested values, such as editors, stay as JSON."""
    values = [each for each in (value if isinstance(value, list) else [value]) if each not in (None, "")]
    return [
        _clean(each if isinstance(each, str) else json.dumps(each, ensure_ascii=False)) for each in values
    ]


def _clean(text: str) -> str:
    """JSON can spell a NUL and half of a surrogate pair, which no database stores."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _name(person: Any) -> str:
    if not isinstance(person, dict):
        return "".join(_texts(person))

    def joined(*keys: str) -> str:
        return " ".join(text for key in keys for text in _texts(person.get(key)))

    family, given = joined("non-dropping-particle", "family"), joined("given", "dropping-particle")
    return ", ".join(filter(None, [family, given, joined("suffix")])) or joined("literal", "name")
