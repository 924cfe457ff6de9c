"""Store and assign the draws of a large double-check, a batch at a time."""

import time

from screening import arrays, blobs
from screening.actions.finishing.double_check import DOUBLE_CHECK, carry_on
from screening.actions.locking import locked
from screening.models.stopping import DoubleCheck
from screening.workers.leases import Lease
from screening.workers.turns import Turn


def run(lease: Lease) -> None:
    project, check = lease.job.project, DoubleCheck.objects.get(pk=lease.job.target)
    if file := blobs.fetch(project.pk, check.blob_name):
        with file:
            drawn = arrays.unpack(file.read())["ids"]
        turn = Turn(DOUBLE_CHECK, project, target=check.pk)
        while not check.is_drawn:
            began = time.monotonic()
            with locked(project):
                lease.confirm()
                carry_on(check, drawn)
            time.sleep(time.monotonic() - began)  # so that waiting decisions get the lock
            if turn.gives_way():
                return
    blobs.delete(project.pk, check.blob_name)
