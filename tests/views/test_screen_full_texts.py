from io import BytesIO
from uuid import uuid4

import pytest

from screening.actions.deciding.decisions import decide
from screening.actions.full_text.files import attach
from screening.actions.ranking.terms import label_term
from screening.models.full_texts import FullTextDecision
from screening.models.open_access import OpenCopy, Version
from screening.queries.team.progress import progress
from screening.stages import ABSTRACTS, FULL_TEXTS
from screening.views.screen.owner import owner_key
from tests.full_texts import send_on
from tests.pdfs import made_up
from tests.support import add_citations, client_of
from tests.views import test_screen as abstracts


@pytest.fixture
def report(lead):
    return send_on(lead, add_citations(lead.project, 1))[0]


def post(member, route, **body):
    url = f"/projects/{member.project_id}/full-texts/screen/{route}/"
    return client_of(member).post(url, {"seat": owner_key(member, FULL_TEXTS)} | body, format="json")


def vote(member, citation, label, **more):
    change = {"action": "decide", "citation": citation.pk, "request_id": uuid4(), "seen": None}
    return post(member, "save", **change | {"label": label} | more)


def test_a_change_reaches_only_the_stage_that_it_was_made_in(lead, reviewer, report):
    [unsought] = add_citations(lead.project, 1)
    assert vote(reviewer, report, "relevant", seat=owner_key(reviewer)).status_code == 403
    assert (
        abstracts.vote(reviewer, report, "relevant", seat=owner_key(reviewer, FULL_TEXTS)).status_code == 403
    )
    assert (
        abstracts.post(reviewer, "save", action="mark", citation=report.pk, state="ongoing").status_code
        == 400
    )
    assert vote(reviewer, unsought, "relevant").status_code == 400
    assert vote(reviewer, report, "irrelevant").data == {"detail": "Choose a reason for the exclusion."}
    assert [card["id"] for card in post(reviewer, "queue", also=[unsought.pk]).data["cards"]] == [report.pk]
    assert not reviewer.decisions.exists() and not FullTextDecision.objects.exists()


def test_a_card_is_the_same_whatever_a_colleague_decided(lead, reviewer, report):
    lead.project.reviewers_per_full_text = 2
    lead.project.save()
    reason = lead.project.reasons.create(text="Wrong design")
    before = post(lead, "queue", history=True).data
    vote(reviewer, report, "irrelevant", reason=reason.pk, passage="A cohort", page=2)
    assert post(lead, "queue", history=True).data == before
    [own] = post(reviewer, "history", before=2**62).data["cards"]
    assert own["vote"] == {
        "label": "irrelevant",
        "reason": reason.pk,
        "note": "",
        "passage": "A cohort",
        "page": 2,
    }


def test_progress_leaves_out_what_is_set_aside_as_the_dashboard_does(lead, report):
    ongoing, _ = send_on(lead, add_citations(lead.project, 2))
    for citation in (report, ongoing):
        vote(lead, citation, "relevant")
    post(lead, "save", action="mark", citation=ongoing.pk, state="ongoing")
    shown, counted = post(lead, "queue", history=True).data["progress"], progress(lead, FULL_TEXTS)
    assert (shown["citations"], shown["screened"], shown["mine"]) == (2, 1, 1)
    assert (counted.citations, counted.screened, counted.mine) == (2, 1, 1)


def test_a_clash_is_told_in_the_words_of_the_stage(lead, report):
    reason = lead.project.reasons.create(text="Wrong design")
    vote(lead, report, "relevant")
    clash = vote(lead, report, "irrelevant", reason=reason.pk)
    assert clash.status_code == 409 and "included" in clash.data["detail"]


def test_terms_are_found_across_the_ends_of_lines(lead):
    for text, level in {"randomi*": 2, "double blind": 1, "rat": -2}.items():
        label_term(lead, text, level)
    text = " 𝛽 Random-\nised, double-\nblind; rates in the rat"
    found = {text[start:end]: level for start, end, level in post(lead, "terms", text=text).data["terms"]}
    assert found == {"Random-\nised": 2, "double-\nblind": 1, "rat": -2}


@pytest.mark.parametrize(
    "change", [{"label": "irrelevant"}, {"label": None}, {"label": None, "withdraw": False}]
)
def test_reversing_an_abstract_needs_a_warning_once_there_is_work(lead, reviewer, report, change):
    def is_flagged(member):
        return abstracts.post(member, "queue", also=[report.pk]).data["cards"][0]["has_full_text_work"]

    assert not is_flagged(lead)
    decide(FULL_TEXTS, reviewer, report, "relevant")
    assert is_flagged(lead) and not is_flagged(reviewer)  # who has not voted on the abstract
    assert abstracts.vote(lead, report, "relevant", seen="relevant", note="Sure").status_code == 200
    assert abstracts.vote(lead, report, None, seen="relevant", withdraw=False).status_code == 200
    assert abstracts.vote(lead, report, seen="relevant", **change).status_code == 409
    assert lead.decisions.votes().get().label == "relevant"
    assert abstracts.vote(lead, report, seen="relevant", warned=True, **change).status_code == 200
    assert not lead.decisions.votes().filter(label="relevant").exists()
    assert FullTextDecision.objects.votes().count() == 1


def test_a_pdf_is_work_too_but_a_first_vote_is_never_held_back(lead, reviewer, report):
    attach(lead.project, lead.user, report, BytesIO(made_up.article("A trial")), "a.pdf")
    assert abstracts.vote(lead, report, "maybe", seen="relevant").status_code == 409
    assert abstracts.vote(reviewer, report, "irrelevant").status_code == 200
    assert ABSTRACTS.decisions.objects.votes().count() == 2


def test_the_viewer_is_served_as_browsers_need_under_the_usual_policy(lead):
    client = client_of(lead)
    for name, kind in {
        "pdf.worker.min.mjs": "text/javascript",
        "wasm/jbig2.wasm": "application/wasm",
    }.items():
        response = client.head(f"/static/vendor/pdfjs/{name}")
        assert response["Content-Type"].startswith(kind)
        assert "Content-Security-Policy" not in response  # a worker's own policy would stop the decoders
    page = client.get(f"/projects/{lead.project_id}/full-texts/screen/")
    assert "unsafe" not in page["Content-Security-Policy"] and "no-store" in page["Cache-Control"]


def test_a_reader_is_told_when_the_pdf_is_not_the_published_version(lead, report):
    attach(lead.project, lead.user, report, BytesIO(made_up.pdf(["A trial"])), "copy.pdf")
    copy = OpenCopy.objects.create(file=lead.project.full_text_files.get(), version=Version.PREPRINT)
    assert post(lead, "queue").data["cards"][0]["article"]["version"] == "Preprint"
    copy.version = Version.PUBLISHED
    copy.save()
    assert post(lead, "queue").data["cards"][0]["article"]["version"] is None
