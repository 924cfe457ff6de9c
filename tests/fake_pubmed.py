"""A local server that answers as NCBI's ESearch and EFetch do.

Import the `fake_pubmed` fixture, `add` articles, and give its `url` to the client. While the fixture is
in use, the client's waits move a pretend clock and take no time.
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from select import select
from urllib.parse import parse_qsl
from xml.sax.saxutils import escape

import pytest

from screening.actions import pacing
from screening.pubmed import connection

SEARCH_CAP = 9_999


@dataclass
class Article:
    pmid: str
    title: str
    abstract: str = ""
    doi: str = ""
    entered: date = date(2020, 1, 1)

    def xml(self):
        return (
            f"<PubmedArticle><MedlineCitation><PMID>{self.pmid}</PMID><Article>"
            f"<ArticleTitle>{escape(self.title)}</ArticleTitle>"
            f"<Abstract><AbstractText>{escape(self.abstract)}</AbstractText></Abstract>"
            f'<ELocationID EIdType="doi">{escape(self.doi)}</ELocationID>'
            "</Article></MedlineCitation></PubmedArticle>"
        )


@dataclass
class Reply:
    body: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    hangs: str = ""  # "before" it begins, or "during" it, trickling for as long as the client listens


@dataclass
class Request:
    path: str
    parameters: dict
    time: float


class FakePubMed:
    """A query is words that must all be in the title, or `"doi"[doi]` terms joined by OR."""

    def __init__(self):
        self.articles = {}
        self.requests = []
        self.next_replies = []  # Sent first, one for each request. None stands for the usual reply.
        self.offline = False  # Hang up on every request.
        self.api_key = "the-right-key"
        self.now = 0.0
        self.url = ""

    def add(self, pmid, title, **fields):
        self.articles[str(pmid)] = Article(str(pmid), title, **fields)

    def sleep(self, seconds):
        self.now += seconds

    def answer(self, path, parameters):
        self.requests.append(Request(path, parameters, self.now))
        if self.next_replies and (reply := self.next_replies.pop(0)):
            return reply
        key = parameters.get("api_key")
        if key not in (None, self.api_key):
            return Reply(json.dumps({"error": "API key invalid", "api-key": key}), 400)
        if sum(request.time > self.now - 1 for request in self.requests) > (10 if key else 3):
            return Reply(json.dumps({"error": "API rate limit exceeded"}), 429)
        utility = {"/esearch.fcgi": self._search, "/efetch.fcgi": self._fetch}.get(path)
        return utility(parameters) if utility else Reply(status=404)

    def _fetch(self, parameters):
        found = [self.articles[pmid] for pmid in parameters["id"].split(",") if pmid in self.articles]
        articles = "\n".join(article.xml() for article in reversed(found))
        return Reply(f'<?xml version="1.0" ?>\n<PubmedArticleSet>{articles}</PubmedArticleSet>')

    def _search(self, parameters):
        term = parameters["term"].lower()
        if term.count("(") != term.count(")"):
            return Reply(json.dumps({"esearchresult": {"ERROR": "Invalid query"}}))
        found, unknown = list(self.articles.values()), []
        if dois := re.findall(r'"([^"]+)"\[doi\]', term):
            found = [article for article in found if article.doi.lower() in dois]
        else:
            unknown = [word for word in term.split() if not any(word in a.title.lower() for a in found)]
            words = [word for word in term.split() if word not in unknown]
            found = [a for a in found if words and all(word in a.title.lower() for word in words)]
        if "mindate" in parameters:
            first, last = (date(*map(int, parameters[end].split("/"))) for end in ("mindate", "maxdate"))
            found = [article for article in found if first <= article.entered <= last]
        result = {
            "count": str(len(found)),
            "idlist": [a.pmid for a in found[: min(int(parameters.get("retmax", 20)), SEARCH_CAP)]],
            "querytranslation": f"{term}[All Fields]",
            "errorlist": {"phrasesnotfound": unknown, "fieldsnotfound": []},
            "warninglist": {"outputmessages": [] if found else ["No items found."]},
        }
        return Reply(json.dumps({"esearchresult": result}))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        parameters = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.server.fake.offline:
            return
        reply = self.server.fake.answer(self.path, parameters)
        if reply.hangs:
            self._hang(trickle=reply.hangs == "during")
            return
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(reply.body.encode())} | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body.encode())

    def _hang(self, trickle):
        with suppress(OSError):
            if trickle:
                self.send_response(200)
                self.end_headers()
            while not select([self.connection], [], [], 0.005)[0]:
                self.wfile.write(b" " * trickle)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def fake_pubmed(monkeypatch):
    fake = FakePubMed()
    monkeypatch.setattr(connection, "sleep", fake.sleep)
    monkeypatch.setattr(pacing, "time", lambda: fake.now)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.fake = fake
        fake.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield fake
        server.shutdown()
