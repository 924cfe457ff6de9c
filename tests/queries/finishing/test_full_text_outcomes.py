"""What the second stage puts in the diagram, the methods paragraph and the exports."""

import csv
import io
import zipfile
from types import SimpleNamespace

import pytest

from screening import storage
from screening.actions.deciding.decisions import decide, undo
from screening.actions.deciding.reasons import add_reason, change_reason, remove_reason
from screening.actions.deciding.rulings import rule
from screening.actions.finishing.report import fill_in
from screening.actions.full_text.files import attach
from screening.actions.full_text.seeking import set_state
from screening.actions.full_text.studies import link, rename
from screening.actions.team.members import add_member
from screening.actions.team.projects import change_settings, create_project
from screening.models.citations import Citation
from screening.models.full_texts import FullTextDecision
from screening.models.stored import StoredPdf
from screening.queries.finishing.methods import methods_paragraph
from screening.queries.finishing.report import flow
from screening.rules.figures.flow_diagram import steps
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.full_texts import send_on
from tests.pdfs import made_up
from tests.round_trip import import_with_work, outcome, round_trip
from tests.support import api, client_of, import_text, make_user


@pytest.fixture
def review(lead, reviewer, citations):
    """Two reviewers have assessed twelve reports. The last awaits a vote, and the one before a ruling."""
    change_settings(lead, reviewers_per_full_text=2)
    lead.project.searches.update(source="Embase")
    Citation.objects.update(authors=["Marlowe J"], year=2019)
    other = add_member(lead, make_user("other").email, "reviewer")
    design, people, outcomes = (add_reason(lead, text) for text in ("Design", "People", "Outcomes"))
    reports = send_on(lead, citations)
    given = [(None, None)] * 3 + [(design, design), (people, people), (design, people), (None, None)]
    for report, reasons in zip([*reports[:7], reports[10]], [*given, (design, people)], strict=True):
        for member, reason in zip((reviewer, other), reasons, strict=True):
            why = {"reason": reason, "passage": f"={reason};\n“{member}”", "page": 2} if reason else {}
            decide(FULL_TEXTS, member, report, "irrelevant" if reason else "relevant", **why)
    rule(FULL_TEXTS, lead, reports[5], "irrelevant", reason=outcomes, note="Met", passage="No falls", page=4)
    for report, state in zip(
        reports[6:], ["awaiting_classification", "ongoing", "not_retrieved"], strict=False
    ):
        set_state(lead, report, state)
    decide(FULL_TEXTS, reviewer, reports[9], "relevant", note="Kept")
    decide(FULL_TEXTS, reviewer, reports[11], "relevant")
    link(lead, [reports[0].pk, reports[1].pk, reports[9].pk])
    decide(ABSTRACTS, lead, reports[9], "irrelevant")
    rename(lead, reports[0].pk, "STEADY: I/II")
    change_reason(lead, outcomes, position=0)
    remove_reason(lead, design)
    return SimpleNamespace(reports=reports, other=other, people=people)


def download(member, route):
    return b"".join(client_of(member).get(api(member.project, route)).streaming_content)


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_every_report_is_in_one_box_and_none_may_be_open(lead, review):
    counts = flow(lead)
    assert [(item.label, item.number) for step in steps(counts)[2:] for item in step.main + step.side] == [
        ("Reports sought for retrieval", 11),
        ("Reports not retrieved", 1),
        ("Reports awaiting a decision", 2),
        ("Reports assessed for eligibility", 8),
        ("Reports excluded", 3),
        ("Outcomes", 1),
        ("People", 1),
        ("Design", 1),
        ("Reports awaiting classification", 1),
        ("Reports of ongoing studies", 1),
        ("Studies included in review", 2),
        ("Reports of included studies", 3),
    ]
    assert counts.problems == ["Full texts that await a vote: 1.", "Full texts in conflict: 1."]
    rule(FULL_TEXTS, lead, review.reports[10], "irrelevant", reason=review.people)
    decide(FULL_TEXTS, review.other, review.reports[11], "relevant")
    assert flow(lead).problems == []


def test_typed_counts_stand_until_the_stage_is_used_and_are_never_lost(lead, project, citations):
    first, second = send_on(lead, citations[:2])
    client, url = client_of(lead), api(project, "report/")
    fill_in(lead, not_retrieved=0, assessed=2, reports_included=2, studies_included=2)
    typed = flow(lead)
    attach(project, lead.user, first, io.BytesIO(made_up.article("Falls")), "a.pdf")
    link(lead, [first.pk, second.pk])
    assert flow(lead) == typed
    decide(FULL_TEXTS, lead, first, "relevant")
    answer = client.patch(url, {"earlier_studies": 7}, format="json").json()
    assert (answer["flow"]["assessed"], answer["flow"]["earlier_studies"]) == (1, 7)
    client.post(f"/projects/{project.pk}/report/", {"earlier_studies": ""})
    assert client.get(url).json()["typed"]["assessed"] == 2
    undo(FULL_TEXTS, lead, first)
    assert flow(lead) == typed
    assert "full text" not in methods_paragraph(lead)


def test_the_paragraph_says_how_full_texts_were_assessed(lead, review):
    assert methods_paragraph(lead).endswith(
        "In all, 2 reviewers assessed 8 full texts (8 by Reviewer and 7 by Other). Of these, 7 were read by "
        "two reviewers and 1 by one. Each reviewer voted independently, with the others' votes hidden. "
        "Before any vote was revised, the reviewers agreed in 7 of 7 pairs of first votes on inclusion "
        "(100.0%; kappa 1.00; Cohen 1960). Disagreement on 1 full text was resolved by a review lead. Of "
        "the reports sought, 1 was not retrieved. Of those assessed, 1 awaits classification. Of those "
        "assessed, 1 describes ongoing research. No final decision has yet been made on 2 full texts. "
        "Reports of the same study were linked, and counted as one study. The review has so far included 3 "
        "reports of 2 studies."
    )


def test_the_export_has_each_status_and_a_blind_reviewers_only_their_own_work(lead, reviewer, review):
    rows = rows_of(download(lead, "export/"))
    assert [(row["full_text_decision"], row["full_text_reason"]) for row in rows[2:]] == [
        ("included", ""),
        *(("excluded", reason) for reason in ("Design", "People", "Outcomes")),
        *((status, "") for status in ("awaiting_classification", "ongoing", "not_retrieved", "")),
        ("conflict", ""),
        ("awaiting_vote", ""),
    ]
    own = [name for name in rows_of(download(reviewer, "export/"))[0] if name.startswith("full_text")]
    assert own and all(name.endswith(": reviewer@example.org") for name in own)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ris"])
def test_the_work_moves_by_file(lead, review, kind):
    heir = round_trip(lead, kind)
    assert outcome(heir.project) == outcome(lead.project)
    assert steps(flow(heir))[2:] == steps(flow(lead))[2:]
    [warning] = heir.project.imports.get().warnings
    assert "is not relevant is kept" in warning
    assert "Decisions on 8 full texts were imported" in methods_paragraph(heir)
    assert "reviewers assessed" not in methods_paragraph(heir)


def test_full_text_columns_are_never_work_on_abstracts_nor_dropped_in_silence(lead, review):
    heir = create_project(lead.user, name="Heir")
    import_with_work(heir, download(lead, "studies/export/?list=excluded"))
    assert not heir.project.decisions.exists()
    reasons = FullTextDecision.objects.filter(project=heir.project).values_list("reason__text", flat=True)
    assert sorted(reasons) == ["Design", "Outcomes", "People"]

    unmapped = import_text(
        create_project(lead.user, name="Plain"), download(lead, "export/").decode(), "a.csv"
    )
    assert "full_text_decision" in unmapped.warnings[0]
    other = create_project(lead.user, name="Other")
    foreign = import_with_work(other, b"title,FT decision,Full text reason\nTai chi and falls,exclude,Age\n")
    assert not other.project.decisions.exists()
    assert "“FT decision”, “Full text reason”" in foreign.warnings[0]


def test_the_lists_for_extraction(lead, review):
    included = rows_of(download(lead, "studies/export/"))
    assert [next(iter(row.values())) for row in included] == ["Marlowe 2019a", "STEADY: I/II", "STEADY: I/II"]
    excluded = rows_of(download(lead, "studies/export/?list=excluded"))
    assert [row["full_text_reason"] for row in excluded] == ["Design", "People", "Outcomes"]
    assert excluded[0]["full_text_passages"].count("(page 2)") == 2
    assert excluded[2]["full_text_passages"] == "“No falls” (page 4)"
    assert b"Winnow [full_text_reason] Outcomes" in download(lead, "studies/export/?list=excluded&type=ris")


def test_the_zip_names_each_pdf_after_its_study_and_lists_what_it_lacks(lead, project, review):
    def add(number, title, **options):
        pdf = made_up.article(title)
        return pdf, attach(project, lead.user, review.reports[number], io.BytesIO(pdf), "x.pdf", **options)

    (article, _), (tables, _), (_, lost) = (
        add(0, "Results"),
        add(0, "Tables", supplement=True),
        add(2, "Lost"),
    )
    add(3, "Excluded")
    storage.erase(StoredPdf.objects.get(digest=lost.digest))
    with zipfile.ZipFile(io.BytesIO(download(lead, "studies/pdfs/"))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert [(row["study"], row["cause"]) for row in rows_of(files.pop("Missing PDFs.csv"))] == [
        ("Marlowe 2019a", "“Marlowe 2019a.pdf” could not be read from the server's storage."),
        ("STEADY: I/II", "No readable PDF has been added."),
    ]
    assert files == {
        "STEADY I II - report 1.pdf": article,
        "Supplements/STEADY I II - report 1 - supplement 1.pdf": tables,
    }
