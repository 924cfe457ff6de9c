"""Records, references and citing papers from OpenAlex."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlencode

from screening.formats import Record
from screening.formats.details import add_details
from screening.formats.fields import make_record, page_range
from screening.rules.chunks import chunks_by_length

from .client import Reply
from .replies import Get, in_path, printable, readable

NAME = "OpenAlex"
PAGE = 100
MAX_FILTER_BYTES = 3500  # an address may have 4,094
MAX_REPLY_BYTES = 50_000_000  # a page can list 10,000 authors
MAX_ABSTRACT_WORDS = 10_000

_BRIEF = "id,ids,display_name,is_retracted"
_WHOLE = (
    f"{_BRIEF},publication_year,authorships,primary_location,biblio,abstract_inverted_index,language,type"
)
_ID = re.compile(r"W[0-9]{1,20}$")
_SPLITS_A_FILTER = re.compile(r"[,|+!]")


@dataclass(frozen=True)
class Work:
    record: Record  # its `source_id` is OpenAlex's id
    references: list[str]  # their ids, where they were asked for


class OpenAlex:
    """Every method can raise RequestFailed."""

    def __init__(self, get: Get, base_url: str, key: str) -> None:
        self._get, self._base_url, self._key = get, base_url, key

    def work(self, doi: str = "", pmid: str = "") -> Work | None:
        """None if OpenAlex knows neither. One work at a time costs nothing of the daily allowance."""
        for kind, value in [("doi", doi), ("pmid", pmid)]:
            if value and (work := self._one(f"{kind}:{in_path(value)}")):
                return work
        return None

    def records(self, kind: str, values: Sequence[str], *, brief: bool = False) -> list[Record]:
        """Those that it knows, by "doi", "pmid" or "openalex" id. `brief` is enough for retractions."""
        found, singly = [], [value for value in values if _SPLITS_A_FILTER.search(value)]
        most = PAGE if kind == "openalex" else PAGE // 2  # a DOI can name two works, and all must fit a page
        for batch in _batches([value for value in values if value not in singly], most):
            reply = self._list(f"{kind}:{'|'.join(batch)}", _BRIEF if brief else _WHOLE, "*")
            if reply.status == HTTPStatus.BAD_REQUEST:  # one odd value spoils the whole filter
                singly += batch
            else:
                found += _page(reply)[0]
        prefix = "" if kind == "openalex" else f"{kind}:"
        return found + [work.record for value in singly if (work := self._one(prefix + in_path(value)))]

    def citing(self, openalex_id: str, cursor: str = "*") -> tuple[list[Record], str]:
        """A page of the papers that cite a work, and the next page's cursor, or "" after the last."""
        return _page(self._list(f"cites:{openalex_id}", _WHOLE, cursor))

    def _one(self, path: str) -> Work | None:
        reply = self._ask(f"/works/{path}?select={_WHOLE},referenced_works")
        if reply.status in (HTTPStatus.NOT_FOUND, HTTPStatus.BAD_REQUEST):
            return None
        with readable(reply):
            work = json.loads(reply.check())
            return Work(_record(work), list(dict.fromkeys(map(_id, work.get("referenced_works") or []))))

    def _list(self, filter_: str, fields: str, cursor: str) -> Reply:
        query = {"filter": filter_, "per_page": PAGE, "select": fields, "cursor": cursor}
        return self._ask(f"/works?{urlencode(query)}")

    def _ask(self, path: str) -> Reply:
        return self._get(self._base_url + path, name=NAME, key=self._key, max_bytes=MAX_REPLY_BYTES)


def _batches(values: list[str], most: int) -> Iterator[list[str]]:
    return chunks_by_length(values, lambda value: len(quote(f"{value}|", safe="")), MAX_FILTER_BYTES, most)


def _page(reply: Reply) -> tuple[list[Record], str]:
    with readable(reply):
        page = json.loads(reply.check())
        records = list(map(_record, page["results"]))
        return records, printable(page["meta"].get("next_cursor")) if records else ""


def _id(link: str) -> str:
    if not (found := _ID.search(link)):
        raise ValueError
    return found[0]


def _record(work: dict[str, Any]) -> Record:
    ids, place = work.get("ids") or {}, work.get("primary_location") or {}
    source, biblio = place.get("source") or {}, work.get("biblio") or {}
    original = {
        "type": work.get("type"),
        "language": work.get("language"),
        "issn": source.get("issn_l"),
        "url": place.get("landing_page_url"),
        "is_retracted": work.get("is_retracted") and "true",
    }
    authors = (
        (each.get("author") or {}).get("display_name") or each.get("raw_author_name")
        for each in work.get("authorships") or []
    )
    record = make_record(
        0,
        {name: _text(value) for name, value in original.items() if value},
        source_id=_id(work["id"]),
        title=_text(work.get("display_name")),
        abstract=_abstract(work.get("abstract_inverted_index") or {}),
        journal=_text(source.get("display_name")),
        doi=_text(ids.get("doi")),
        pmid=_text(ids.get("pmid")),
        volume=_text(biblio.get("volume")),
        issue=_text(biblio.get("issue")),
        pages=page_range(_text(biblio.get("first_page")), _text(biblio.get("last_page"))),
        year=_text(work.get("publication_year")),
        authors=map(_text, authors),
    )
    add_details(record)
    return record


def _abstract(index: dict[str, list[int]]) -> str:
    """OpenAlex lists the places of each word."""
    placed = sorted((place, word) for word, places in index.items() for place in places)
    text = _text(" ".join(word for _, word in placed[:MAX_ABSTRACT_WORDS]))
    return text.removeprefix("Abstract ")


def _text(value: Any) -> str:
    return printable(" ".join(str(value or "").split()))
