"""Read an uploaded file into citations, which no one sees until all are written."""

from dataclasses import fields

from django.db import transaction

from screening import blobs, formats
from screening.actions import events, pool
from screening.actions.locking import locked
from screening.models.citations import Citation
from screening.models.imports import Import, ImportState
from screening.models.jobs import Job
from screening.rules.chunks import chunks
from screening.workers.leases import Lease

COPIED = [field.name for field in fields(formats.Record) if hasattr(Citation, field.name)]


def run(lease: Lease) -> None:
    upload = Import.objects.select_related("project").filter(pk=lease.job.target).first()
    if upload is None:
        return
    if upload.is_under_way:
        _clear(upload)  # what an interrupted run left
        try:
            _read(upload, lease)
        except formats.FormatError as error:
            _fail(upload, str(error))
    blobs.delete(upload.project_id, upload.blob_name)


def give_up(job: Job) -> None:
    upload = Import.objects.get(pk=job.target)
    if upload.is_under_way:
        _fail(upload, f"The import kept failing on the server. {job.error}")
    blobs.delete(upload.project_id, upload.blob_name)


def _read(upload: Import, lease: Lease) -> None:
    if not (file := blobs.fetch(upload.project_id, upload.blob_name)):
        raise formats.FormatError("The uploaded file is gone. Please upload it again.")
    with file:
        reading = formats.read(file, upload.file_name)
        upload.state, upload.format, upload.added = ImportState.RUNNING, reading.format, 0
        for records in chunks(reading):
            citations = [
                Citation(
                    project_id=upload.project_id,
                    batch=upload,
                    **{name: getattr(record, name) for name in COPIED},
                )
                for record in records
            ]
            with transaction.atomic():
                lease.confirm()
                upload.added += len(Citation.objects.bulk_create(citations))
                upload.progress = reading.fraction_read
                upload.save()
    with locked(upload.project) as project:
        lease.confirm()
        upload.state, upload.progress = ImportState.DONE, 1
        upload.skipped, upload.warnings = [str(problem) for problem in reading.problems], reading.warnings
        upload.save()
        pool.changed(project)
        events.record(project, upload.created_by, "file imported", file=upload.file_name, added=upload.added)


def _fail(upload: Import, cause: str) -> None:
    _clear(upload)
    upload.state, upload.error, upload.added = ImportState.FAILED, cause, 0
    upload.save()


def _clear(upload: Import) -> None:
    for ids in chunks(list(upload.citations.values_list("pk", flat=True))):
        Citation.objects.filter(pk__in=ids).only("pk").delete()
