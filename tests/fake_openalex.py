"""OpenAlex's works, with their filters, cursors and daily allowance, on the fake web."""

from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from screening.actions import outside
from tests.fake_web import Reply

SPENT = Reply({"error": "Rate limit exceeded", "message": "Budget spent"}, 429, {"Retry-After": 54_000})


class FakeOpenAlex:
    def __init__(self):
        self.works = {}
        self.requests = []
        self.next_replies = []  # Sent first, one for each request. None stands for the usual reply.

    def add(self, number, title, doi="", pmid="", abstract="", cites=(), **fields):
        index = {}
        for place, word in enumerate(abstract.split()):
            index.setdefault(word, []).append(place)
        ids = {
            "doi": doi and f"https://doi.org/{doi.lower()}",
            "pmid": pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}",
        }
        self.works[f"W{number}"] = {
            "id": f"https://openalex.org/W{number}",
            "ids": {name: link for name, link in ids.items() if link},
            "display_name": title,
            "abstract_inverted_index": index or None,
            "referenced_works": [f"https://openalex.org/W{each}" for each in cites],
            "is_retracted": False,
            "primary_location": None,
        } | fields

    def __call__(self, address):
        self.requests.append(unquote(address))
        if self.next_replies and (reply := self.next_replies.pop(0)):
            return reply
        parts = urlsplit(address)
        query = dict(parse_qsl(parts.query))
        if name := unquote(parts.path).removeprefix("/works").lstrip("/"):
            found = self._matching(name if ":" in name else f"openalex:{name}")
            return Reply(_selected(found[0], query)) if found else Reply(b"<html>Not found</html>", 404)
        kind, _, values = query["filter"].partition(":")
        size, start = int(query.get("per_page", 25)), int(query["cursor"].replace("*", "0"))
        if len(address) > 4094 or values.count("|") >= 100 or size > 100 or "," in values:
            return Reply({"error": "Invalid query parameters error."}, 400)
        found = [work for value in values.split("|") for work in self._matching(f"{kind}:{value}")]
        results = [_selected(work, query) for work in found[start : start + size]]
        meta = {"count": len(found), "per_page": size, "next_cursor": str(start + size) if results else None}
        return Reply({"meta": meta, "results": results})

    def _matching(self, name):
        kind, _, value = name.partition(":")

        def links(work):
            return {"openalex": [work["id"]], "cites": work["referenced_works"]}.get(
                kind, [work["ids"].get(kind, "")]
            )

        return [
            work
            for work in self.works.values()
            if any(link.split("/", 3)[-1].lower() == value.lower() for link in links(work))
        ]


def _selected(work, query):
    return {name: work.get(name) for name in query["select"].split(",")}


@pytest.fixture
def openalex(web, fake_pubmed, settings, monkeypatch):
    """PubMed's stand-in can be reached too."""
    web.hosts["openalex.test"] = fake = FakeOpenAlex()
    web.ports.add(urlsplit(fake_pubmed.url).port)
    settings.OPENALEX_URL, settings.PUBMED_URL = web.url("openalex.test/").rstrip("/"), fake_pubmed.url
    monkeypatch.setattr(outside, "sleep", lambda seconds: None)
    return fake
