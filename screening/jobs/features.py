"""Bring a project's features in line with its pool of citations."""

from datetime import timedelta

import numpy as np

from screening.actions import jobs
from screening.actions.citations import search
from screening.actions.ranking import options, retraining
from screening.queries.columns import ids_of
from screening.queries.ranking.terms import learning_terms
from screening.training import corpus as corpora
from screening.training.corpus import GONE, Corpus
from screening.workers.leases import Lease

# Rows that are gone still sway the word frequencies, so past this share the features are built anew.
MAX_GONE = 0.2
# The ranking goes first, and starts the search index when it is done. This is for one that fails or is long.
INDEX_AT_THE_LATEST = timedelta(seconds=20)


def run(lease: Lease) -> None:
    project = lease.job.project
    corpus = corpora.load(project.pk) or Corpus()
    pool = project.citations.in_pool()
    wanted = ids_of(pool)
    edited = list(pool.filter(edited_in__gt=corpus.pool_version).values_list("pk", flat=True))
    corpus.ids[~np.isin(corpus.ids, wanted) | np.isin(corpus.ids, edited)] = GONE
    if np.count_nonzero(corpus.ids == GONE) > MAX_GONE * len(corpus.ids):
        corpus = Corpus()
    corpus.extend(project, np.setdiff1d(wanted, corpus.ids), learning_terms(project))
    corpus.pool_version = project.pool_version
    lease.confirm()
    corpora.save(project.pk, corpus)
    jobs.request(jobs.RANK, project.pk)
    retraining.request_rechecks(project)
    search.catch_up(project, INDEX_AT_THE_LATEST)
    options.keep_embedding(project)
