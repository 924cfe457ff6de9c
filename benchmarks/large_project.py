"""A project of any size on a real install, made from the finished reviews in WINNOW_TEST_DATA."""

import io
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from benchmarks.finished_reviews import finished_reviews
from learning.text.documents import Document
from screening.formats import write_csv
from tests.install import Api, Install, wait_for

TERMS = {"randomi*": 2, "double-blind": 2, "placebo": 1, "clinical trial": 1, "review": -1, "in vitro": -2}
PATIENCE_SECONDS = 3600


class Row(NamedTuple):
    document: Document
    relevant: bool


@dataclass
class LargeProject:
    install: Install
    api: Api  # as its lead
    id: int
    rows: list[Row]  # a citation's source id is its place here

    def call(self, method: str, route: str = "", **options: object) -> dict:
        return self.api.call(method, f"projects/{self.id}/{route}", **options)

    def screen(self, count: int) -> None:
        """Decide the next citations as their reviews' own teams did."""
        for _ in range(count):
            citation = self.call("POST", "next/")
            label = "relevant" if self.rows[int(citation["source_id"])].relevant else "irrelevant"
            self.call("PUT", f"citations/{citation['id']}/decision/", json={"label": label})

    def wait_for_ranking(self, decisions: int) -> None:
        def is_ranked() -> bool:
            return (self.call("GET")["ranking"]["decisions_used"] or 0) >= decisions

        wait_for("the ranking", is_ranked, PATIENCE_SECONDS)

    def session(self) -> str:
        """The value of a `sessionid` cookie that signs a browser in as the lead."""
        return self._ask_django(
            "from django.test import Client; from screening.models.accounts import User; "
            "client = Client(); client.force_login(User.objects.get(email='lead@example.org'))",
            "client.cookies['sessionid'].value",
        )

    def url(self, name: str) -> str:
        return self.install.url + self._ask_django(
            "from django.urls import reverse", f"reverse({name!r}, args=[{self.id}])"
        )

    def _ask_django(self, setup: str, expression: str) -> str:
        script = f"import json; {setup}; print(json.dumps({expression}))"
        ran = self.install.run("shell", "--no-imports", "-c", script)
        if ran.returncode:
            raise SystemExit(ran.stderr)
        return json.loads(ran.stdout)


def build(install: Install, size: int, decisions: int = 0) -> LargeProject:
    """On an install that is serving. Returns once the import is done and the decisions are ranked."""
    api = install.account("lead")
    made = api.call("POST", "projects/", json={"name": "Large review", "reviewers_per_citation": 1})
    project = LargeProject(install, api, made["id"], list(islice(rows(), size)))
    import_ = project.call("POST", "imports/", files={"file": ("search.csv", as_csv(project.rows))})

    def is_imported() -> bool:
        report = project.call("GET", f"imports/{import_['id']}/")
        if report["state"] == "failed":
            raise SystemExit(f"The import failed: {report['error']}")
        return report["state"] == "done"

    wait_for("the import", is_imported, PATIENCE_SECONDS)
    for text, level in TERMS.items():
        project.call("POST", "terms/", json={"text": text, "level": level})
    project.screen(decisions)
    project.wait_for_ranking(decisions)
    return project


def rows() -> Iterator[Row]:
    """Every real citation, shuffled; then, without end, splices of two alike ones from the same review."""
    rng = random.Random(0)
    groups = [
        [
            Row(document, kind)
            for document, is_in in zip(review.documents, review.relevant, strict=True)
            if is_in == kind
        ]
        for review in finished_reviews()
        for kind in (True, False)
    ]
    real = [(row, group) for group in groups for row in group]
    rng.shuffle(real)
    yield from (row for row, _ in real)
    while True:
        (one, relevant), group = rng.choice(real)
        other = rng.choice(group).document
        yield Row(
            Document(_splice(one.title, other.title), _splice(one.abstract, other.abstract), one.keywords),
            relevant,
        )


def as_csv(listed: list[Row]) -> io.BytesIO:
    """Each gets a DOI of its own, so that the import merges none and the project has the size asked for."""
    table = (
        (place, row.document.title, row.document.abstract, list(row.document.keywords), f"10.5555/{place}")
        for place, row in enumerate(listed)
    )
    return io.BytesIO(b"".join(write_csv(["id", "title", "abstract", "keywords", "doi"], table)))


def _splice(one: str, other: str) -> str:
    start, end = one.split(), other.split()
    return " ".join(start[: len(start) // 2] + end[len(end) // 2 :])
