"""The download for a journal, read back as its editor would read it."""

import csv
import io
from collections import Counter
from datetime import date
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.utils import timezone

from screening.actions.abstracts.pilots import start_pilot
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.reasons import add_reason
from screening.actions.finishing.report import fill_in
from screening.actions.full_text.seeking import set_state
from screening.actions.full_text.studies import link, rename
from screening.actions.team.projects import change_settings
from screening.actions.updates.earlier_reviews import start_from
from screening.actions.updates.rounds import start_update
from screening.models.citations import Citation
from screening.queries.finishing.methods import methods
from screening.queries.finishing.submission.reports import ListedReport
from screening.rules.figures.flow_layout import DRAFT
from screening.rules.wording import day
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.finishing import screen
from tests.full_texts import send_on
from tests.prisma import pool, searched
from tests.support import api, client_of, run_jobs
from tests.word import WordFile

STRATEGY = "1\texp Accidental Falls/\n2\tfall*.ti,ab.\n3\t1 or 2"
LOGGED = {"platform": "Ovid", "searched_on": date(2024, 3, 5), "strategy": STRATEGY}


class Download:
    def __init__(self, lead):
        response = client_of(lead).get(api(lead.project, "report/submission/"))
        self.name = response["Content-Disposition"]
        with ZipFile(io.BytesIO(b"".join(response.streaming_content))) as archive:
            self.names = archive.namelist()
            self.files = {name.removeprefix("draft-"): archive.read(name) for name in self.names}
        self.word = WordFile(self.files["methods-and-appendices.docx"])

    def columns(self, table, *names):
        rows = csv.DictReader(io.StringIO(self.files[f"{table}.csv"].decode("utf-8-sig"), newline=""))
        return [tuple(row[name] for name in names) for row in rows]

    def table(self, caption, *columns):
        [rows] = [rows for whole, rows in self.word.tables.items() if whole.startswith(caption)]
        return [tuple(row[column] for column in columns) for row in rows]


def named(lead, start, end):
    """Sends them on, each by an author whose name gives its place."""
    for place, citation in enumerate(pool(lead, start, end), start):
        Citation.objects.filter(pk=citation.pk).update(authors=[f"Author{place:02} A"], year=2020)
    return send_on(lead, pool(lead, start, end))


@pytest.fixture
def reports(lead):
    """A finished review. Of seven reports, three are included, as two studies."""
    change_settings(lead, inclusion_criteria="Adults\nTrials")
    searched(lead, 0, 10, "Embase", duplicates_removed=4, **LOGGED)
    searched(lead, 8, 12, "", kind="citation_searching")
    reports = [*named(lead, 0, 6), *named(lead, 10, 11)]
    change_settings(lead, inclusion_criteria="Adults over 65\nTrials")
    screen(lead, [*pool(lead, 6, 10), *pool(lead, 11, 12)], "irrelevant")
    for report in reports[:3]:
        decide(FULL_TEXTS, lead, report, "relevant")
    for report, reason in ((reports[3], "Design"), (reports[6], "Age")):
        decide(FULL_TEXTS, lead, report, "irrelevant", reason=add_reason(lead, reason))
    set_state(lead, reports[4], "ongoing")
    set_state(lead, reports[5], "not_retrieved")
    link(lead, [reports[0].pk, reports[2].pk])
    return reports


def test_a_finished_review_has_every_part_and_they_agree(lead, reports):
    got = Download(lead)
    word, text = got.word, methods(lead)
    assert "draft" not in " ".join([got.name, *got.names, word.header]).lower()
    assert got.files["prisma.png"].startswith(b"\x89PNG")
    assert b"Studies included in review (n = 2)" in got.files["prisma.svg"]
    assert ["Studies included in review (n = 2)", "Reports of included studies (n = 3)"] in word.boxes
    assert ("studies_included", "2") in got.columns("prisma-counts", "box", "count")
    told = [*(each for section in text.sections for each in section.paragraphs), text.automation]
    assert {each.text for each in [*told, *text.references]} <= set(word.paragraphs)

    assert got.table("The searches, which identified 18 records", 1, 3, 4, 5) == [
        ("Embase", "Ovid", "5 March 2024", "14"),
        ("Citation searching", "", "[Date]", "4"),
    ]
    assert {STRATEGY, "Records removed before import: 4 as duplicates."} <= set(word.paragraphs)
    assert got.columns("searches", "strategy", "records_identified") == [(STRATEGY, "14"), ("", "4")]
    checklist = dict(got.table("The PRISMA-S checklist", 0, 2))
    assert (len(checklist), checklist["5"], checklist["13"]) == (
        16,
        "Table 1, no. 2",
        "[Add the missing dates.]",
    )

    studies = [("Author00 2020",), ("Author00 2020",), ("Author01 2020",)]
    assert got.table("Included studies (n = 2) and their reports (n = 3)", 0) == studies
    assert got.columns("included-studies", "study") == studies
    excluded = [("Author03 2020", "Design"), ("Author10 2020", "Age")]
    assert (
        got.table("Reports excluded", 0, 2) == got.columns("excluded-reports", "study", "reason") == excluded
    )
    assert got.table("Reports of ongoing", 0) + got.table("Reports not retrieved", 0) == [
        ("Author04 2020",),
        ("Author05 2020",),
    ]
    change = (day(timezone.localdate()), "Inclusion criteria", "Adults", "Adults over 65")
    assert got.table("Changes to", 0, 1, 3, 4) == [change]
    assert got.columns("criteria-changes", "before", "after") == [
        ("Adults\nTrials", "Adults over 65\nTrials")
    ]
    assert Counter(got.columns("records", "found_by", "outcome")) == {
        ("Embase", "report included"): 3,
        ("Embase", "report excluded"): 1,
        ("Embase", "report of an ongoing study"): 1,
        ("Embase", "report not retrieved"): 1,
        ("Embase", "excluded by people"): 4,
        ("Citation searching", "duplicate"): 2,
        ("Citation searching", "report excluded"): 1,
        ("Citation searching", "excluded by people"): 1,
    }


def test_a_retracted_report_is_marked_in_every_table(lead, project, reports):
    assert "retracted" not in " ".join(Download(lead).word.gaps)
    project.citations.filter(pk__in=[reports[1].pk, reports[3].pk]).update(retracted=True)
    got = Download(lead)
    marked = [
        text.startswith("[Retracted] ")
        for (text,) in got.table("Included studies", 1) + got.table("Reports excluded", 1)
    ]
    assert marked == [False, False, True, True, False]
    assert got.columns("included-studies", "retracted") == [("",), ("",), ("yes",)]
    assert got.columns("excluded-reports", "retracted") == [("yes",), ("",)]
    assert got.columns("records", "retracted").count(("yes",)) == 2
    assert "includes 1 retracted report (Author01 2020)" in " ".join(got.word.gaps)


def test_an_update_keeps_the_versions_apart_and_lists_each_report_once(lead, reports):
    start_update(lead)
    searched(lead, 20, 23, "Embase", **LOGGED)
    new = named(lead, 20, 23)
    for report in new[:2]:
        decide(FULL_TEXTS, lead, report, "relevant")
    for report in (new[2], reports[1]):
        decide(FULL_TEXTS, lead, report, "irrelevant", reason=lead.project.reasons.get(text="Age"))
    link(lead, [reports[0].pk, new[0].pk])
    got = Download(lead)
    assert ["Total studies included in review (n = 2)", "Reports of total included studies (n = 4)"] in (
        got.word.boxes
    )
    assert got.table("Included studies (n = 2) and their reports (n = 4)", 0, 2) == [
        ("Author00 2020", "Previous version"),
        ("Author00 2020", "Previous version"),
        ("Author00 2020", "This version"),
        ("Author21 2020", "This version"),
    ]
    assert got.table("Reports excluded in this update", 0) == [("Author22 2020",)]
    assert got.table("Reports of the previous version", 0, 2) == [("Author01 2020", "Age")]
    assert got.table("The new searches", 0, 5) == [("1", "3")]
    assert got.table("The searches of the previous version", 0, 5) == [("2", "14"), ("3", "4")]
    assert len(got.columns("records")) == 3
    assert not [gap for gap in got.word.gaps if "Figure 1" in gap]


def test_an_update_in_a_new_project_lists_the_studies_that_it_inherited(lead, reports):
    heir = start_from([lead], "Again")
    run_jobs()
    searched(heir, 20, 21, "Embase")
    decide(FULL_TEXTS, heir, *named(heir, 20, 21), "relevant")
    got = Download(heir)
    assert got.table("Included studies (n = 3) and their reports (n = 4)", 0, 2) == [
        ("Author00 2020", "Previous version"),
        ("Author00 2020", "Previous version"),
        ("Author01 2020", "Previous version"),
        ("Author20 2020", "This version"),
    ]
    assert got.columns("records", "outcome") == [("report included",)]
    assert "The previous version's searches are not in this project" in " ".join(got.word.gaps)


def test_what_was_assessed_elsewhere_is_a_gap_and_never_an_empty_table(lead):
    searched(lead, 0, 4, "Embase")
    send_on(lead, pool(lead, 0, 4))
    typed = {"not_retrieved": 0, "assessed": 4, "reports_included": 3, "studies_included": 3}
    fill_in(lead, **typed, excluded=[{"name": "Age", "count": 1}])
    got = Download(lead)
    assert not {"included-studies.csv", "excluded-reports.csv"} & got.files.keys()
    assert not [text for text in got.word.paragraphs if text.startswith(("No study", "No report"))]
    assert "Figure 1 counts 1 excluded report" in " ".join(got.word.gaps)
    assert "[Winnow holds no included report, so it cannot list them. Add the table here.]" in got.word.gaps


def test_a_previous_version_that_was_typed_leaves_a_gap_under_the_table(lead, reports):
    fill_in(lead, earlier_studies=5, earlier_reports=6)
    gaps = " ".join(Download(lead).word.gaps)
    assert "does not match the totals of Figure 1" in gaps
    assert "The previous version's searches are not in this project" in gaps


def test_a_draft_says_so_in_every_file_and_says_why(lead, project):
    assert "This version of the review has no search yet." in Download(lead).word.paragraphs
    searched(lead, 0, 3, "Embase")
    got = Download(lead)
    assert all(name.startswith("draft-") for name in got.names)
    assert (got.word.header, DRAFT.encode() in got.files["prisma.svg"]) == (DRAFT, True)
    assert "Records neither screened nor excluded by machine: 3." in got.word.paragraphs
    alone = client_of(lead).get(api(project, "report/submission/?type=docx"))
    assert alone["Content-Disposition"].endswith('-submission-draft.docx"')
    assert WordFile(b"".join(alone.streaming_content)).paragraphs == got.word.paragraphs


def test_users_text_stays_text_in_every_file(lead, project, reports):
    text = '=HYPERLINK("x")</w:t><b>&{0}\x07中文'
    shown, defused = text.replace("\x07", " "), f"'{text}"
    rename(lead, reports[0].pk, "=1+1")
    change_settings(lead, name=text, exclusion_criteria=text)
    project.searches.filter(source="Embase").update(source=text, platform=text, strategy=text)
    project.reasons.filter(text="Age").update(text=text)
    project.citations.update(title=text)
    got = Download(lead)
    assert got.word.paragraphs.count(shown) == 3  # the title, the strategy and the criteria
    assert (shown,) in got.table("Reports excluded", 2)
    assert shown in "".join(ElementTree.fromstring(got.files["prisma.svg"]).itertext()).replace("\n", "")
    assert got.columns("included-studies", "study", "title")[0] == ("'=1+1", defused)
    for table, column in (
        ("searches", "strategy"),
        ("excluded-reports", "reason"),
        ("criteria-changes", "after"),
        ("prisma-counts", "wording"),
        ("records", "found_by"),
    ):
        assert (defused,) in got.columns(table, column)


def test_the_records_tell_a_blind_lead_no_vote(lead, reviewer):
    searched(lead, 0, 2, "Embase")
    change_settings(lead, blind_leads=True)
    decide(ABSTRACTS, reviewer, start_pilot(lead, 1).entries.get().citation, "irrelevant")
    outcomes = Download(lead).columns("records", "outcome")
    assert sorted(outcomes) == [("not screened",), ("withheld until you have voted",)]


@pytest.mark.parametrize(
    ("fields", "reference"),
    [
        ({}, "Untitled."),
        ({"title": "Does it\nwork?", "year": 2020, "pages": "1-9"}, "Does it work? 2020:1-9."),
        ({"title": "T", "authors": ["Li, Na", "Roy, Jo"], "pmid": "7"}, "Li, Na; Roy, Jo. T. PMID: 7"),
        (
            {"title": "T.", "authors": list("ABCDEFG"), "journal": "BMJ", "year": 2020}
            | {"volume": "3", "issue": "2", "pages": "e5", "doi": "10.5555/x"},
            "A, B, C, D, E, F, et al. T. BMJ. 2020;3(2):e5. doi:10.5555/x",
        ),
    ],
)
def test_a_reference_has_what_the_record_has(fields, reference):
    assert ListedReport("", Citation(**fields), "", is_new=True).reference == reference
