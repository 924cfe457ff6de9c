import threading

import numpy as np

from learning import ranking
from learning.evidence import Evidence
from learning.text.features import Features
from learning.text.terms import Term, rows_with_terms
from screening.actions.ranking.terms import label_term
from screening.actions.team.projects import create_project
from screening.jobs import rank
from screening.models.jobs import Queue
from screening.training import cache
from screening.training import corpus as corpora
from screening.workers.runner import run_due
from tests.support import add_citations, run_jobs

TERMS = [Term("hip-protect*", 2), Term("older adults", 1), Term("unheard of", -1)]


def as_lists(rows):
    return [found.tolist() for found in rows]


def test_terms_rows_are_the_same_whether_stored_extended_or_found_by_search(lead, monkeypatch):
    add_citations(lead.project, 60)
    label_term(lead, TERMS[0].text, 2)
    run_jobs()
    add_citations(lead.project, 90)
    run_jobs()
    corpus = corpora.load(lead.project_id)
    expected = as_lists(rows_with_terms(corpora.documents(corpus.ids.tolist()), TERMS))
    assert expected[0][0] < 60 < expected[0][-1]
    read, documents = [], corpora.documents
    monkeypatch.setattr(corpora, "documents", lambda ids: read.extend(ids) or documents(ids))
    assert as_lists(corpus.rows_with(lead.project, TERMS).values()) == expected
    assert 0 < len(read) == len(expected[1]) < 150


def test_the_cache_keeps_the_largest_project_and_bounds_the_rest(db, monkeypatch):
    monkeypatch.setattr(cache, "MAX_OTHER_ROWS", 50)
    loads = []

    def fetch(size, version):
        loads.append(size)
        return corpora.Corpus(np.ones(size))

    monkeypatch.setattr(corpora, "fetch", fetch)
    for size in [1000, 20, 25, 1000, 20, 30, 20, 1000, 25]:
        assert cache.get(size).is_ready(seconds=30)
    assert loads == [1000, 20, 25, 30, 25]


def test_a_project_that_is_slow_to_prepare_lets_another_be_ranked_first(lead, monkeypatch):
    small = create_project(lead.user, name="Small").project
    add_citations(lead.project, 30)
    add_citations(small, 5)
    run_due(Queue.IMPORTS)
    small_is_ranked, ranked = threading.Event(), []
    space, rank_now = Features.space.fget, rank._rank

    def slow_space(features):
        assert len(features) == 5 or small_is_ranked.wait(30)
        return space(features)

    def record(lease, project, corpus):
        ranked.append(project.name)
        small_is_ranked.set()
        rank_now(lease, project, corpus)

    monkeypatch.setattr(Features, "space", property(slow_space))
    monkeypatch.setattr(rank, "_rank", record)
    monkeypatch.setattr(rank, "TURN_SECONDS", 0)
    run_due(Queue.RANKING)
    assert ranked == ["Small", "Falls"]


def test_workers_on_one_machine_share_a_local_copy_that_ranks_as_the_original_does(
    lead, citations, settings, tmp_path, monkeypatch
):
    settings.DATA_DIR = tmp_path
    run_jobs()
    add_citations(lead.project, 30)
    run_jobs()
    assert len(list((tmp_path / "features").iterdir())) == 1
    original = corpora.load(lead.project_id)
    monkeypatch.setattr(corpora, "load", None)
    shared = corpora.for_fitting(lead.project_id)
    known = Evidence(np.array([1, -1, -1, 1] + [0] * 38, np.int8))
    assert isinstance(shared.features.space.topics.base, np.memmap)
    assert (
        ranking.rank(shared.features, known).scores.tolist()
        == ranking.rank(original.features, known).scores.tolist()
    )


def test_ranking_goes_on_where_no_local_copy_can_be_written(lead, citations, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "absent"
    run_jobs()
    assert lead.project.ranking.size == len(citations)
