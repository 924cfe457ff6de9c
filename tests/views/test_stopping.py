"""What "Can we stop?" shows before anything is unfolded, and that its one action follows from its answer."""

import html
import re

import pytest

from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.finishing import machine
from screening.actions.updates.earlier_reviews import start_from
from screening.models.updates import CommitteeMark
from screening.queries.finishing.stopping import advice
from screening.stages import ABSTRACTS
from tests.finishing import arrive, best_first, screen, served
from tests.support import client_of, run_jobs


def main_of(lead, address="stopping/"):
    page = client_of(lead).get(f"/projects/{lead.project_id}/{address}").content.decode()
    return page[page.index("<main") : page.index("</main>")]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def unfolded(lead):
    return main_of(lead).partition("<details")[0]


def shown(lead):
    """The answer and the action, of which there must be one each."""
    markup = unfolded(lead)
    [answer], [action] = re.findall(r"<h2.*?>(.*?)</h2>", markup), re.findall(r"<a .*?>(.*?)</a>", markup)
    return answer, action


def ids(citations):
    return [citation.pk for citation in citations]


@pytest.fixture
def order(project):
    return best_first(arrive(project, 400))


def test_there_is_one_answer_one_chart_and_one_action_all_the_way(lead, project):
    seen = [shown(lead)]
    order = best_first(arrive(project, 400))
    for start in range(0, 400, 20):
        screen(lead, order[start : start + 20])
        seen.append(shown(lead))
        page = main_of(lead)
        assert unfolded(lead).count("<svg") == 1
        assert "guarantee" not in page.lower()
        assert seen[-1][0] != "Yes" or not re.search("Not passed|Keep screening|chance that you", page)
    assert list(dict.fromkeys(seen)) == [
        ("Too early to say", "Import citations"),
        ("Too early to say", "Screen"),
        ("Not yet", "Screen"),
        ("Probably", "Finish by machine"),
        ("Yes", "Finish by machine"),
        ("Yes", "Write the report"),
    ]


def test_the_chance_and_the_price_of_going_on_are_shown_with_few_finds(lead, order):
    screen(lead, order[:3], "relevant")
    screen(lead, order[3:200], "irrelevant")
    advised, page = advice(lead), words(unfolded(lead))
    assert shown(lead) == ("Not yet", "Screen")
    assert f"chance that you have reached the target {int(100 * advised.chance)}%" in page
    assert "To read the other 200 would find less than 1 more relevant citation." in page
    assert "With 3 found, your target allows you to miss none." in words(main_of(lead))


def test_an_open_citation_comes_before_finishing(lead, order):
    served(lead, order[0], "maybe")
    screen(lead, order[1:380])
    assert shown(lead) == ("Nearly", "Settle the open citations")


def test_excluding_the_rest_in_bulk_passes_no_test(lead, project):
    citations = arrive(project, 200)
    screen(lead, citations[:5], "relevant")
    screen(lead, citations[5:15], "irrelevant")
    decide_many(ABSTRACTS, lead, ids(citations[15:]), "irrelevant")
    assert shown(lead) == ("Not yet", "See the citations excluded in bulk")
    page = words(main_of(lead))
    assert "Read the 185 citations excluded in bulk" in page
    assert "screened of 200 15" in page
    assert "Passed" not in page

    decide(ABSTRACTS, lead, citations[15], "irrelevant")
    assert "Read the 184 citations" in advice(lead).sentence
    listed = client_of(lead).get(
        f"/api/v1/projects/{project.pk}/citations/?status=irrelevant&decided=in_bulk"
    )
    assert listed.json()["count"] == 184


def test_screening_says_nothing_of_what_stood_excluded_in_bulk_meanwhile(lead, order):
    decide_many(ABSTRACTS, lead, ids(order[:20]), "irrelevant")
    screen(lead, order[20:120])
    assert shown(lead) == ("Not yet", "Screen")
    screen(lead, order[120:390])
    assert shown(lead) == ("Not yet", "See the citations excluded in bulk")


def test_excluding_in_bulk_takes_no_passed_test_back(lead, order):
    screen(lead, order[:380])
    decide_many(ABSTRACTS, lead, ids(order[380:]), "irrelevant")
    assert shown(lead) == ("Yes", "Write the report")


def test_marking_relevant_in_bulk_does_not_raise_the_finds(lead, order):
    screen(lead, order[:100])
    found = advice(lead).sequence.history.found
    decide_many(ABSTRACTS, lead, ids(order[300:]), "relevant")
    assert advice(lead).sequence.history.found == found


def test_the_report_is_not_offered_while_the_advice_is_to_undo(lead, order):
    screen(lead, order[:60])
    machine.exclude(lead, "rest")
    run_jobs()
    assert shown(lead) == ("Not yet", "Double-check or undo")
    assert "Write the report" not in main_of(lead) + main_of(lead, "machine/")


@pytest.fixture
def finished(lead, project, order):
    screen(lead, order[:300])
    machine.exclude(lead, "rest")
    run_jobs()
    project.refresh_from_db()


def test_an_earlier_projects_unread_citations_are_no_figure_of_the_update(lead, finished):
    update = start_from([lead], "Update")
    run_jobs()
    update.project.jobs.update(not_before=lead.project.created_at)
    run_jobs()
    screen(update, arrive(update.project, 30))
    assert shown(update) == ("Yes", "Write the report")
    assert "screened of 30 30" in words(unfolded(update))
    assert not re.search(r"\b100\b|nobody", words(re.sub("<svg.*</svg>", "", main_of(update), flags=re.S)))


@pytest.mark.parametrize("as_a_round", [True, False])
def test_last_years_evidence_is_not_given_for_this_years_search(lead, project, finished, as_a_round):
    assert advice(lead).remaining
    round_ = project.rounds.create(number=2) if as_a_round else project.rounds.get()
    new = arrive(project, 40)
    project.imports.filter(pk=new[0].batch_id).update(search=project.searches.create(round=round_))
    CommitteeMark.objects.bulk_create(
        CommitteeMark(citation=citation, project=project, votes=0, voters=11, needs_reading=False)
        for citation in new[:30]
    )
    assert (advice(lead).remaining, shown(lead)[1]) == (None, "Screen")
    assert advice(lead).sequence.history.citations == (40 if as_a_round else 440)
    run = machine.exclude(lead, "committee")
    assert (run.remaining_high, run.estimate_met) == (None, False)


def test_an_import_that_moved_to_the_update_keeps_its_decisions(lead, project):
    screen(lead, arrive(project, 10), "relevant")
    new = arrive(project, 6)
    screen(lead, new[:4], "relevant")
    search = project.searches.create(round=project.rounds.create(number=2))
    project.imports.filter(pk=new[0].batch_id).update(search=search)
    screened = advice(lead).sequence
    assert (screened.inherited, screened.history.citations, screened.history.found) == (10, 6, 4)
