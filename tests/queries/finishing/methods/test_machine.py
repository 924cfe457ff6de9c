"""What the text says of exclusions by machine, and of their checks."""

import pytest

from screening.actions.deciding.decisions import decide
from screening.actions.deciding.serving import serve
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.finishing.stopping import set_recall_target
from screening.queries.finishing.machine import check_report
from screening.queries.finishing.methods import methods, methods_paragraph
from screening.queries.finishing.report import flow
from screening.queries.finishing.stopping import advice
from screening.stages import ABSTRACTS
from tests.finishing import arrive, best_first, screen
from tests.methods import said
from tests.support import api, client_of, run_jobs


def exclude_the_rest(lead):
    run = machine.exclude(lead, "rest")
    run_jobs()
    return run


def undo(lead, run):
    machine.undo(lead, run)
    run_jobs()


def read(member, *labels):
    for label in labels:
        decide(ABSTRACTS, member, serve(ABSTRACTS, member)[0], label)


@pytest.fixture
def run(lead, project):
    citations = arrive(project, 60)
    screen(lead, citations[:10], "relevant")
    screen(lead, citations[10:20], "irrelevant")
    return exclude_the_rest(lead)


def test_each_exclusion_is_told_with_the_evidence_of_its_moment(lead, project):
    order = best_first(arrive(project, 400))
    screen(lead, order[:150])
    undo(lead, exclude_the_rest(lead))
    screen(lead, order[150:380])
    exclude_the_rest(lead)
    set_recall_target(lead, 0.99)
    found = project.citations.filter(status="relevant").count()
    assert said(lead, "exclusion") == [{"records": 250}, {"records": 20}]
    assert said(lead, "screened_by_then") == [{"records": n, "found": found} for n in (150, 380)]
    before, after = methods_paragraph(lead).split("This exclusion was undone")
    assert "did not reject a recall below 95%" in before
    assert "rejected a recall below 95%" in after
    assert "automation excluded 20 records that no person read" in methods(lead).automation.text
    assert "No sample of the exclusions was checked" in methods(lead).automation.text


def test_the_chance_is_that_of_the_exclusions_moment_and_older_exclusions_have_none(lead, project):
    screen(lead, best_first(arrive(project, 400))[:150])
    chance = advice(lead).chance
    run = exclude_the_rest(lead)
    set_recall_target(lead, 0.8)
    assert f"probability of a recall of at least 95% was {int(100 * chance)}%." in methods_paragraph(lead)
    assert "(80% prediction interval)" in methods_paragraph(lead)

    project.machine_runs.update(chance=None)
    assert said(lead, "estimate")[0]["high"] == run.remaining_high
    assert "From the recent rate of relevant records" in methods_paragraph(lead)
    assert "probability of a recall" not in methods_paragraph(lead)


def test_a_check_that_an_undo_cut_short_is_not_completed_by_later_screening(lead, project, run):
    start_check(lead, lead, 20)
    read(lead, *["irrelevant"] * 3)
    undo(lead, run)
    read(lead, *["irrelevant"] * 37)
    text = methods_paragraph(lead)
    assert "The check was abandoned after 3 records had been read" in text
    assert "confidence" not in text
    assert not any("double-check" in problem for problem in flow(lead).problems)
    assert client_of(lead).get(api(project, "double-check/")).json()["state"] == "abandoned"


def test_every_check_is_told_and_only_the_last_bounds_recall(lead, run):
    start_check(lead, lead, 5)
    read(lead, "relevant", *["irrelevant"] * 4)
    start_check(lead, lead, 10)
    read(lead, *["irrelevant"] * 10)
    assert [(each["size"], each["excluded"]) for each in said(lead, "check")] == [(5, 40), (10, 35)]
    assert said(lead, "check_finished") == [{"read": 5, "relevant": 1}, {"read": 10}]
    [bound] = said(lead, "most_missed")
    assert said(lead, "least_recall") == [{"recall": 11 / (11 + bound["records"])}]
    assert said(lead, "still_excluded") == [{"records": 25}]


def test_an_undone_run_is_told_beside_its_check_which_then_bounds_nothing(lead, project, run):
    start_check(lead, lead, 5)
    read(lead, *["irrelevant"] * 5)
    undo(lead, run)
    assert (said(lead, "exclusion"), said(lead, "undone")) == ([{"records": 40}], [{}])
    assert (said(lead, "check_finished"), said(lead, "most_missed")) == ([{"read": 5}], [])
    assert check_report(project).not_covered == 0
    page = client_of(lead).get(f"/projects/{project.pk}/machine/").text
    assert "has been undone" in page
    assert "did not draw" not in page
