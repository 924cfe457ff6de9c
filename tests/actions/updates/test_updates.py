import io
from datetime import timedelta
from itertools import islice

import pytest
from django.core import mail
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from screening.actions.deciding.decisions import decide, undo
from screening.actions.finishing import machine
from screening.actions.ranking.terms import label_term
from screening.actions.team.projects import change_settings, create_project
from screening.actions.updates import earlier_reviews, saved_search
from screening.actions.updates.earlier_reviews import start_from
from screening.actions.updates.new_searches import ask_committee, import_update
from screening.errors import Refused
from screening.formats import write_csv
from screening.models.updates import SavedSearch
from screening.queries.finishing.report import flow
from screening.queries.updates.new_searches import marks, update_summary
from screening.rules import demo_search
from screening.stages import ABSTRACTS
from tests.fake_pubmed import fake_pubmed
from tests.finishing import screen, skip_the_wait
from tests.methods import said
from tests.support import client_of, import_text, run_jobs, truth

__all__ = ["fake_pubmed"]


def search(start, end):
    """Part of the demo's search. PMIDs make each of its look-alike records a publication of its own."""
    rows = ([*row, 1000 + n] for n, row in islice(enumerate(demo_search.demo_rows()), start, end))
    return b"".join(write_csv([*demo_search.COLUMNS, "pmid"], rows))


def imported(lead, start, end):
    import_text(lead, search(start, end).decode(), "search.csv")
    return list(lead.project.citations.order_by("pk"))


def update_with(lead, start, end):
    import_update(lead, io.BytesIO(search(start, end)), "new.csv", "PubMed")
    skip_the_wait("committee")


def test_a_new_search_is_recognised_marked_and_finished(lead, project):
    screen(lead, imported(lead, 0, 250))
    update_with(lead, 200, 400)
    summary = update_summary(project)
    assert (summary.records, summary.recognised, summary.unmarked, summary.working) == (200, 50, 0, False)
    assert summary.to_read + summary.to_skip == 150
    assert summary.to_skip > 20
    for mark in marks(project):
        assert mark.needs_reading == (mark.votes >= 6)
        assert mark.needs_reading or truth(mark.citation.title) == "irrelevant"
    assert "of&nbsp;11" in client_of(lead).get(f"/projects/{project.pk}/update/?page=2").text

    machine.exclude(lead, "committee")
    run_jobs()
    assert (update_summary(project).to_read, update_summary(project).to_skip) == (summary.to_read, 0)
    assert said(lead, "exclusion") == [{"records": summary.to_skip}]
    [learnt], [tested] = said(lead, "committee_training"), said(lead, "committee_test")
    assert learnt["relevant"] + learnt["irrelevant"] == 250
    assert 0 < tested["kept"] <= tested["relevant"] == learnt["relevant"]
    assert not said(lead, "estimate")
    project.committee_trainings.all().delete()  # as in a project from release 1.0.0
    assert (said(lead, "committee_training"), said(lead, "committee_unknown")) == ([], [{}])


def test_the_committee_says_when_it_has_too_little_to_learn_from(lead, project):
    old = imported(lead, 0, 200)
    with pytest.raises(Refused, match="No new citation"):
        ask_committee(lead)
    screen(lead, old[:20])
    update_with(lead, 200, 210)
    summary = update_summary(project)
    assert (summary.unmarked, summary.older_unscreened) == (10, 180)
    assert "needs at least 10 relevant" in summary.problem
    screen(lead, old[20:])
    ask_committee(lead)
    run_jobs()
    assert (update_summary(project).unmarked, update_summary(project).problem) == (0, "")


def test_a_project_starts_from_earlier_ones_and_loses_no_citation(lead, reviewer):
    first = imported(lead, 0, 10)
    label_term(lead, "falls", 2)
    screen(lead, first[:2], "relevant")
    screen(lead, first[2:6], "irrelevant")
    decide(ABSTRACTS, lead, first[6], "maybe")
    machine.exclude(lead, "rest")
    other = create_project(lead.user, name="Falls again", reviewers_per_citation=2)
    second = imported(other, 5, 13)
    change_settings(other, reviewers_per_citation=1)
    screen(other, [second[0], second[2]], "relevant")
    change_settings(other, reviewers_per_citation=1, description="The second question")
    with pytest.raises(PermissionDenied):
        start_from([other, reviewer], "Not theirs")

    new = start_from([other, lead], "Update")
    change_settings(new, reviewers_per_citation=2)
    skip_the_wait("carry_over")
    statuses = new.project.citations.in_pool().order_by("pmid").values_list("status", flat=True)
    assert "".join(status[0] for status in statuses) == "rriiirurmmuuu"
    assert (new.project.description, new.project.terms.get().text) == ("The second question", "falls")

    update_with(new, 0, 15)
    counts = flow(new)
    assert [tally["count"] for tally in counts.sources] == [15]
    assert (counts.is_update, counts.duplicates, counts.not_screened, counts.sought) == (True, 13, 2, 0)


def test_screening_while_a_project_is_copied_loses_no_citation(lead, monkeypatch):
    decided, undecided = imported(lead, 0, 2)
    decide(ABSTRACTS, lead, decided, "relevant")

    def after_more_screening(*args, copy=earlier_reviews.import_citations, **fields):
        undo(ABSTRACTS, lead, decided)
        decide(ABSTRACTS, lead, undecided, "relevant")
        return copy(*args, **fields)

    monkeypatch.setattr(earlier_reviews, "import_citations", after_more_screening)
    new = start_from([lead], "Update")
    skip_the_wait("carry_over")
    copied = new.project.citations.order_by("pk").values_list("title", "status")
    assert list(copied) == [(decided.title, "relevant"), (undecided.title, "unscreened")]


@pytest.fixture
def pubmed(fake_pubmed, settings):
    settings.PUBMED_URL, settings.MAIL_IS_SET_UP = fake_pubmed.url, True
    fake_pubmed.add(1, "Yoga and falls in the very old")
    return fake_pubmed


def a_week_passes():
    SavedSearch.objects.update(next_run_at=timezone.now())
    for _ in range(2):
        skip_the_wait("saved_search")


def test_a_saved_search_brings_what_is_new_and_tells_the_leads(lead, reviewer, project, pubmed):
    saved_search.save_search(lead, "falls", 7)
    skip_the_wait("saved_search")
    assert [(message.to, "added 1 new citation to" in message.body) for message in mail.outbox] == [
        ([lead.user.email], True)
    ]
    assert mail.outbox[0].subject == "[Winnow] Your saved PubMed search for Falls"
    asleep = project.jobs.pending().get(kind="saved_search")
    assert timedelta(days=6.9) < asleep.not_before - timezone.now() < timedelta(days=7.1)

    asked = len(pubmed.requests)
    skip_the_wait("saved_search")
    assert len(pubmed.requests) == asked
    a_week_passes()
    assert (len(pubmed.requests) > asked, len(mail.outbox)) == (True, 1)

    pubmed.add(2, "Dancing prevents falls")
    saved_search.run_now(lead)
    skip_the_wait("saved_search")
    assert (project.citations.count(), len(mail.outbox)) == (2, 2)
    assert "added 1 new citation" in client_of(lead).get(f"/projects/{project.pk}/update/").text

    saved_search.forget_search(lead)
    skip_the_wait("saved_search")
    assert not project.jobs.pending().filter(kind="saved_search")


def test_a_saved_search_waits_for_pubmed_to_come_back(lead, project, pubmed):
    pubmed.offline = True
    saved_search.save_search(lead, "falls", 7)
    run_jobs(may_fail=True)
    page = client_of(lead).get(f"/projects/{project.pk}/update/").text
    assert ("did not succeed" in page, "data-refresh" in page) == (True, False)
    pubmed.offline = False
    project.jobs.filter(kind="fetch_pubmed").update(not_before=timezone.now())
    skip_the_wait("saved_search")
    assert (project.citations.count(), project.imports.count(), len(mail.outbox)) == (1, 1, 1)


def test_an_earlier_project_that_is_deleted_before_it_is_copied_is_named_as_the_cause(lead):
    decide(ABSTRACTS, lead, imported(lead, 0, 2)[0], "relevant")
    new = start_from([lead], "Update")
    assert not new.project.citations.exists()  # that is left to a job
    lead.project.decisions.all().delete()
    lead.project.citations.all().delete()
    run_jobs()
    assert all("was deleted" in error for error in new.project.imports.values_list("error", flat=True))
