"""PDFs in a bucket, through the real client."""

import zipfile
from hashlib import sha256
from io import BytesIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from screening import storage
from screening.actions.deciding.decisions import decide
from screening.actions.full_text import drops
from screening.actions.team.projects import delete_project
from screening.database import pdfs
from screening.errors import Unavailable
from screening.models.jobs import Job
from screening.queries.archives.writing import archive
from screening.queries.full_text.extraction import included_pdfs
from screening.stages import FULL_TEXTS
from tests.actions.full_text.test_files import sweep, upload
from tests.fake_s3 import bucket
from tests.full_texts import add_pdf, send_on
from tests.jobs.test_restore import restored
from tests.pdfs import made_up
from tests.support import add_citations, client_of, run_jobs

__all__ = ["bucket"]

TITLE = "Tai chi to prevent falls in older people living at home: a randomised trial"
PDF = made_up.article(TITLE)


@pytest.fixture
def citation(lead, bucket):
    [made] = send_on(lead, add_citations(lead.project, 1, title=TITLE))
    Job.objects.all().delete()
    return made


def key(project, data=PDF):
    return f"pdfs/{project.pk}/{sha256(data).hexdigest()}.pdf"


def test_a_large_upload_is_stored_and_inspected_and_only_members_fetch_it(
    lead, reviewer, outsider, citation, bucket
):
    data = made_up.pdf([made_up.PROSE], padding=9_000_000)  # which goes in parts
    url = f"/api/v1/projects/{lead.project_id}/full-texts/{citation.pk}/pdf/"
    assert client_of(lead.user).post(url, {"file": BytesIO(data)}).status_code == 201
    run_jobs()
    assert bucket.objects == {key(lead.project, data): data}
    assert lead.project.full_text_files.get().pages == 1
    assert client_of(reviewer.user).get(url).getvalue() == data
    assert [client_of(outsider).get(url).status_code, Client().get(url).status_code] == [404, 401]
    bucket.objects.clear()
    assert client_of(reviewer.user).get(url).status_code == 404


def test_a_dropped_zip_is_matched_and_exported_and_the_sweep_takes_only_the_zip(lead, citation, bucket):
    with zipfile.ZipFile(packed := BytesIO(), "w") as zipped:
        zipped.writestr("download.pdf", PDF)
    drops.receive(lead, [("all.zip", packed)])
    run_jobs()
    decide(FULL_TEXTS, lead, citation, "relevant")
    exported = zipfile.ZipFile(BytesIO(b"".join(included_pdfs(lead))))
    assert [exported.read(name) for name in exported.namelist()] == [PDF]
    assert len(sweep(lead.project)) == 2
    sweep(lead.project, hours_later=7)
    assert bucket.objects == {key(lead.project): PDF}


def test_an_archive_brings_them_to_a_new_project_and_deleting_one_spares_the_other(lead, citation, bucket):
    added = [made_up.article(title) for title in ("First", "Second", "Third")]
    for title in ("First", "Second", "Third"):
        add_pdf(lead, citation, title)
    copy = restored(lead.user, b"".join(archive(lead.project))).project
    delete_project(lead, lead.project.name)
    run_jobs()
    assert bucket.objects == {key(copy, data): data for data in added}


def test_a_backup_holds_them_and_a_restore_puts_them_back(transactional_db, lead, citation, bucket, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("The same code, after a slow copy of the rows.")
    add_pdf(lead, citation, TITLE)
    call_command("backup", file := tmp_path / "backup.sqlite3")
    bucket.objects.clear()
    pdfs.copy_from(file)
    assert bucket.objects == {key(lead.project): PDF}


def test_a_bucket_that_refuses_is_named_as_the_cause_and_no_row_is_made(lead, citation, bucket):
    kept = add_pdf(lead, citation, "Kept")
    bucket.refuses = True
    with pytest.raises(Unavailable, match="could not be stored"):
        upload(lead, citation, PDF)
    with pytest.raises(Unavailable, match="cannot be reached"):
        storage.open(lead.project_id, kept.digest)
    assert list(lead.project.full_text_files.all()) == [kept]
