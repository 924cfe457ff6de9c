"""Derive every status again, in batches, after a change that touched too many to do at once."""

from screening.actions.batches import paced
from screening.actions.deciding import status
from screening.actions.locking import locked
from screening.workers.leases import Lease


def run(lease: Lease) -> None:
    project = lease.job.project
    for chunk in paced(list(status.under_way(project))):
        with locked(project):
            lease.confirm()
            status.refresh(project, chunk)
