import random

import pytest

from screening.actions.citations.editing import set_abstract
from screening.actions.citations.notes import save_note
from screening.actions.citations.tags import apply_tag, make_tag
from screening.actions.deciding.decisions import decide, undo
from screening.actions.deciding.rulings import rule, withdraw_ruling
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.importing.imports import undo_import
from screening.actions.team.projects import change_settings
from screening.errors import Refused
from screening.models.notes import Note
from screening.queries.citations.history import history
from screening.queries.duplicates.clusters import doubtful_pairs
from screening.queries.team.dashboard import dashboard
from screening.queries.team.progress import awaiting, progress
from screening.stages import ABSTRACTS
from tests.searches import DANCE, STATINS, TAI_CHI, after_jobs, import_rows, pool_of, votes_on
from tests.support import run_jobs, status_of


@pytest.fixture
def three(lead):
    import_rows(lead, TAI_CHI, STATINS | {"abstract": "Mice got statins."}, DANCE)
    return pool_of(lead.project)


def work_on(citation):
    citation.refresh_from_db()
    tags = sorted(citation.taggings.values_list("tag__name", flat=True))
    return (
        votes_on(citation),
        citation.status,
        tags,
        [note.text for note in citation.notes.all()],
        citation.abstract,
    )


def test_work_and_fields_follow_a_merge_and_come_apart_again(lead, reviewer, three):
    kept, copy, _ = three
    decide(ABSTRACTS, reviewer, copy, "relevant")
    apply_tag(reviewer, make_tag(reviewer, "RCT"), [copy.pk])
    Note.objects.create(citation=kept, member=reviewer, text="Small.")
    Note.objects.create(citation=copy, member=reviewer, text="Ask the author.")
    before = work_on(kept), work_on(copy)

    mark_duplicate(reviewer, copy, kept)
    assert copy not in pool_of(lead.project)
    merged = (
        {"Reviewer": "relevant"},
        "relevant",
        ["RCT"],
        ["Small.\n\nAsk the author."],
        "Mice got statins.",
    )
    assert work_on(kept) == merged

    unmerge(lead, copy)
    assert (work_on(kept), work_on(copy)) == before
    lead.project.refresh_from_db()
    assert lead.project.citation_count == 3


@pytest.mark.parametrize("on_kept", ["relevant", "maybe", "irrelevant"])
@pytest.mark.parametrize("on_copy", ["relevant", "maybe", "irrelevant"])
def test_the_more_inclusive_of_a_persons_two_votes_stands_and_the_trail_says_so(
    lead, three, on_kept, on_copy
):
    kept, copy, _ = three
    decide(ABSTRACTS, lead, kept, on_kept)
    decide(ABSTRACTS, lead, copy, on_copy)
    assert mark_duplicate(lead, copy, kept) == (on_kept != on_copy)
    assert status_of(kept) == min(on_kept, on_copy, key=["relevant", "maybe", "irrelevant"].index)
    told = [happening.what for happening in history(lead, kept)]
    assert told.count("Lead’s decision set aside by a merge") == (on_kept != on_copy)
    unmerge(lead, copy)
    assert (status_of(kept), status_of(copy)) == (on_kept, on_copy)


def test_two_peoples_votes_on_two_copies_make_a_conflict(lead, reviewer, three):
    kept, copy, _ = three
    change_settings(lead, reviewers_per_citation=2)
    decide(ABSTRACTS, lead, kept, "irrelevant")
    decide(ABSTRACTS, reviewer, copy, "relevant")
    mark_duplicate(lead, copy, kept)
    assert status_of(kept) == "conflict"


@pytest.mark.parametrize("ruled_out", [0, 1])
def test_a_ruling_does_not_bury_a_vote_to_include_the_other_copy(lead, reviewer, three, ruled_out):
    kept, copy, _ = three
    rule(ABSTRACTS, lead, three[ruled_out], "irrelevant")
    decide(ABSTRACTS, reviewer, three[1 - ruled_out], "relevant")
    assert mark_duplicate(lead, copy, kept) == 1
    assert status_of(kept) == "relevant"
    unmerge(lead, copy)
    assert three[ruled_out].decisions.get(current=True).label == "irrelevant"
    assert status_of(three[1 - ruled_out]) == "relevant"


def test_a_ruling_comes_along_with_the_votes_that_it_settled(lead, reviewer, three):
    kept, copy, _ = three
    decide(ABSTRACTS, reviewer, copy, "relevant")
    rule(ABSTRACTS, lead, copy, "irrelevant")
    mark_duplicate(lead, copy, kept)
    assert status_of(kept) == "irrelevant"


def test_what_is_done_on_the_merged_citation_outlasts_later_merges_and_unmerging(lead, three):
    kept, copy, third = three
    decide(ABSTRACTS, lead, copy, "relevant")
    mark_duplicate(lead, copy, kept)
    decide(ABSTRACTS, lead, kept, "irrelevant")
    set_abstract(lead, kept, "Pasted.")
    mark_duplicate(lead, third, kept)
    assert work_on(kept)[1::3] == ("irrelevant", "Pasted.")
    unmerge(lead, copy)
    assert work_on(kept)[1::3] == ("irrelevant", "Pasted.")
    assert status_of(copy) == "relevant"


def test_a_citation_takes_its_own_copies_with_it(lead, three):
    first, second, third = three
    decide(ABSTRACTS, lead, third, "relevant")
    mark_duplicate(lead, third, second)
    mark_duplicate(lead, second, first)
    assert status_of(first) == "relevant"
    with pytest.raises(Refused, match="already merged"):
        mark_duplicate(lead, first, third)
    unmerge(lead, second)
    assert pool_of(lead.project) == [first, second]
    assert (status_of(first), status_of(second)) == ("unscreened", "relevant")


def test_any_order_of_merges_unmerges_back_to_the_start(lead, reviewer, citations):
    rng = random.Random(0)
    for citation in citations:
        for member in rng.sample([lead, reviewer], rng.randint(0, 2)):
            decide(ABSTRACTS, member, citation, rng.choice(["relevant", "maybe", "irrelevant"]))
        Note.objects.create(citation=citation, member=lead, text=f"Note {citation.pk}.")
    before = [work_on(citation) for citation in citations]
    for _ in range(25):
        if rng.random() < 0.7 and len(standing := pool_of(lead.project)) > 1:
            mark_duplicate(lead, *rng.sample(standing, 2))
        else:
            unmerge(lead, rng.choice(citations))
    assert len(pool_of(lead.project)) < len(citations) / 2
    for citation in rng.sample(citations, len(citations)):
        unmerge(lead, citation)
    assert [work_on(citation) for citation in citations] == before


def test_a_doubt_moves_to_the_citation_that_is_kept(lead):
    import_rows(lead, DANCE, TAI_CHI, TAI_CHI | {"doi": "10.5555/other"})
    dance, one, other = pool_of(lead.project)
    mark_duplicate(lead, one, dance)
    assert list(lead.project.doubtful_pairs.values_list("first", "second")) == [(dance.pk, other.pk)]
    mark_duplicate(lead, other, dance)
    assert not doubtful_pairs(lead.project).exists()


def test_a_citation_is_never_merged_into_one_that_is_out_of_the_project(lead, three):
    import_ = import_rows(lead, {"title": "Yoga and sleep in night-shift nurses"})
    undo_import(lead, import_)
    after_jobs(import_)
    for of, cause in ((import_.citations.get(), "undone"), (three[0], "itself")):
        with pytest.raises(Refused, match=cause):
            mark_duplicate(lead, three[0], of)


def test_a_pasted_abstract_is_learnt_from_and_can_be_taken_back(lead, reviewer, three):
    version = lead.project.pool_version
    set_abstract(reviewer, three[1], "  Mended\ntext. ")
    run_jobs()
    assert (work_on(three[1])[-1], three[1].edited_in) == ("Mended\ntext.", version + 1)
    set_abstract(reviewer, three[1], "")
    assert (work_on(three[1])[-1], three[1].as_imported) == ("Mice got statins.", {})


def test_work_that_arrives_for_a_copy_after_its_merge_reaches_the_citation_that_was_kept(
    lead, reviewer, three
):
    kept, copy, _ = three
    decide(ABSTRACTS, lead, kept, "irrelevant")
    mark_duplicate(lead, copy, kept)
    decide(ABSTRACTS, reviewer, copy, "relevant")
    save_note(reviewer, copy, "general", "A trial after all")
    apply_tag(reviewer, make_tag(reviewer, "late"), [copy.pk])
    assert work_on(kept)[1:4] == ("conflict", ["late"], ["A trial after all"])
    undo(ABSTRACTS, reviewer, copy)
    assert status_of(kept) == "irrelevant"
    rule(ABSTRACTS, lead, copy, "relevant")
    assert status_of(kept) == "relevant"


def test_a_ruling_that_was_withdrawn_does_not_let_another_bury_a_vote_to_include(lead, reviewer, three):
    kept, copy, _ = three
    decide(ABSTRACTS, reviewer, copy, "relevant")
    rule(ABSTRACTS, lead, copy, "irrelevant")
    withdraw_ruling(ABSTRACTS, lead, copy)
    rule(ABSTRACTS, lead, kept, "irrelevant")
    assert mark_duplicate(lead, copy, kept) == 1
    assert status_of(kept) == "relevant"


def test_a_carried_note_that_was_rewritten_is_left_whole_by_an_unmerge(lead, three):
    kept, copy, _ = three
    save_note(lead, copy, "general", "an RCT")
    mark_duplicate(lead, copy, kept)
    save_note(lead, kept, "general", "Wrote to the authors: not an RCT")
    unmerge(lead, copy)
    assert work_on(kept)[3] == ["Wrote to the authors: not an RCT"]


def test_a_carried_vote_counts_once_in_every_tally(lead, three):
    kept, copy, _ = three
    lead.quota = 3
    lead.save()
    decide(ABSTRACTS, lead, copy, "relevant")
    for step in (lambda: mark_duplicate(lead, copy, kept), lambda: unmerge(lead, copy)):
        step()
        (work,) = dashboard(lead).team
        assert (progress(lead).mine, awaiting(lead).share_left, work.votes) == (1, 2, 1)
