import base64
import random

import pytest
from django.conf import settings

from screening import storage
from screening.actions.archives import uploads
from screening.actions.deciding.decisions import decide
from screening.actions.full_text import files
from screening.errors import Refused
from screening.queries.archives.writing import archive
from screening.stages import FULL_TEXTS
from tests.full_texts import add_pdf, send_on
from tests.jobs.test_restore import assert_left_nothing, contents, edited, lines_of, packed, restored
from tests.pdfs import made_up


@pytest.fixture
def review(lead, citations, monkeypatch):
    monkeypatch.setattr(storage, "CHUNK_BYTES", 500)
    first, second = send_on(lead, citations[:2])
    files.detach(lead.project, lead.user, add_pdf(lead, second, "Removed"))
    for citation in (first, second):
        add_pdf(lead, citation, "Same")
    decide(FULL_TEXTS, lead, first, "relevant")
    return lead.project


@pytest.mark.parametrize("max_blob_bytes", [2**30, 0], ids=["small", "large"])
def test_pdfs_travel(review, lead, monkeypatch, max_blob_bytes):
    monkeypatch.setattr(uploads, "MAX_BLOB_BYTES", max_blob_bytes)
    copy = restored(lead.user, b"".join(archive(review))).project
    for table in ("FullTextFile", "FullTextStatus", "FullTextDecision"):
        assert contents(copy)[table] == contents(review)[table] != []
    storage.erase_project(review.pk)
    assert storage.present(copy.pk) == storage.attached(copy.pk)
    with storage.open(copy.pk, copy.full_texts.earliest("pk").article.digest) as file:
        assert file.read() == made_up.article("Same")
    assert not list(settings.DATA_DIR.glob("pdfs/restoring/*"))


def test_a_row_cannot_name_bytes_that_the_archive_does_not_bring(review, outsider):
    lines, digest = lines_of(review), review.full_text_files.earliest("pk").digest
    start = lines.index({"table": "pdfs", "fields": ["digest", "data"]}) + 1
    other_bytes = base64.b64encode(random.Random(0).randbytes(500)).decode()
    for data, cause in [
        (packed([*lines[:start], lines[-1]]), "does not hold"),
        (edited(review, "fulltextfile", "digest", f"../{review.pk}/{digest}"[:64]), "no citation"),
        (edited(review, "pdfs", "data", other_bytes), "not the one"),
        (edited(review, "pdfs", "data", 7), "not valid"),
        (edited(review, "fulltextfile", "size", 1), "size"),
        (edited(review, "fulltextfile", "problem", "odd"), "not valid"),
    ]:
        restore = restored(outsider, data)
        assert_left_nothing(restore, cause)
        assert not storage.present(restore.pk)


def test_no_archive_is_made_that_would_lack_a_pdf(review):
    storage.erase_project(review.pk)
    with pytest.raises(Refused, match=r"\.pdf”, a PDF of .* is missing"):
        archive(review)
