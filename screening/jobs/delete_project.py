"""Erase a project that its lead has deleted, a little at a time, so that no other project waits."""

from contextlib import suppress

from django.db import transaction
from django.db.models import CASCADE, RESTRICT, RestrictedError

from screening import blobs, storage
from screening.actions.archives import stand_ins
from screening.actions.batches import paced
from screening.models.blobs import Blob
from screening.models.citations import Citation
from screening.models.search import SearchText
from screening.models.semantic import Embedding
from screening.workers.leases import Lease


def run(lease: Lease) -> None:
    project = lease.job.project
    for name in set(Blob.objects.filter(project=project).values_list("name", flat=True)):
        blobs.delete(project.pk, name)
    for model in (SearchText, Embedding):  # which do not go with their citations
        for chunk in paced(list(model.objects.filter(project=project).values_list("pk", flat=True))):
            model.objects.filter(pk__in=chunk).delete()
    copies = project.citations.filter(duplicate_of__isnull=False)
    for chunk in paced(list(copies.values_list("pk", flat=True))):
        Citation.objects.filter(pk__in=chunk).update(duplicate_of=None)
    for chunk in paced(list(project.citations.values_list("pk", flat=True))):
        # Whatever something else still points to goes with the project itself.
        with suppress(RestrictedError), transaction.atomic():
            _erase(chunk)
    storage.erase_project(project.pk)  # late, so that it finds an upload that was under way
    accounts = stand_ins.accounts_of(project)
    with transaction.atomic():
        project.delete()
        accounts.delete()


def _erase(citation_ids: list[int]) -> None:
    for relation in Citation._meta.related_objects:
        if relation.on_delete in (CASCADE, RESTRICT):
            rows = relation.field.model._base_manager
            rows.filter(**{f"{relation.field.name}__in": citation_ids}).delete()
    Citation.objects.filter(pk__in=citation_ids).only("pk").delete()
