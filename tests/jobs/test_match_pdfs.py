import io
import zipfile
from unittest.mock import patch

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from screening import storage
from screening.actions import pool
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.full_text import files
from screening.actions.locking import locked
from screening.jobs import match_pdfs
from screening.models.jobs import Job
from screening.pdfs import Inspector, limits
from screening.pdfs.links import Links
from screening.queries.full_text.drops import suggestions
from screening.workers.turns import Turn
from tests.full_texts import send_on
from tests.pdfs import made_up
from tests.support import add_citations, api, client_of, run_jobs

TITLES = [
    "Walking groups for people who have had a stroke",
    "Tai chi and the fear of falling in care homes",
    "Vitamin D for the prevention of hip fractures",
    "Home visits by nurses after a first fall",
]
WALKING, TAI_CHI, VITAMIN, UNSOUGHT = map(made_up.article, TITLES)


@pytest.fixture(scope="module")
def inspector():
    with Inspector() as inspector:
        yield inspector


@pytest.fixture
def ids(lead, inspector, monkeypatch):
    """Of three citations that are sought and one that is not."""
    monkeypatch.setattr(Inspector, "__enter__", lambda _: inspector)  # one child for all these tests
    citations = add_citations(lead.project, 4, authors=["Marlowe, A"], year=2019)
    for citation, title in zip(citations, TITLES, strict=True):
        citation.title = title
        citation.save()
    send_on(lead, citations[:3])
    Job.objects.all().delete()
    return [citation.pk for citation in citations]


def send(member, contents):
    body = {"file": [ContentFile(content, "file") for content in contents.values()], "path": list(contents)}
    return client_of(member).post(api(member.project, "full-texts/drops/"), body)


def drop(member, contents):
    drop_id = send(member, contents).json()["id"]
    run_jobs()
    return client_of(member).get(api(member.project, f"full-texts/drops/{drop_id}/")).json()


def listed(member, route="dropped-pdfs"):
    rows = client_of(member).get(api(member.project, f"full-texts/{route}/")).json()["results"]
    return {row["path"]: row for row in rows}


def articles(project):
    return dict(project.full_texts.exclude(article=None).values_list("pk", "article__name"))


def zipped(contents):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def test_a_mixed_folder_is_sorted_out_and_dropping_it_again_changes_nothing(reviewer, project, ids):
    inner = {"../../b.pdf": TAI_CHI, "__MACOSX/._b.pdf": b"x", "locked.pdf": made_up.locked()}
    folder = {
        "pdfs/no ending": WALKING,
        "pdfs/copy.pdf": WALKING,
        "pdfs/other version.pdf": made_up.article(TITLES[0], pages=3),
        "pdfs/more.zip": zipped({"inner.zip": zipped(inner)}),
        "pdfs/cut.zip": zipped(inner)[:-40],
        "pdfs/unsought.pdf": UNSOUGHT,
        "pdfs/scan.pdf": made_up.scanned(),
        "pdfs/sign-in.pdf": made_up.web_page(),
        "pdfs/cut.pdf": made_up.damaged(),
        "pdfs/.DS_Store": b"x",
    }
    counts = drop(reviewer, folder)["counts"]
    assert counts == {"waiting": 0, "attached": 2, "doubtful": 3, "refused": 4, "discarded": 0}
    assert articles(project) == {ids[0]: "no ending", ids[1]: "b.pdf"}
    said = {path: row["doubt"] for path, row in listed(reviewer).items()}
    said |= {path: row["cause"] for path, row in listed(reviewer, "refused-files").items()}
    causes = {
        "other version.pdf": "another PDF already",
        "unsought.pdf": "not sought",
        "scan.pdf": "scan",
        "sign-in.pdf": "web page",
        "cut.pdf": "damaged",
        "cut.zip": "cut short",
        "more.zip/inner.zip/locked.pdf": "password",
    }
    assert all(cause in said[f"pdfs/{path}"] for path, cause in causes.items()), said

    def everything():
        rows = project.dropped_files.values_list("pk", "state", "file")
        return set(rows), set(listed(reviewer, "refused-files")), project.events.count()

    before = everything()
    assert drop(reviewer, folder)["repeats"] == 3
    assert everything() == before


def test_answers_can_be_taken_back_and_never_replace_a_pdf_unasked(lead, reviewer, project, ids):
    contents = {"a.pdf": WALKING, "b.pdf": made_up.article(TITLES[0] + ": two years on")}
    drop(reviewer, contents)
    first, second = (api(project, f"full-texts/dropped-pdfs/{row['id']}/") for row in listed(lead).values())
    client = client_of(lead)
    assert listed(lead)["b.pdf"]["suggestions"] == [ids[0]]
    assert "has a PDF already" in client.put(second + "citation/", {"citation": ids[0]}).json()["detail"]
    for _ in range(2):
        assert client.put(second + "citation/", {"citation": ids[0], "replace": True}).status_code == 200
    assert articles(project) == {ids[0]: "b.pdf"}
    assert client.put(second + "citation/", {"citation": ids[1]}).status_code == 400
    assert client.delete(second).status_code == 400
    client.delete(second + "citation/")
    assert articles(project) == {ids[0]: "a.pdf"}

    client.delete(first + "citation/")
    assert client.delete(second).json()["state"] == "discarded"
    drop(reviewer, contents)
    assert [row["state"] for row in listed(lead).values()] == ["doubtful", "discarded"]
    assert not articles(project)

    page = reverse("dropped_pdf", args=[project.pk, listed(lead)["a.pdf"]["id"]])
    found = client.get(page, {"q": "marlowe 2019 TAI chi"}).context["choices"]
    assert [choice.citation.pk for choice in found] == [ids[1]]
    client.post(page, {"action": "attach", "citation": ids[1]})
    assert articles(project) == {ids[1]: "a.pdf"}

    files.detach(project, lead.user, file := project.full_texts.get(pk=ids[1]).article)
    assert drop(reviewer, contents)["counts"]["doubtful"] == 1
    assert file.digest in storage.needed(project.pk)


RIS = "TY  - JOUR\nTI  - {title}\nAU  - Marlowe, A\nPY  - 2019\nL1  - files/{n}/Full Text.pdf\nER  - \n"
XML = (
    "<record><contributors><authors><author>Marlowe, A</author></authors></contributors><titles>"
    "<title>{title}</title></titles><dates><year>2019</year></dates><urls><pdf-urls>"
    "<url>internal-pdf://{n}/Full%20Text.pdf</url></pdf-urls></urls></record>"
)


@pytest.mark.parametrize(
    ("name", "record", "whole"),
    [("a.ris", RIS, "{}"), ("a.xml", XML, "<xml><records>{}</records></xml>")],
    ids=["RIS", "XML"],
)
def test_an_exports_links_are_followed_unless_the_pdf_is_another_article(lead, ids, name, record, whole):
    export = whole.format("".join(record.format(title=title, n=n) for n, title in enumerate(TITLES)))
    pdfs = {f"files/{n}/Full Text.pdf": pdf for n, pdf in enumerate([made_up.scanned(), VITAMIN])}
    pdfs["files/9/Full Text.pdf"] = made_up.scanned(3)
    drop(lead, {"library.zip": zipped(pdfs | {name: export})})
    scan, misfiled, unlinked = listed(lead).values()
    assert (scan["citation"], unlinked["citation"]) == (ids[0], None)
    assert (misfiled["state"], misfiled["suggestions"]) == ("doubtful", [ids[2], ids[1]])
    assert lead.project.citations.count() == 4


def test_a_link_names_one_file_or_none():
    links = Links([(r"C:\Library\12\a.pdf", 1), ("13/a.pdf", 2), ("b.pdf", 3), ("/etc/c.pdf", None)])
    paths = ["x/12/A.pdf", "a.pdf", "14/a.pdf", "x/b.pdf", "c.pdf"]
    assert [links.citation_of(path) for path in paths] == [1, None, None, 3, None]
    assert links.citation_of("x/b.pdf", ["y/b.pdf"]) is None


def test_the_job_carries_on_after_giving_way_or_failing(lead, project, ids):
    send(lead, {"all.zip": zipped({"a.pdf": WALKING, "b.pdf": TAI_CHI, "c.pdf": VITAMIN})})
    with patch.object(Turn, "gives_way", return_value=True):
        run_jobs()
    assert list(listed(lead)) == ["all.zip/a.pdf"]
    settle = match_pdfs.dropped_pdfs.settle

    def fail_on_one(project, matched):
        assert "b.pdf" not in [dropped.name for dropped, *_ in matched]
        settle(project, matched)

    with patch.object(match_pdfs.dropped_pdfs, "settle", fail_on_one):
        for _ in range(7):
            match_pdfs.jobs.retry_now(job := Job.objects.get(kind="match_pdfs"))
            Job.objects.filter(pk=job.pk).update(attempts=job.attempts)
            run_jobs(may_fail=True)
    assert articles(project) == {ids[0]: "a.pdf", ids[2]: "c.pdf"}
    assert list(listed(lead, "refused-files")) == ["all.zip/b.pdf"]


def test_a_further_pdf_adds_one_query_to_those_under_the_lock(lead, project, ids):
    settle, counts = match_pdfs.dropped_pdfs.settle, []

    def counted(*arguments):
        with CaptureQueriesContext(connection) as queries:
            settle(*arguments)
        counts.append(len(queries))

    with (
        patch.object(match_pdfs.dropped_pdfs, "settle", counted),
        patch.object(match_pdfs, "STEP_SECONDS", 999),
    ):
        drop(lead, {"a.pdf": WALKING})
        drop(lead, {"b.pdf": TAI_CHI, "c.pdf": VITAMIN})
    assert len(articles(project)) == 3
    assert counts[1] <= counts[0] + 1


def test_a_twin_that_arrives_during_the_job_is_weighed(lead, project, ids):
    match = match_pdfs.Matcher.match

    def match_then_edit(*arguments):
        if project.citations.filter(pk=ids[3], title=TITLES[3]).update(title=TITLES[0]):
            with locked(project):
                pool.changed(project)
        return match(*arguments)

    with patch.object(match_pdfs.Matcher, "match", match_then_edit):
        assert drop(lead, {"a.pdf": WALKING})["counts"]["doubtful"] == 1


def test_limits_are_named(lead, ids, monkeypatch):
    assert "up to 100 files" in send(lead, {f"{n}.pdf": b"x" for n in range(101)}).json()["detail"]
    monkeypatch.setattr(limits, "MAX_FILES_IN_DROP", 3)
    monkeypatch.setattr(limits, "MAX_PDF_BYTES", 10_000)
    assert "limit of 3 files" in send(lead, dict.fromkeys("abcd", b"x")).json()["detail"]
    drop(lead, {"many.zip": zipped(dict.fromkeys("abc", b"x"))})
    drop(lead, {"one.zip": zipped({"large.pdf": made_up.pdf([], padding=10_000)})})
    refused = listed(lead, "refused-files")
    assert "limit of 3 files" in refused["many.zip"]["cause"]
    assert "larger than the limit" in refused["one.zip/large.pdf"]["cause"]


def test_a_pdf_that_came_early_is_pointed_to_and_follows_its_citation_through_a_merge(lead, project, ids):
    drop(lead, {"early.pdf": UNSOUGHT})
    mark_duplicate(lead, project.citations.get(pk=ids[3]), project.citations.get(pk=ids[0]))
    [offered] = suggestions(project, project.dropped_files.all()).values()
    assert [choice.citation.pk for choice in offered] == [ids[0]]
    page = client_of(lead).get(reverse("missing_full_texts", args=[project.pk])).text
    assert "1 uploaded PDF is still to check" in page


def test_a_pdf_that_came_early_is_attached_once_its_citation_is_relevant(lead, project, ids):
    drop(lead, {"early.pdf": UNSOUGHT})
    send_on(lead, add_citations(project, 1))
    run_jobs()
    assert (articles(project), listed(lead)["early.pdf"]["state"]) == ({}, "doubtful")
    send_on(lead, [project.citations.get(pk=ids[3])])
    run_jobs()
    assert articles(project) == {ids[3]: "early.pdf"}
