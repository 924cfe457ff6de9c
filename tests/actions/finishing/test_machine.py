from functools import partial

import pytest

from screening.actions import batches
from screening.actions.abstracts.pilots import start_pilot
from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide, undo
from screening.actions.deciding.serving import serve
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.finishing.stopping import set_recall_target
from screening.actions.importing.imports import undo_import
from screening.actions.ranking.predictions import refresh_now
from screening.errors import Refused
from screening.queries.finishing.machine import check_report
from screening.queries.finishing.stopping import advice
from screening.queries.ranking.predictions import predictions
from screening.queries.team.progress import progress
from screening.rules.chunks import chunks
from screening.stages import ABSTRACTS
from tests.finishing import arrive, best_first, screen
from tests.support import run_jobs, status_of


def excluded(lead):
    return progress(lead).by_status["machine_excluded"]


def test_the_rest_is_excluded_but_never_learnt_from(lead, project, citations):
    screen(lead, citations[:2], "relevant")
    machine.exclude(lead, "rest")
    run_jobs()
    assert excluded(lead) == 10
    assert project.citations.exclude(training_label=0).count() == 2
    assert serve(ABSTRACTS, lead) == []
    with pytest.raises(Refused, match="nothing to exclude"):
        machine.exclude(lead, "rest")


def test_what_is_decided_or_imported_meanwhile_is_spared(lead, project, citations):
    run = machine.exclude(lead, "rest")
    with pytest.raises(Refused, match="still working"):
        machine.exclude(lead, "rest")
    decide(ABSTRACTS, lead, citations[0], "relevant")
    [later] = arrive(project, 1)
    run_jobs()
    run.refresh_from_db()
    assert (run.state, run.chosen, run.excluded) == ("done", 12, 11)
    assert (status_of(citations[0]), status_of(later)) == ("relevant", "unscreened")


def test_undo_takes_back_one_run_and_keeps_peoples_decisions(lead, project, citations):
    first = machine.exclude(lead, "rest")
    run_jobs()
    arrive(project, 3)
    machine.exclude(lead, "rest")
    run_jobs()
    start_check(lead, lead)
    decide(ABSTRACTS, lead, citations[0], "relevant")
    for _ in range(2):
        machine.undo(lead, first)
        run_jobs()
    assert (excluded(lead), progress(lead).by_status["unscreened"]) == (3, 11)
    assert project.assignments.count() == 3
    assert [row.label for row in citations[1].decisions.order_by("pk")] == ["irrelevant", ""]
    undo(ABSTRACTS, lead, citations[0])
    assert status_of(citations[0]) == "unscreened"


@pytest.mark.parametrize(("undone", "left"), [(False, 12), (True, 0)])
def test_a_run_that_was_cut_off_is_finished_or_undone(lead, project, citations, monkeypatch, undone, left):
    def only_the_first(run, ids, exclude=machine.exclude_batch):
        if run.excluded:
            raise MemoryError
        exclude(run, ids)

    monkeypatch.setattr(batches, "chunks", partial(chunks, size=5))
    run = machine.exclude(lead, "rest")
    with monkeypatch.context() as broken:
        broken.setattr(machine, "exclude_batch", only_the_first)
        run_jobs(may_fail=True)
    assert excluded(lead) == 5
    if undone:
        machine.undo(lead, run)
    project.jobs.update(not_before=run.created_at)
    run_jobs()
    assert excluded(lead) == project.decisions.standing().count() == left


def test_a_threshold_needs_fresh_probabilities(lead, project):
    order = best_first(arrive(project, 150))
    screen(lead, order[:20])
    with pytest.raises(Refused, match="no probabilities"):
        machine.exclude(lead, "threshold", 0.3)
    run_jobs()
    refresh_now(lead)
    run_jobs()
    screen(lead, order[20:40])
    with pytest.raises(Refused, match="out of date"):
        machine.exclude(lead, "threshold", 0.3)
    refresh_now(lead)
    run_jobs()
    probability = dict(zip(*(column.tolist() for column in predictions(project)[:2]), strict=True))
    threshold = sorted(probability[citation.pk] for citation in order[40:])[60]
    machine.exclude(lead, "threshold", threshold)
    run_jobs()
    under = {citation.pk for citation in order[40:] if probability[citation.pk] < threshold}
    assert set(project.citations.filter(status="machine_excluded").values_list("pk", flat=True)) == under
    assert 0 < len(under) <= 60


@pytest.fixture
def finished(lead, project):
    screen(lead, arrive(project, 60)[:20], "relevant")
    machine.exclude(lead, "rest")
    run_jobs()


def read(member, labels):
    for label in labels:
        decide(ABSTRACTS, member, serve(ABSTRACTS, member)[0], label)


def test_a_sample_bounds_the_recall(finished, lead, reviewer, project):
    start_check(lead, reviewer, 20)
    assert check_report(project).most_missed is None
    read(reviewer, ["irrelevant"] * 20)
    assert serve(ABSTRACTS, reviewer) == []
    report = check_report(project)
    # Half of 40 were read: they would miss 4 relevant ones with chance 0.053, and 5 with chance 0.024.
    assert (report.read, report.relevant, report.most_missed, report.least_recall) == (20, 0, 4, 20 / 24)


def test_a_finished_check_that_meets_the_target_allows_stopping(finished, lead):
    set_recall_target(lead, 0.8)
    start_check(lead, lead, 25)
    read(lead, ["irrelevant"] * 24)
    assert (advice(lead).checked.least_recall > 0.8, advice(lead).can_stop) == (True, False)
    read(lead, ["irrelevant"])
    assert advice(lead).verdict == "check_passed"
    set_recall_target(lead, 0.95)
    assert not advice(lead).can_stop


def test_a_check_of_everything_leaves_nothing_missed(finished, lead, project):
    start_check(lead, lead)
    read(lead, ["relevant", "maybe", *["irrelevant"] * 38])
    report = check_report(project)
    assert (report.relevant, report.most_missed, report.least_recall, excluded(lead)) == (2, 0, 1, 0)


def test_only_the_draws_before_a_skipped_one_are_a_random_sample(finished, lead, project):
    draws = start_check(lead, lead, 10).draws.order_by("position")
    for draw in (*draws[:3], *draws[4:]):
        decide(ABSTRACTS, lead, draw.citation, "irrelevant")
    assert (check_report(project).read, check_report(project).counted) == (9, 3)


def test_a_check_does_not_speak_for_citations_that_it_did_not_draw_from(finished, lead, reviewer, project):
    start_check(lead, reviewer, 30)
    read(reviewer, ["irrelevant"] * 5)
    arrive(project, 4)
    assert (check_report(project).not_covered, check_report(project).least_recall) == (4, None)
    machine.exclude(lead, "rest")
    run_jobs()
    assert (check_report(project).not_covered, check_report(project).least_recall) == (4, None)
    start_check(lead, lead, 2)
    assert (check_report(project).check.excluded, check_report(project).not_covered) == (39, 0)
    assert serve(ABSTRACTS, reviewer) == []


def test_a_check_can_finish_after_an_import_is_undone(finished, lead, project):
    more = arrive(project, 10)
    machine.exclude(lead, "rest")
    run_jobs()
    start_check(lead, lead)
    undo_import(lead, more[0].batch)
    run_jobs()
    read(lead, ["irrelevant"] * 40)
    report = check_report(project)
    assert (report.counted, report.is_complete, report.most_missed) == (40, True, 0)


def test_a_checks_find_survives_a_merge(finished, lead, project):
    find = start_check(lead, lead, 20).draws.get(position=0).citation
    read(lead, ["relevant", *["irrelevant"] * 19])
    before = check_report(project)
    mark_duplicate(lead, find, project.citations.filter(status="machine_excluded").first())
    after = check_report(project)
    assert (after.relevant, after.counted, after.least_recall) == (1, 20, before.least_recall)


def test_what_a_lead_asked_people_to_read_is_spared(lead, reviewer, project, citations):
    start_pilot(lead, 3)
    first, second, *_ = project.citations.filter(pilot_entries=None)
    assign(ABSTRACTS, lead, reviewer, [first.pk])
    run = machine.exclude(lead, "rest")
    assign(ABSTRACTS, lead, reviewer, [second.pk])
    run_jobs()
    assert (run.chosen, excluded(lead)) == (8, 7)
    assert [status_of(citation) for citation in serve(ABSTRACTS, reviewer, 9)] == ["unscreened"] * 5
