import pytest

from learning.stopping.hypergeometric import p_value
from screening.actions.deciding import decisions
from screening.actions.deciding.decisions import decide, decide_many, undo
from screening.actions.deciding.serving import serve
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.ranking.options import choose
from screening.actions.team.projects import change_settings
from screening.models.decisions import Origin
from screening.queries.finishing.sequence import sequence
from screening.stages import ABSTRACTS
from tests.finishing import arrive, screen, served
from tests.support import run_jobs


def seen(project, citations):
    """Each entry as its citation's number, a letter for relevant, unsettled or neither, and * if left out."""
    numbers = {citation.pk: number for number, citation in enumerate(citations)}
    return " ".join(
        f"{numbers[e.citation]}{'R' if e.found else '?' if e.unsettled else 'i'}{'' if e.in_windows else '*'}"
        for e in sequence(project).entries
    )


@pytest.fixture
def dual(lead, reviewer):
    change_settings(lead, reviewers_per_citation=2)


def test_an_empty_project_has_an_empty_history(project):
    history = sequence(project).history
    assert (history.citations, history.screened, history.found) == (0, 0, 0)


def test_what_winnow_serves_is_in_the_order_decided(lead, project, citations):
    order = []
    for label in ("relevant", "irrelevant", "relevant"):
        order += serve(ABSTRACTS, lead)
        decide(ABSTRACTS, lead, order[-1], label)
    assert seen(project, order) == "0R 1i 2R"
    history = sequence(project).history
    assert (history.citations, history.found, history.relevant.tolist()) == (12, 2, [True, False, True])


def test_a_revised_decision_keeps_its_place_and_takes_the_new_label(lead, project, citations):
    screen(lead, citations[:3], "irrelevant")
    decide(ABSTRACTS, lead, citations[0], "relevant")
    assert seen(project, citations) == "0R 1i 2i"


def test_undoing_and_deciding_again_cannot_forge_a_irrelevant_streak(lead, project, citations):
    screen(lead, citations[:2], "irrelevant")
    served(lead, citations[2], "relevant")
    undo(ABSTRACTS, lead, citations[0])
    assert seen(project, citations) == "1i 2R"
    assert citations[0].pk in sequence(project).unread
    decide(ABSTRACTS, lead, citations[0], "irrelevant")
    assert seen(project, citations) == "0i 1i 2R"


def test_a_withdrawn_vote_gives_up_its_place(lead, reviewer, project, citations):
    served(reviewer, citations[0], "irrelevant")
    served(lead, citations[1], "irrelevant")
    decisions.withdraw_all(ABSTRACTS, reviewer)
    served(lead, citations[0], "relevant")
    assert seen(project, citations) == "1i 0R"


def test_imported_and_hand_picked_decisions_count_but_stay_out_of_the_windows(lead, project, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    citations[0].decisions.update(origin=Origin.IMPORTED)
    decide(ABSTRACTS, lead, citations[1], "relevant")
    decide(ABSTRACTS, lead, citations[2], "irrelevant")
    served(lead, citations[3], "irrelevant")
    assert seen(project, citations) == "0R* 1R* 2i* 3i"
    history = sequence(project).history
    assert (history.screened, history.found, history.served.tolist()) == (4, 2, [False, False, False, True])


def test_two_votes_make_one_entry_at_the_first(dual, lead, reviewer, project, citations):
    screen(lead, citations[:1], "relevant")
    screen(lead, citations[1:3], "irrelevant")
    screen(reviewer, [citations[2], citations[1]], "irrelevant")
    screen(reviewer, citations[:1], "relevant")
    assert seen(project, citations) == "0R 1i 2i"


def test_a_second_opinion_does_not_make_a_hand_picked_citation_served(
    dual, lead, reviewer, project, citations
):
    decide(ABSTRACTS, lead, citations[0], "irrelevant")
    served(reviewer, citations[0], "irrelevant")
    assert seen(project, citations) == "0i*"


def test_nor_does_undoing_the_vote_that_it_was_a_second_opinion_on(dual, lead, reviewer, project, citations):
    votes = decide_many(ABSTRACTS, lead, [citation.pk for citation in citations[:2]], "irrelevant")
    served(reviewer, citations[0], "irrelevant")
    decisions.undo_many(ABSTRACTS, lead, votes)
    served(reviewer, citations[1], "irrelevant")
    for citation in citations[:2]:
        served(lead, citation, "irrelevant")
    assert seen(project, citations) == "0i* 1i"


def test_one_irrelevant_vote_of_two_is_not_screened_yet(dual, lead, project, citations):
    served(lead, citations[0], "irrelevant")
    screened = sequence(project)
    assert (screened.history.screened, screened.history.unscreened) == (0, 12)
    assert (screened.half_read.tolist(), len(screened.unread)) == ([citations[0].pk], 11)


def test_open_citations_break_a_run_but_are_not_found(dual, lead, reviewer, project, citations):
    for citation, label in zip(citations, ["relevant", "relevant", "maybe", "maybe"], strict=False):
        served(lead, citation, label)
    screen(reviewer, citations[1:3], "irrelevant")
    assert seen(project, citations) == "0? 1? 2? 3?"
    history = sequence(project).history
    assert (history.found, history.may_miss(0.5), history.relevant.all()) == (0, 0, True)


@pytest.mark.parametrize("label", ["relevant", "irrelevant"])
def test_however_a_maybe_is_settled_the_test_gets_no_harder(lead, project, label):
    citations = arrive(project, 100)
    screen(lead, citations[:19], "relevant")
    screen(lead, citations[19:50], "irrelevant")
    served(lead, citations[50], "maybe")
    screen(lead, citations[51:70], "irrelevant")
    before = p_value(sequence(project).history, 0.9)
    decide(ABSTRACTS, lead, citations[50], label)
    assert p_value(sequence(project).history, 0.9) <= before < 1


def test_merged_duplicates_are_one_entry_at_the_earlier_place(lead, project, citations):
    served(lead, citations[0], "relevant")
    served(lead, citations[1], "irrelevant")
    mark_duplicate(lead, citations[0], citations[5])
    assert (seen(project, citations), sequence(project).history.citations) == ("5R 1i", 11)
    unmerge(lead, citations[0])
    assert (seen(project, citations), sequence(project).history.citations) == ("0R 1i", 12)


def test_a_irrelevant_streak_says_nothing_of_citations_that_came_later(lead, project):
    first = arrive(project, 120)
    screen(lead, first[:20], "relevant")
    screen(lead, first[20:115], "irrelevant")
    assert p_value(sequence(project).history) < 0.05
    arrive(project, 3)
    history = sequence(project).history
    assert sorted(history.arrived.tolist()) == [0] * 120 + [115] * 3
    assert p_value(history) == 1


def test_machine_exclusions_are_not_screened_and_only_a_checks_finds_are_evidence(lead, project, citations):
    screen(lead, citations[:9], "irrelevant")
    machine.exclude(lead, "rest")
    run_jobs()
    screened = sequence(project)
    assert (screened.history.screened, len(screened.unread), screened.by_machine) == (9, 3, 3)
    start_check(lead, lead)
    decide(ABSTRACTS, lead, citations[9], "irrelevant")
    decide(ABSTRACTS, lead, citations[10], "relevant")
    assert seen(project, citations).endswith("8i 9i* 10R")


def test_a_new_search_is_no_evidence_about_the_rest_that_was_excluded(lead, project, citations):
    machine.exclude(lead, "rest")
    run_jobs()
    later = arrive(project, 2)
    served(lead, later[0], "irrelevant")
    served(lead, later[1], "relevant")
    assert seen(project, later) == "0i* 1R"


def test_only_finds_count_under_an_ordering_that_can_break_the_test(lead, project, citations):
    for number, ordering in enumerate(["random", "uncertainty", "relevance"]):
        choose(lead, ordering=ordering)
        served(lead, citations[2 * number], "irrelevant")
        served(lead, citations[2 * number + 1], "relevant")
    assert seen(project, citations) == "0i 1R 2i* 3R 4i 5R"
