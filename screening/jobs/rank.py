"""Retrain a project's model and swap its priority table."""

import numpy as np

from learning.options import Basis
from learning.ranking import rank
from screening.actions import jobs, priority
from screening.actions.locking import locked
from screening.models.decisions import DecisionKind
from screening.queries.ranking import Order
from screening.training import corpus as corpora
from screening.training import evidence
from screening.workers.leases import Lease


def run(lease: Lease) -> None:
    project = lease.job.project
    if not project.citation_count:
        return
    corpus = corpora.cached(project.pk)
    if corpus is None or not len(corpus.ids):
        jobs.request(jobs.FEATURES, project.pk)  # which asks for a ranking when it is done
        return
    # Read before the labels, so that the count never claims a decision that the model did not see.
    by_people = project.decisions.standing().exclude(kind=DecisionKind.MACHINE)
    decided = np.fromiter(by_people.values_list("citation", flat=True), np.int64)

    ranking = rank(corpus.features, evidence.gather(project, corpus), evidence.options(project))

    rows = np.lexsort((-ranking.priority, np.isin(corpus.ids, decided)))
    rows = rows[corpus.ids[rows] != corpora.GONE]
    scores = ranking.scores[rows] if ranking.basis == Basis.MODEL else np.full(len(rows), np.nan, np.float32)
    decisions_used = int(np.isin(decided, corpus.ids).sum())
    with locked(project):
        lease.confirm()
        priority.swap(project, Order(corpus.ids[rows], scores), ranking.basis, decisions_used)
