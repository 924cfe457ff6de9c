"""A review done through a real install's API, which remembers what the server acknowledged."""

import csv
import io
import random

from screening.formats import write_csv
from tests.install import wait_for

PAUSE = 0.25  # seconds between questions, since answering them takes the processor from the workers


def made_up_search(size):
    chooser = random.Random(size)
    words = ["".join(chooser.choices("abcdefghiklmnoprstu", k=7)) for _ in range(3000)]
    rows = ([n, " ".join(chooser.sample(words, 9)), " ".join(chooser.sample(words, 40))] for n in range(size))
    return b"".join(write_csv(["id", "title", "abstract"], rows))


class Review:
    def __init__(self, lead):
        self.lead, self.size, self.acknowledged = lead, 0, {}
        self.url = f"projects/{lead.call('POST', 'projects/', json={'name': 'Made up'})['id']}/"

    def call(self, method, route="", **options):
        return self.lead.call(method, self.url + route, **options)

    def upload(self, size):
        """Returns a function that tells how the import is doing."""
        upload = self.call("POST", "imports/", files={"file": ("search.csv", made_up_search(size))})
        self.size += size
        return lambda: self.call("GET", f"imports/{upload['id']}/")

    def imported(self, size):
        self.upload(size)
        wait_for("the first ranking", lambda: self.call("GET")["ranking"]["ranked_at"], pause=PAUSE)
        return self

    def screen(self, count):
        for _ in range(count):
            citation = self.call("POST", "next/")
            label = "irrelevant" if len(self.acknowledged) % 3 else "relevant"
            self.call("PUT", f"citations/{citation['id']}/decision/", json={"label": label})
            self.acknowledged[citation["title"]] = label

    def search(self, words):
        """How many citations hold the words, once the index has caught up."""

        def answer():
            response = self.lead.get(f"{self.lead.root}{self.url}citations/", params={"q": words})
            if response.status_code == 400 and "still catching up" in response.text:
                return None
            response.raise_for_status()
            return response.json()

        return wait_for("the search index", answer, pause=PAUSE)["count"]

    def statuses(self):
        export = io.StringIO(self.call("GET", "export/?type=csv").decode("utf-8-sig"), newline="")
        return [(row["title"], row["decision"]) for row in csv.DictReader(export)]

    def assert_whole(self):
        """All due work gets done, every citation is there once, and so is every acknowledged decision."""

        def caught_up():
            project = self.call("GET")
            ranking, citations = project["ranking"], project["progress"]["citations"]
            return (
                citations >= self.size
                and not ranking["updating"]
                and ranking["decisions_used"] >= len(self.acknowledged)
            )

        wait_for("the workers to catch up", caught_up, pause=PAUSE)
        statuses = self.statuses()
        assert len(statuses) == self.size
        assert dict(statuses).items() >= self.acknowledged.items()
