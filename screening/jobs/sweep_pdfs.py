"""Delete the stored bytes that no row names."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from screening import storage
from screening.actions import jobs
from screening.actions.full_text.files import SWEEP
from screening.models.stored import StoredPdf
from screening.workers.leases import Lease
from screening.workers.turns import Turn

GRACE = timedelta(hours=6)  # from putting bytes to making their row, which may wait for a long job


def run(lease: Lease) -> None:
    project = lease.job.project
    stored = StoredPdf.objects.filter(project=project)
    turn = Turn(SWEEP, project)
    for digest in set(stored.values_list("digest", flat=True)) - storage.needed(project.pk):
        with transaction.atomic():  # `storage.put` and `storage.hold` wait for this row's lock
            lease.confirm()
            old = stored.filter(digest=digest, put_at__lt=timezone.now() - GRACE).select_for_update().first()
            if not old:
                jobs.request(SWEEP, project.pk, delay=GRACE)
            elif digest not in storage.needed(project.pk):
                storage.erase(old)
                old.delete()
        if turn.gives_way():
            return
