"""Streaming XML, for the formats that use it. No DTD or entity is ever fetched."""

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any

from .. import limits
from ..errors import LimitError
from ..record import Problem
from ..source import Source, too_long

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_CONTROLS = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x0*(?:1?[0-9A-Fa-f])|0*[12]?[0-9]);")
_TAG = re.compile(r"<(/?)\w[^<>]*>")
_BARE_AMPERSAND = re.compile(r"&(?!#\d+;|#x[0-9A-Fa-f]+;|(?:amp|lt|gt|quot|apos);)")


def has_element(source: Source, names: Collection[str]) -> bool:
    return source.head.lstrip().startswith("<") and bool(_opening(names).search(source.head))


def elements(source: Source, names: Collection[str]) -> Iterator[tuple[int, "Element"] | Problem]:
    """Each element of these names, with its line.

    Each is parsed by itself, so that a damaged one costs no other, and a DOCTYPE is never seen.
    """
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    for line, text in _pieces(source, names):
        try:
            element = etree.fromstring(text, parser)
        except etree.XMLSyntaxError:
            try:
                element = etree.fromstring(_mended(text), parser)
            except etree.XMLSyntaxError as error:
                if "depth" in error.msg:
                    raise _too_deep(line) from error
                cause = error.msg.partition(", line")[0]
                yield Problem(line, f"The record's XML is damaged or cut short ({cause}).")
                continue
        if element.xpath("/*" * (limits.MAX_XML_DEPTH + 1)):
            raise _too_deep(line)
        yield line, element


def refuse_if_too_deep(source: Source) -> None:
    """For a file that gives no record, and so is not parsed far enough to show this."""
    depth = 0
    for tag in _TAG.finditer(source.head if source.head.lstrip().startswith("<") else ""):
        depth += -1 if tag[1] else not tag[0].endswith("/>")
        if depth > limits.MAX_XML_DEPTH:
            raise _too_deep(source.head.count("\n", 0, tag.start()) + 1)


def text_of(element: Any) -> str:
    """An element's text, through any inline markup."""
    return "" if element is None else "".join(element.itertext()).strip()


def first_text(element: "Element", *paths: str) -> str:
    return next(filter(None, (text_of(element.find(path)) for path in paths)), "")


def all_texts(element: "Element", path: str) -> list[str]:
    return list(filter(None, map(text_of, element.findall(path))))


def _opening(names: Collection[str]) -> re.Pattern[str]:
    return re.compile(rf"<({'|'.join(names)})[\s>]")


def _pieces(source: Source, names: Collection[str]) -> Iterator[tuple[int, str]]:
    opening = _opening(names)
    line, rest = 1, ""
    for chunk in source.chunks():
        rest += chunk
        starts = [found.start() for found in opening.finditer(rest)]
        done = 0
        for start in starts:
            if start > done:
                yield from _piece(line, rest[done:start], opening)
                line += rest.count("\n", done, start)
                done = start
        rest = rest[done:]
        if len(rest) > limits.MAX_RECORD_CHARACTERS:
            raise too_long(line)
    yield from _piece(line, rest, opening)


def _piece(line: int, text: str, opening: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    if found := opening.match(text):
        body, closing, _ = text.partition(f"</{found[1]}>")
        # Prefixes are declared on the root, which the piece lacks, and no reader needs them.
        yield line, re.sub(r"(</?| )(?:mml|xlink|xsi):", r"\1", body) + closing


def _mended(text: str) -> str:
    """Exporters leave in control characters and bare ampersands, which XML forbids."""
    return _BARE_AMPERSAND.sub("&amp;", _CONTROLS.sub(" ", text))


def _too_deep(line: int) -> LimitError:
    return LimitError(f"The XML at line {line} nests deeper than", limits.MAX_XML_DEPTH, "levels")
