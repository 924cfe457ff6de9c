"""What ESearch and EFetch answer. Either can report an error inside a reply with status 200."""

import io
import json
import re
from dataclasses import dataclass

from lxml import etree

from screening import formats

from .errors import BadQueryError, PubMedError, UnavailableError

_QUERY_FAULT = re.compile(
    r"invalid (query|term)|syntax|empty term|wildcard|too (long|many terms)", re.IGNORECASE
)
_UNREADABLE = "PubMed's reply was cut short or unreadable."
_WARNINGS = [
    ("errorlist", "phrasesnotfound", "PubMed did not find the term: {}"),
    ("errorlist", "fieldsnotfound", "PubMed does not know the field: {}"),
    ("warninglist", "quotedphrasesnotfound", "PubMed did not find the phrase: {}"),
    ("warninglist", "phrasesignored", "PubMed ignored: {}"),
    ("warninglist", "outputmessages", "PubMed says: {}"),
]
_ROUTINE_MESSAGES = ("No items found", "Restrictions achieved")


@dataclass(frozen=True)
class Hits:
    count: int
    pmids: list[str]
    translation: str
    warnings: list[str]


def parse_search(reply: bytes, most_listed: int) -> Hits:
    try:
        body = json.loads(reply, strict=False)  # Error messages hold bare newlines.
        result = body.get("esearchresult", {})
        if message := body.get("error") or result.get("ERROR"):
            raise _reported(str(message))
        count, pmids = int(result["count"]), [str(pmid) for pmid in result["idlist"]]
        warnings = [
            template.format(text)
            for section, kind, template in _WARNINGS
            for text in result.get(section, {}).get(kind, [])
            if not text.startswith(_ROUTINE_MESSAGES)
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise UnavailableError(_UNREADABLE) from None
    if len(pmids) < min(count, most_listed):
        raise UnavailableError(_UNREADABLE)
    return Hits(count, pmids, result.get("querytranslation", ""), warnings)


def parse_records(reply: bytes) -> list[formats.Record]:
    # The file reader salvages what it can of damaged XML. Here that would pass for PMIDs that do not exist.
    try:
        root = etree.fromstring(reply, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        raise UnavailableError(_UNREADABLE) from None
    if message := root.findtext("ERROR"):
        if "ID list is empty" in message:
            return []
        raise UnavailableError(f"PubMed reported an error: {message.strip()}")
    if root.tag != "PubmedArticleSet":
        raise UnavailableError(_UNREADABLE)
    if root.find("PubmedArticle") is None and root.find("PubmedBookArticle") is None:
        return []
    try:
        return list(formats.read(io.BytesIO(reply), "pubmed.xml", encoding="utf-8"))
    except formats.FormatError:
        raise UnavailableError(_UNREADABLE) from None


def _reported(message: str) -> PubMedError:
    """An unfamiliar error counts as temporary: trying again costs less than blaming a good query."""
    message = " ".join(message.split())
    if _QUERY_FAULT.search(message):
        return BadQueryError(f"PubMed cannot run this query: {message}")
    return UnavailableError(f"PubMed reported an error: {message}")
