"""A stand-in for a chat completions server. Unless told otherwise, it judges the demo's citations rightly."""

import json
from itertools import chain

import pytest
from django.utils import timezone

from screening.actions.assistant import control
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.rulings import rule
from screening.actions.team.projects import change_settings
from screening.jobs.assistant import asking
from screening.models.assistant import ASSIST
from screening.models.jobs import Job, Queue
from screening.models.pacing import Pace
from screening.rules.demo_search import demo_rows
from screening.stages import ABSTRACTS
from screening.workers.runner import run_due
from tests.fake_web import Reply
from tests.support import add_citations, run_jobs, truth

KEY = "sk-a-made-up-key"
TOKENS = 400
CRITERIA = {"inclusion_criteria": "A trial of exercise to prevent falls in older people"}


def completion(content, *, finish_reason="stop", model="stand-in-1", usage=None, **message):
    text = json.dumps(content) if isinstance(content, dict) else content
    choice = {"message": {"role": "assistant", "content": text, **message}, "finish_reason": finish_reason}
    usage = {"total_tokens": TOKENS} if usage is None else usage
    return Reply({"model": model, "choices": [choice], "usage": usage})


def error(status, message="", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply({"error": {"message": message}}, status, headers)


def judged(title, label, **options):
    answer = {"relevant": "yes", "irrelevant": "no", "unclear": "unclear"}[label]
    return completion({"c1": {"quote": title, "answer": answer}}, **options)


class FakeChat:
    def __init__(self, web):
        self.web = web
        self.first = []  # replies to send before any other
        self.reply = lambda title: judged(title, truth(title))
        web.hosts["model.test"] = lambda path: (
            self.first.pop(0) if self.first else self.reply(self.titles[-1])
        )

    @property
    def titles(self):
        """The first line of each message that it was sent."""
        texts = (body["messages"][-1]["content"] for body in self.web.posted)
        return [text.partition("\n")[0].removeprefix("Title: ") for text in texts]


@pytest.fixture
def chat(web, settings, monkeypatch):
    # So long that no retry comes until a test asks for it, however slow the machine.
    monkeypatch.setattr(asking, "RETRY_SECONDS", (100, 200, 300, 400))
    settings.LLM_URL, settings.LLM_MODEL, settings.LLM_API_KEY = web.url("model.test/v1"), "stand-in", KEY
    return FakeChat(web)


def wait_out():
    """Run the model's job as if its wait were over. Returns how long that would have been, in seconds."""
    job = Job.objects.pending().get(kind=ASSIST.name)
    seconds = (job.not_before - timezone.now()).total_seconds()
    Job.objects.filter(pk=job.pk).update(not_before=timezone.now())
    Pace.objects.all().delete()
    run_due(Queue.ASSISTANT)
    return seconds


def settled_review(lead, relevant=12, irrelevant=12, unscreened=3):
    """Returns the unscreened relevant and irrelevant citations. Twelve of twelve pass at 70%."""
    change_settings(lead, **CRITERIA)
    rows = {row[1]: row for row in demo_rows()}
    counts = {"relevant": relevant, "irrelevant": irrelevant}
    chosen = {
        label: [row for title, row in rows.items() if truth(title) == label][: count + unscreened]
        for label, count in counts.items()
    }
    made = add_citations(lead.project, sum(map(len, chosen.values())), rows=chain(*chosen.values()))
    kinds = {label: [each for each in made if truth(each.title) == label] for label in counts}
    for label, count in counts.items():
        for citation in kinds[label][:count]:
            decide(ABSTRACTS, lead, citation, label)
    return kinds["relevant"][relevant:], kinds["irrelevant"][irrelevant:]


def voting_review(lead, **fields):
    """In dual screening, with a model that has passed and votes. Returns what `settled_review` does."""
    left = settled_review(lead)
    control.start_trial(lead, threshold=70, **fields)
    run_jobs()
    # The settled ones stay so, by a ruling.
    for citation in lead.project.citations.started():
        rule(ABSTRACTS, lead, citation, citation.status)
    change_settings(lead, reviewers_per_citation=2)
    control.configure(lead, votes=True)
    run_jobs()
    return left
