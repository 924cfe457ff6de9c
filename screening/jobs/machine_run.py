"""Carry out or undo an exclusion by machine, a few hundred citations at a time."""

from screening import arrays, blobs
from screening.actions.batches import paced
from screening.actions.finishing import machine
from screening.actions.locking import locked
from screening.models.stopping import MachineRun, RunState
from screening.workers.leases import Lease


def run(lease: Lease) -> None:
    order = MachineRun.objects.select_related("project").get(pk=lease.job.target)
    if order.state == RunState.EXCLUDING:
        _exclude(order, lease)
    blobs.delete(order.project_id, order.blob_name)
    if order.state == RunState.UNDOING:
        _undo(order, lease)


def _exclude(order: MachineRun, lease: Lease) -> None:
    if not (file := blobs.fetch(order.project_id, order.blob_name)):
        raise OSError("The list of citations to exclude is gone. Undo this exclusion and make it again.")
    with file:
        chosen = arrays.unpack(file.read())["ids"].tolist()
    for ids in paced(chosen):
        with locked(order.project):
            lease.confirm()
            order.refresh_from_db(fields=["state", "excluded"])
            if order.state != RunState.EXCLUDING:
                return
            machine.exclude_batch(order, ids)
    MachineRun.objects.filter(pk=order.pk, state=RunState.EXCLUDING).update(state=RunState.DONE)


def _undo(order: MachineRun, lease: Lease) -> None:
    for ids in paced(list(order.exclusions.filter(decision__current=True).values_list("pk", flat=True))):
        with locked(order.project):
            lease.confirm()
            machine.undo_batch(order, ids)
    MachineRun.objects.filter(pk=order.pk).update(state=RunState.UNDONE)
