"""A blind member gets the same answers in two worlds that differ only in what colleagues think."""

import io
import json
import re
import zipfile
from contextlib import ExitStack
from difflib import unified_diff
from unittest import mock

import numpy as np
import pytest
from django.db import transaction
from django.db.models import F
from django.urls import reverse

from screening.actions.citations.notes import save_note
from screening.actions.citations.tags import apply_tag, make_tag
from screening.actions.deciding.decisions import decide, undo
from screening.actions.deciding.rulings import rule
from screening.actions.team.projects import change_settings
from screening.formats.writers.exports import EXPORTS
from screening.models.full_texts import to_assess
from screening.models.jobs import Job
from screening.queries.citations import full_text_listing
from screening.queries.citations.citation_filter import MINE_CHOICES, STATUS_CHOICES
from screening.queries.citations.listing import SORTS
from screening.queries.ranking.predictions import predictions
from screening.stages import ABSTRACTS, FULL_TEXTS
from screening.training import cache as corpora
from screening.views.screen.owner import owner_key
from tests.site.review import predict
from tests.site.routes import MEMBER, routes
from tests.site.visitor import Visitor

SECRET = "xylophone"
# The report's totals rest on every vote, and name no citation. The last two make a new link each time.
NOT_COMPARED = (
    "hindsight",  # it names no withheld citation's place: see tests/queries/test_hindsight.py
    "api:hindsight",
    "report",
    "api:report",
    "api:submission",
    "hand_over",
    "api:stand_ins",
)
# Tokens that differ in every response, and times.
NOISE = re.compile(
    r"\b[A-Za-z0-9]{64}\b|\d{4}-\d\d-\d\dT[\d:.]+|\d\d:\d\d|(\d+|\ba)\s(second|minute)s?(\sago)?|\bnow\b"
)


@pytest.fixture
def review(furnished):
    review = furnished
    review.disputed = review.unscreened[:6]
    for citation in review.disputed[:3]:
        decide(ABSTRACTS, review.reviewer, citation, "relevant")
    sought = review.lead.project.full_texts.filter(to_assess()).order_by("pk")
    review.assessed = [full_text.citation for full_text in sought[:3]]
    return review


def in_both_worlds(review, look, judge=None):
    """What `look` sees when the expert includes the disputed citations, and when they exclude them."""
    expert, project, seen = review.expert, review.lead.project, []
    for label in ("relevant", "irrelevant"):
        with transaction.atomic():
            excludes = label == "irrelevant"
            reason = project.reasons.first() if excludes else None
            for citation in review.disputed:
                decide(ABSTRACTS, expert, citation, label, reason=reason, note=f"{SECRET} {label}")
                save_note(expert, citation, "outcome", f"{SECRET} {label}")
            if excludes:
                for tag in (project.tags.first(), make_tag(expert, SECRET, private=True)):
                    apply_tag(expert, tag, [citation.pk for citation in review.disputed])
            if judge:
                rule(ABSTRACTS, judge, review.disputed[0], label, reason=reason, note=f"{SECRET} {label}")
            # That a citation has reached the second stage is no secret. What colleagues think of it there is.
            project.full_texts.filter(pk__in=[citation.pk for citation in review.disputed]).delete()
            for citation in review.assessed:
                grounds = {"reason": reason, "note": f"{SECRET} {label}", "passage": f"{SECRET} {label}"}
                decide(FULL_TEXTS, expert, citation, label, **grounds, page=2 + excludes)
                save_note(expert, citation, "outcome", f"{SECRET} {label}")
            if judge:
                rule(FULL_TEXTS, judge, review.assessed[1], label, **grounds)
            predict(review.lead)
            seen.append(look())
            transaction.set_rollback(True)
        corpora.clear()
    return seen


def text_of(response):
    body = response.body
    if zipfile.is_zipfile(io.BytesIO(body)):
        with zipfile.ZipFile(io.BytesIO(body)) as packed:  # a workbook's docProps hold the time
            body = b"".join(packed.read(name) for name in packed.namelist() if "docProps" not in name)
    assert response.status_code < 500
    return f"{response.status_code}\n{NOISE.sub('', body.decode(errors='replace'))}"


def everything_readable(review):
    arguments = review.arguments
    for route in routes():
        if (
            "GET" in route.methods
            and route.admits("GET") <= MEMBER
            and route.name not in ("api:schema", "api_docs", "help_picture")
        ):
            for citation in (review.disputed[0], review.disputed[1], review.disputed[-1]):
                yield route.url(arguments | {"citation_id": citation.pk})
            for citation in review.assessed:
                yield route.url(arguments | {"citation_id": citation.pk, "full_text_id": citation.pk})
    for name in ("full_texts", "api:full_texts"):
        url = reverse(name, args=[arguments["project_id"]])
        yield from (f"{url}?status={status}" for status, _ in full_text_listing.STATUS_CHOICES)
        yield f"{url}?reason={arguments['reason_id']}"
    selections = [
        *(f"status={status}" for status, _ in STATUS_CHOICES),
        *(f"mine={mine}" for mine, _ in MINE_CHOICES),
        *(f"sort={sort}" for sort in SORTS),
        *(f"vote={label}" for label in ("relevant", "irrelevant")),
        *(f"type={name}" for name in EXPORTS),
        f"reviewer={review.expert.pk}&vote=relevant",
        f"reason={arguments['reason_id']}",
        f"tag={arguments['tag_id']}",
        f"q={SECRET[:5]}*",
    ]
    for name in ("citations", "export", "api:citations", "api:export"):
        url = reverse(name, args=[arguments["project_id"]])
        yield from (f"{url}?{selection}" for selection in selections)


def on_the_screening_page(review, member):
    visitor, owner = Visitor(member), {"seat": owner_key(member)}
    screen, queue, history = (
        reverse(name, args=[member.project_id]) for name in ("screen", "screen_queue", "screen_history")
    )
    disputed = [citation.pk for citation in review.disputed]
    served = visitor.send("POST", queue, owner | {"also": disputed, "history": True}, format="json").json()
    assert SECRET not in json.dumps(served)
    # The order of the queue is the one thing that everyone's decisions are meant to change.
    del served["order"]
    served["cards"] = {card["id"]: card | {"why": None} for card in served["cards"] if card["id"] in disputed}
    assert len(served["cards"]) == len(disputed)
    return {
        screen: text_of(visitor.send("GET", screen)),
        queue: json.dumps(served, indent=1, sort_keys=True),
        history: text_of(visitor.send("POST", history, owner | {"before": 2**62}, format="json")),
    }


def leaks(one, other):
    found = {url: "the secret" for world in (one, other) for url in world if SECRET in world[url]}
    for url in one:
        if one[url] != other[url]:
            found[url] = "\n".join(unified_diff(*(re.split(r"[\n,]", w[url]) for w in (one, other)), n=0))[
                :600
            ]
    return found


def read_by(member, urls):
    visitor = Visitor(member)
    return {url: text_of(visitor.send("GET", url)) for url in urls}


def test_a_blind_reviewer_cannot_tell_what_colleagues_think(review):
    urls = set(everything_readable(review))

    def look():
        return read_by(review.reviewer, urls) | on_the_screening_page(review, review.reviewer)

    assert leaks(*in_both_worlds(review, look, judge=review.lead)) == {}

    # The same search does find the votes once blinding is lifted.
    change_settings(review.lead, blind=False)
    exports = [url for url in urls if "export/?type=" in url and url.startswith("/api/")]
    assert set(leaks(*in_both_worlds(review, lambda: read_by(review.reviewer, exports)))) == set(exports)


def test_a_lead_is_blind_on_the_screening_page(review):
    assert leaks(*in_both_worlds(review, lambda: on_the_screening_page(review, review.lead))) == {}


def test_a_blind_lead_cannot_tell_how_a_colleague_voted_until_they_vote(review):
    lead, expert, project = review.lead, review.expert, review.lead.project
    change_settings(lead, blind_leads=True, reviewers_per_full_text=2)
    first, second = review.unscreened[6:8]
    full_text, reason, tag = review.assessed[1], project.reasons.first(), project.tags.first()
    arguments = review.arguments | {"citation_id": first.pk, "full_text_id": full_text.pk}
    urls = {
        route.url(arguments)
        for route in routes()
        if "GET" in route.methods and route.name not in ("api:schema", "api_docs", *NOT_COMPARED)
    }
    urls |= {
        url
        for url in everything_readable(review)
        if "?" in url and url.startswith("/api/") and ("export" in url) == ("type=" in url)
    }
    for name, citation in (("conflicts", first), ("full_text_conflicts", full_text)):
        urls.add(f"{reverse(name, args=[project.pk])}?at={citation.pk}")
    urls.add(reverse("api:history", args=[project.pk, second.pk]))

    def worlds(urls, *, lead_votes=False):
        for label, score in (("relevant", 0.99), ("irrelevant", 0.01)):
            with transaction.atomic():
                said = f"{SECRET} {label}"
                grounds = {"reason": reason if label == "irrelevant" else None, "note": said}
                decide(ABSTRACTS, expert, first, label, **grounds)
                decide(ABSTRACTS, expert, second, label, **grounds)
                undo(ABSTRACTS, expert, second)
                decide(FULL_TEXTS, expert, full_text, label, **grounds, passage=said)
                for citation in (first, full_text):
                    save_note(expert, citation, "outcome", said)
                    if label == "irrelevant":
                        apply_tag(expert, tag, [citation.pk])
                if lead_votes:
                    decide(ABSTRACTS, lead, first, "relevant")
                    decide(FULL_TEXTS, lead, full_text, "relevant")
                Job.objects.update(done=F("wanted"))  # or the ranking would grow stale in one world
                with learnt(project, first, score):
                    yield read_by(lead, urls)
                transaction.set_rollback(True)

    found = leaks(*worlds(urls))
    assert not found, "\n".join(f"{url}\n{difference}" for url, difference in found.items())

    names = ("citation", "full_text", "api:history", "api:notes", "api:trail", "api:export")
    telling = {route.url(arguments) for route in routes() if route.name in names}
    assert set(leaks(*worlds(telling, lead_votes=True))) == telling


def learnt(project, citation, probability):
    """As if the model had learnt this of the citation, and nothing of any other."""
    known = predictions(project)
    changed = np.where(known.ids == citation.pk, probability, known.probability)
    stand_in = mock.Mock(return_value=known._replace(probability=changed))
    patches = ExitStack()
    for module in ("listing", "export"):
        patches.enter_context(mock.patch(f"screening.queries.citations.{module}.predictions", stand_in))
    return patches
