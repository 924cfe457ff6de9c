import errno
import os

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from screening import storage
from tests.full_texts import add_pdf, send_on
from tests.pdfs import made_up
from tests.support import api, client_of

ARTICLE = made_up.article("Tai chi")


@pytest.fixture
def citation(lead, citations):
    return send_on(lead, citations[:1])[0]


@pytest.fixture
def url(project, citation):
    return api(project, f"full-texts/{citation.pk}/")


def upload(client, url, data, name="article.pdf", **fields):
    return client.post(f"{url}pdf/", {"file": ContentFile(data, name), **fields})


def test_the_same_bytes_come_back_and_cannot_run_in_the_page(reviewer, url):
    client = client_of(reviewer)
    assert client.get(f"{url}pdf/").status_code == 404
    assert upload(client, url, ARTICLE, "a*;<b>.html").json()["article"]
    response = client.get(f"{url}pdf/", HTTP_ACCEPT="application/pdf")
    assert response.getvalue() == ARTICLE
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == 'attachment; filename="a___b_.html.pdf"'
    assert response["X-Content-Type-Options"] == "nosniff"
    assert response["Content-Security-Policy"].startswith("sandbox;")
    assert response["Cache-Control"].startswith("private, no-store")
    assert client.get(f"{url}pdf/", HTTP_IF_NONE_MATCH=response["ETag"]).status_code == 304
    part = client.get(f"{url}pdf/", HTTP_RANGE="bytes=5-9")
    assert (part.status_code, part.content) == (206, ARTICLE[5:10])
    for headers in ({"Range": "bytes=9-5"}, {"Range": "bytes=5-9", "If-Range": '"replaced"'}):
        assert client.get(f"{url}pdf/", headers=headers).getvalue() == ARTICLE


def test_what_is_plainly_no_pdf_is_refused_with_its_cause(lead, url, monkeypatch):
    monkeypatch.setattr("screening.pdfs.contents.MAX_PDF_BYTES", 1000)
    client = client_of(lead)
    for data, cause in [
        (b"", "empty"),
        (made_up.web_page(), "web page"),
        (b"PK", "not a"),
        (ARTICLE, "limit"),
    ]:
        response = upload(client, url, data)
        assert response.status_code == 400 and cause in response.json()["detail"]
    assert client.get(f"{url}files/").json()["count"] == 0


def test_a_full_disk_is_not_acknowledged_and_leaves_no_part(lead, url, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    storage.erase_project(lead.project_id)  # an earlier test's
    monkeypatch.setattr(os, "fsync", full)
    response = upload(client_of(lead), url, ARTICLE)
    assert response.status_code == 503 and "full" in response.json()["detail"]
    assert not lead.project.full_text_files.exists() and not storage.present(lead.project_id)


def test_files_are_listed_chosen_removed_and_erased(lead, reviewer, url):
    client = client_of(reviewer)
    one = f"{url}files/{upload(client, url, ARTICLE, supplement=True).json()['id']}/"
    assert client.get(f"{url}pdf/").status_code == 404
    assert client.get(f"{one}pdf/").getvalue() == ARTICLE
    assert client.patch(one, {"use_as": "article"}).json()["article"]
    client.delete(one)
    assert [file["removed"] for file in client.get(f"{url}files/").json()["results"]] == [True]
    assert client.patch(one, {"removed": False}, format="json").json()["article"]
    assert "Remove it first" in client_of(lead).delete(f"{one}?erase=true").json()["detail"]
    client.delete(one)
    assert client.delete(f"{one}?erase=true").status_code == 403
    assert client_of(lead).delete(f"{one}?erase=true").status_code == 204
    assert client.get(f"{one}pdf/").status_code == 404


def test_the_page_shows_a_files_problem(lead, citation):
    add_pdf(lead, citation, "Locked", problem="locked")
    page = client_of(lead).get(reverse("full_text", args=[lead.project_id, citation.pk])).text
    assert "locked with a password" in page and "Use as the article" not in page
