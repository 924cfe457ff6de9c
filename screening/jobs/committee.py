"""Have the committee mark the new citations that have no mark yet."""

from datetime import timedelta

import numpy as np
from django.db import transaction

from learning.committee import BAGS, TooFewDecisions, cross_validate, vote
from screening.actions.batches import paced
from screening.models.projects import Project
from screening.models.updates import INHERIT, CommitteeMark, CommitteeRefusal
from screening.queries.finishing.timeline import is_importing
from screening.queries.updates.new_searches import to_judge, to_learn_from
from screening.rules.consensus import Status
from screening.training.corpus import documents
from screening.workers.leases import Lease

WAIT = timedelta(seconds=3)


def run(lease: Lease) -> None:
    project = lease.job.project
    inheriting = project.jobs.pending().filter(kind=INHERIT.name).exists()
    if inheriting or is_importing(project):
        lease.run_again_after(WAIT)
    if inheriting:
        return
    try:
        _mark(project, lease)
    except TooFewDecisions as refusal:
        CommitteeRefusal(project=project, reason=str(refusal)).save()
    else:
        CommitteeRefusal.objects.filter(project=project).delete()


def _mark(project: Project, lease: Lease) -> None:
    if not (new := sorted(to_judge(project).filter(committee_mark=None).values_list("pk", flat=True))):
        return
    old = dict(sorted(to_learn_from(project).values_list("pk", "status")))
    relevant = np.array([status == Status.RELEVANT for status in old.values()], bool)
    known = list(documents(old))
    verdicts = vote(known, relevant, list(documents(new)), project.seed)
    training = project.committee_trainings.create(
        relevant=int(relevant.sum()),
        irrelevant=int((~relevant).sum()),
        kept=cross_validate(known, relevant, project.seed),
    )
    for rows in paced(zip(new, verdicts.votes.tolist(), verdicts.needs_reading.tolist(), strict=True)):
        marks = [
            CommitteeMark(
                citation_id=pk,
                project=project,
                votes=votes,
                voters=BAGS,
                needs_reading=read,
                training=training,
            )
            for pk, votes, read in rows
        ]
        with transaction.atomic():
            lease.confirm()
            CommitteeMark.objects.bulk_create(marks, ignore_conflicts=True)
