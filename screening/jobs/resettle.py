"""Derive every status again, in batches, after a change that touched too many to do at once."""

from screening.actions.batches import paced
from screening.actions.deciding import changes
from screening.actions.locking import locked
from screening.stages import STAGES
from screening.workers.leases import Lease


def run(lease: Lease) -> None:
    project = lease.job.project
    for stage in STAGES:
        for chunk in paced(list(changes.under_way(stage, project))):
            with locked(project):
                lease.confirm()
                changes.follow_up(stage, project, chunk)
