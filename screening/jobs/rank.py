"""Retrain a project's model and swap its priority table. What the order does not need is left to others."""

import numpy as np
from django.db import transaction

from learning.options import Basis
from learning.ranking import rank
from screening.actions import jobs
from screening.actions.citations import search
from screening.actions.ranking import model_periods, predictions, priority
from screening.actions.ranking.options import keep_embedding, request_suggestions
from screening.models.decisions import DecisionKind
from screening.models.projects import Project
from screening.models.ranking import Explanation
from screening.queries.columns import ids_of
from screening.queries.ranking.state import Order
from screening.training import cache, evidence
from screening.training import corpus as corpora
from screening.training.corpus import Corpus
from screening.workers.leases import Lease
from screening.workers.turns import Turn

TURN_SECONDS = 0.5


def run(lease: Lease) -> None:
    project = lease.job.project
    if not project.citation_count:
        return
    kept = cache.get(project.pk)
    if kept is None:
        if not project.jobs.pending().filter(kind=jobs.FEATURES.name).exists():
            jobs.request(jobs.FEATURES, project.pk)  # which asks for a ranking when it is done
        return
    turn = Turn(jobs.RANK, project, TURN_SECONDS)
    while not kept.is_ready(seconds=0.1):
        if turn.gives_way():
            return
    _rank(lease, project, kept.corpus)
    with transaction.atomic():
        predictions.request_refresh(project.pk)
        request_suggestions(project)
    if kept.corpus.pool_version == project.pool_version:
        search.catch_up(project)
        # The features job has asked already, unless the database was copied or the embedding model changed.
        keep_embedding(project)


def _rank(lease: Lease, project: Project, corpus: Corpus) -> None:
    # Read before the labels, so that the count never claims a decision that the model did not see.
    by_people = project.decisions.standing().exclude(kind=DecisionKind.MACHINE)
    decided = ids_of(by_people, "citation")

    known = evidence.gather(project, corpus)
    ranking = rank(corpus.features, known, evidence.options(project))

    begun = ids_of(project.citations.started())
    rows = np.lexsort((-ranking.priority, np.isin(corpus.ids, begun)))
    rows = rows[corpus.ids[rows] != corpora.GONE]
    scores = ranking.scores[rows] if ranking.basis == Basis.MODEL else np.full(len(rows), np.nan, np.float32)
    decisions_used = int(np.isin(decided, corpus.ids).sum())
    semantic = known.embeddings is not None and ranking.basis == Basis.MODEL
    explanation = Explanation(project=project, explainer=ranking.explainer.to_bytes(), semantic=semantic)
    with transaction.atomic():
        priority.swap(project, Order(corpus.ids[rows], scores), ranking.basis, decisions_used)
        explanation.save()
        model_periods.record(project, ranking.fitted)
        lease.confirm()  # last, since it locks the job's row, which every decision updates
