"""Derive every status again, in batches, after a change that touched too many to do at once."""

from screening.actions import status
from screening.actions.locking import locked
from screening.rules.chunks import chunks
from screening.workers.leases import Lease


def run(lease: Lease) -> None:
    project = lease.job.project
    ids = set(project.citations.started().values_list("pk", flat=True))
    for chunk in chunks(sorted(ids.union(project.assignments.values_list("citation", flat=True)))):
        with locked(project):
            lease.confirm()
            status.refresh(project, chunk)
