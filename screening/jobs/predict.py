"""Work out a project's probabilities, reading times and learning curve."""

from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils import timezone

from learning.forecasts.cross_validation import measure_curve
from learning.forecasts.reading_time import ReadingTime
from learning.probabilities import predict
from screening import arrays
from screening.models.predictions import NIGHTLY, ON_DEMAND, Outlook
from screening.models.projects import Project
from screening.models.ranking import Ranking
from screening.queries.finishing.sequence import sequence
from screening.training import corpus as corpora
from screening.training import evidence
from screening.training.corpus import GONE, Corpus
from screening.workers.leases import Lease

# A project rests this many times as long as its last refresh took, and so has a bounded share of the worker.
REST = 20
MIN_REST = timedelta(minutes=2)


def run(lease: Lease) -> None:
    job = lease.job
    last = Outlook.objects.filter(project=job.project).only("begun_at", "finished_at").first()
    if last and job.target != ON_DEMAND:
        if not Ranking.objects.filter(project=job.project, ranked_at__gt=last.begun_at).exists():
            return
        rested_at = last.finished_at + max(MIN_REST, REST * (last.finished_at - last.begun_at))
        if job.target != NIGHTLY and rested_at > timezone.now():
            lease.run_again_after(rested_at - timezone.now())
            return
    latest = _work_out(job.project)
    with transaction.atomic():
        lease.confirm()
        if latest:
            latest.save()
        else:
            Outlook.objects.filter(project=job.project).delete()


def _work_out(project: Project) -> Outlook | None:
    begun_at = timezone.now()
    corpus = corpora.for_fitting(project.pk)
    if corpus is None:
        return None
    known = evidence.gather(project, corpus)
    predicted = predict(corpus.features, known, evidence.options(project), evidence.combination(project))
    if predicted is None:
        return None
    rows = np.argsort(corpus.ids)
    rows = rows[corpus.ids[rows] != GONE]
    ids = corpus.ids[rows]
    row_of = dict(zip(ids.tolist(), rows.tolist(), strict=True))

    settled = [e for e in sequence(project).entries if not e.unsettled and e.citation in row_of]
    points = measure_curve(
        corpus.features,
        np.array([row_of[entry.citation] for entry in settled]),
        np.array([entry.found for entry in settled]),
        project.seed,
    )
    seconds = _reading_seconds(project, corpus, row_of)
    return Outlook(
        project=project,
        begun_at=begun_at,
        finished_at=timezone.now(),
        pool_version=corpus.pool_version,
        decisions_used=int(np.count_nonzero(known.labels)),
        predictions=arrays.pack(ids=ids, **{name: each[rows] for name, each in predicted._asdict().items()}),
        reading_seconds=arrays.pack(ids=ids, seconds=seconds[rows].astype(np.float32)),
        learning_curve=arrays.pack(**points._asdict()),
    )


def _reading_seconds(project: Project, corpus: Corpus, row_of: dict[int, int]) -> np.ndarray:
    """For each row: the present members' own paces, weighted by how much each has screened."""
    words = corpus.features.words
    paces, weights = [ReadingTime().predict(words)], [1e-9]
    for member in project.members.active():
        votes = member.decisions.votes().order_by("pk").values_list("citation", "seconds")
        if timed := [(words[row_of[pk]], seconds) for pk, seconds in votes if seconds and pk in row_of]:
            paces.append(ReadingTime.fit(*zip(*timed, strict=True)).predict(words))
            weights.append(len(timed))
    return np.average(paces, axis=0, weights=weights)
