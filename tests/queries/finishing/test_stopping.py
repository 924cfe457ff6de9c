import numpy as np
import pytest
from django.core.exceptions import PermissionDenied

from learning.stopping.hypergeometric import History, p_value
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.finishing.stopping import set_recall_target
from screening.actions.ranking.options import choose
from screening.actions.updates.earlier_reviews import start_from
from screening.errors import Refused
from screening.queries.finishing.stopping import advice
from screening.stages import ABSTRACTS
from tests.finishing import arrive, best_first, screen, served
from tests.support import run_jobs


@pytest.fixture
def order(project):
    return best_first(arrive(project, 400))


def test_the_advice_grows_firmer_as_screening_goes_on(lead, order):
    verdicts = [advice(lead).verdict]
    for start in range(0, 400, 20):
        screen(lead, order[start : start + 20])
        verdicts.append(advice(lead).verdict)
    assert list(dict.fromkeys(verdicts)) == [
        "too_little_evidence",
        "go_on",
        "estimate_met",
        "test_passed",
        "all_read",
    ]


def test_too_little_evidence_gives_no_figures(lead, order):
    screen(lead, order[:30])
    advised = advice(lead)
    assert (advised.test, advised.remaining) == (None, None)
    assert advised.sentence == "There is too little evidence to advise you yet."


def test_exactly_the_stated_run_passes_the_test(lead, order):
    screen(lead, order[:150])
    advised = advice(lead)
    labels = np.array([entry.found for entry in advised.sequence.entries])
    assert advised.test.p_value == p_value(History(400, labels))
    end = 150 + advised.test.irrelevant_needed
    screen(lead, order[150 : end - 1])
    assert not advice(lead).test.passed
    screen(lead, order[end - 1 : end])
    assert advice(lead).sentence.startswith("You can stop: with 95% confidence")


def test_excluding_in_bulk_or_by_machine_brings_the_test_no_closer(lead, order):
    screen(lead, order[:100])
    before = advice(lead).test.p_value
    run = machine.exclude(lead, "rest")
    run_jobs()
    assert advice(lead).test.p_value == before
    assert advice(lead).sentence.startswith("Double-check or undo the machine's exclusions")
    machine.undo(lead, run)
    run_jobs()
    decide_many(ABSTRACTS, lead, [citation.pk for citation in order[100:200]], "irrelevant")
    assert not advice(lead).test.passed
    assert advice(lead).test.p_value == before
    assert advice(lead).caveats[0].startswith("Citations excluded in bulk: 100.")


def test_a_passed_test_still_asks_for_open_citations_to_be_settled(lead, order):
    served(lead, order[0], "maybe")
    screen(lead, order[1:380])
    assert advice(lead).sentence.startswith("You can stop once you have settled 1 open citation:")
    decide(ABSTRACTS, lead, order[0], "relevant")
    assert advice(lead).sentence.startswith("You can stop:")


def test_another_ordering_gives_neither_a_passed_test_nor_an_estimate(lead, order):
    choose(lead, ordering="uncertainty")
    screen(lead, order[:380])
    advised = advice(lead)
    assert (advised.verdict, advised.remaining) == ("go_on", None)
    assert "can break the test's assumption" in advised.caveats[0]


def test_the_target_is_the_leads(lead, reviewer, project, order):
    screen(lead, order[:200])
    assert not advice(lead).test.passed
    set_recall_target(lead, 0.8)
    assert "at least 80% of the relevant" in advice(lead).sentence
    assert advice(lead).test.passed
    assert project.events.last().details == {"setting": "recall_target", "old": 0.95, "new": 0.8}
    for target in (0.2, 1.01, float("nan")):
        with pytest.raises(Refused):
            set_recall_target(lead, target)
    with pytest.raises(PermissionDenied):
        advice(reviewer)


@pytest.fixture
def update(lead, project):
    """Started from a review with 40 finds and 5 exclusions by machine."""
    decide_many(ABSTRACTS, lead, [citation.pk for citation in arrive(project, 45)[:40]], "relevant")
    machine.exclude(lead, "rest")
    run_jobs()
    project.refresh_from_db()
    new = start_from([lead], "Update")
    run_jobs()
    new.project.jobs.update(not_before=project.created_at)
    run_jobs()
    new.project.refresh_from_db()
    return new


def test_an_earlier_reviews_finds_do_not_vouch_for_the_new_searches(update):
    new = arrive(update.project, 2)
    advised = advice(update)
    history = advised.sequence.history
    assert (advised.verdict, history.citations, history.found) == ("too_little_evidence", 2, 0)
    assert advised.caveats[0].startswith("Citations decided in the previous version: ")
    screen(update, new, "irrelevant")
    assert advice(update).sequence.history.served.all()
    assert advice(update).sentence == "You can stop: every citation in this update has been read."
    machine.undo(update, update.project.machine_runs.get())
    run_jobs()
    assert not advice(update).can_stop


def test_nor_do_they_count_in_a_double_check(update):
    screen(update, arrive(update.project, 30)[:2], "relevant")
    machine.exclude(update, "rest")
    run_jobs()
    screen(update, [draw.citation for draw in start_check(update, update, 20).draws.all()], "irrelevant")
    checked = advice(update).checked
    assert checked.least_recall == 2 / (2 + checked.most_missed) < 1


def test_a_search_added_to_a_finished_review_must_meet_the_target_by_itself(lead, project):
    screen(lead, arrive(project, 60), "relevant")
    new = arrive(project, 2)
    advised = advice(lead)
    assert (advised.verdict, advised.test.p_value, advised.test.irrelevant_needed) == ("go_on", 1, 2)
    assert advised.sentence.endswith("both overall and in the latest search.")
    screen(lead, new, "irrelevant")
    assert advice(lead).can_stop


def test_a_search_added_midway_counts_with_the_others(lead, project, citations):
    screen(lead, citations[:2], "relevant")
    arrive(project, 2)
    assert "all of this project's searches together" in advice(lead).caveats[0]
