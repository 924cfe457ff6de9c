from datetime import timedelta

import numpy as np
import pytest
from django.db.models import F
from django.utils import timezone

from screening.actions.deciding.decisions import undo_many
from screening.actions.ranking.predictions import refresh_now
from screening.models.predictions import NIGHTLY, Outlook
from screening.queries.finishing.expectations import expectations
from screening.queries.finishing.stopping import advice
from screening.queries.ranking.predictions import freshness, predictions
from screening.stages import ABSTRACTS
from tests.finishing import arrive, best_first, screen
from tests.support import run_jobs, truth


@pytest.fixture
def order(midday, lead, project):
    order = best_first(arrive(project, 200))
    screen(lead, order[:30])
    run_jobs()
    return order


def run_waiting(project, **which):
    project.jobs.filter(kind="predict", **which).update(not_before=timezone.now())
    run_jobs()


def test_predictions_follow_training_after_a_wait(lead, project, order):
    assert predictions(project) is None
    run_waiting(project, target=0)
    ids, probability, low, high = predictions(project)
    assert ids.tolist() == sorted(citation.pk for citation in order)
    assert ((low >= 0) & (low <= probability) & (probability <= high) & (high <= 1)).all()
    relevant = np.isin(ids, [citation.pk for citation in order if truth(citation.title) == "relevant"])
    assert probability[relevant].mean() > 0.5 > probability[~relevant].mean()
    expected = expectations(project, advice(lead))
    assert sum(expected.histogram) == 170
    assert expected.hours_to_read_all == pytest.approx(170 * 20 / 3600, rel=0.1)


def test_the_rate_is_bounded_and_nothing_is_left_out(lead, project, order):
    run_waiting(project, target=0)
    screen(lead, order[30:40])
    run_jobs()
    run_waiting(project, target=0)
    assert (freshness(project).decisions_used, freshness(project).is_stale) == (30, True)
    assert project.jobs.pending().get(kind="predict", target=1).not_before > timezone.now()
    earlier = timedelta(hours=1)
    Outlook.objects.update(begun_at=F("begun_at") - earlier, finished_at=F("finished_at") - earlier)
    run_waiting(project, target=1)
    assert (freshness(project).decisions_used, freshness(project).is_stale) == (40, False)


def test_a_project_that_changed_is_refreshed_in_the_night_and_then_left_alone(lead, project, order):
    nightly = project.jobs.pending().get(kind="predict", target=NIGHTLY)
    assert timezone.localtime(nightly.not_before).hour == 3
    assert nightly.not_before - timezone.now() < timedelta(days=1)
    run_waiting(project, target=0)
    screen(lead, order[30:40])
    run_jobs()
    run_waiting(project, target=NIGHTLY)
    made = freshness(project)
    assert made.decisions_used == 40
    run_waiting(project)
    assert freshness(project) == made
    assert not project.jobs.pending().filter(kind="predict")


def test_new_citations_make_them_stale_and_undoing_everything_removes_them(lead, project, order):
    run_waiting(project, target=0)
    arrive(project, 5)
    expected = expectations(project, advice(lead))
    assert (expected.freshness.is_stale, expected.unpredicted) == (True, 5)
    undo_many(ABSTRACTS, lead, lead.decisions.values_list("pk", flat=True))
    refresh_now(lead)
    run_jobs()
    assert predictions(project) is None
