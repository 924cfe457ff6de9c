"""Taking a file in. screening.jobs.import_file reads it."""

from typing import IO

from django.db import transaction

from screening import access, blobs
from screening.actions import jobs
from screening.models.imports import Import
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership

IMPORT_FILE = JobKind("import_file", Queue.IMPORTS)


def start_import(lead: Membership, file: IO[bytes], name: str, source: str = "") -> Import:
    access.require_lead(lead)
    upload = Import.objects.create(
        project=lead.project, created_by=lead.user, file_name=name[-255:], source=source
    )
    try:
        blobs.put(lead.project_id, upload.blob_name, file)
        with transaction.atomic():
            jobs.request(IMPORT_FILE, lead.project_id, upload.pk)
    except Exception:
        blobs.delete(lead.project_id, upload.blob_name)
        upload.delete()
        raise
    return upload
