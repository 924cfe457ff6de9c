import csv
import io
import random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from screening.actions.citations.tags import apply_tag, make_tag
from screening.actions.deciding.decisions import decide
from screening.actions.importing.imports import import_records, map_columns, start_import
from screening.actions.team.projects import create_project
from screening.formats import FIELDS, WorkColumn
from screening.formats.fields import make_record
from screening.models.jobs import Job, Queue
from screening.models.notes import Note
from screening.queries.citations import export as export_query
from screening.queries.ranking.predictions import Predictions
from screening.stages import ABSTRACTS
from screening.workers.runner import run_due
from tests.formats.samples import undated
from tests.searches import DANCE, STATINS, TAI_CHI, after_jobs, import_bytes, import_rows, pool_of, votes_on
from tests.support import api, client_of

NOTE = "=1+1\nER  - \nTI  - Forged"


def download(member, **query):
    return b"".join(client_of(member).get(api(member.project, "export/"), query).streaming_content)


def rows(member, **query):
    return list(csv.DictReader(io.StringIO(download(member, **query).decode("utf-8-sig"), newline="")))


@pytest.fixture
def screened(lead, reviewer, monkeypatch):
    import_rows(lead, TAI_CHI | {"authors": "Adler, A; Brown, B"}, STATINS, DANCE, name="a.csv")
    import_rows(lead, TAI_CHI, name="b.csv")
    tai_chi, statins, _ = found = pool_of(lead.project)
    decide(ABSTRACTS, lead, tai_chi, "relevant")
    decide(ABSTRACTS, reviewer, statins, "irrelevant", reason=lead.project.reasons.create(text="Animals"))
    apply_tag(lead, make_tag(lead, "RCT"), [tai_chi.pk])
    apply_tag(reviewer, make_tag(reviewer, "Mine", private=True), [tai_chi.pk])
    Note.objects.create(citation=tai_chi, member=lead, text=NOTE)
    scores = Predictions(np.array([tai_chi.pk]), *np.array([[0.9], [0.8], [0.95]]))
    monkeypatch.setattr(export_query, "predictions", lambda project: scores)
    return found


def test_a_lead_gets_everyones_work_but_not_their_private_tags(lead, screened):
    first, second, third = rows(lead)
    assert (first["decision"], first["tags"], first["found_in"]) == ("relevant", "RCT", "a.csv; b.csv")
    assert (first["probability"], first["probability_high"], third["probability"]) == ("0.9", "0.95", "")
    assert first["notes: lead@example.org"] == f"'{NOTE}"
    assert (second["decision: reviewer@example.org"], second["reasons"]) == ("irrelevant", "Animals")


def test_any_filter_selects(lead, screened):
    assert [row["doi"] for row in rows(lead, status="unscreened")] == [DANCE["doi"]]
    assert [row["doi"] for row in rows(lead, q="statins", status="")] == [STATINS["doi"]]
    assert client_of(lead).get(api(lead.project, "export/"), {"year_from": "x"}).status_code == 400


@pytest.mark.parametrize("kind", ["csv", "ris", "abstrackr"])
def test_a_blind_reviewer_gets_only_their_own_work(reviewer, screened, kind):
    text = download(reviewer, type=kind).decode()
    assert "Mine" in text
    assert not [
        secret for secret in ("lead@", "RCT", "Forged", "0.9", ",relevant", "] relevant") if secret in text
    ]
    assert (
        client_of(reviewer).get(api(reviewer.project, "export/"), {"status": "relevant"}).status_code == 400
    )


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ris", "abstrackr"])
def test_decisions_notes_and_tags_come_back_from_every_export(lead, screened, kind):
    heir = create_project(lead.user, name="Again")
    import_ = import_bytes(heir, download(lead, type=kind), ask="if_earlier_work")
    work = [
        WorkColumn(**{k: v for k, v in column.items() if k != "seen"}) for column in import_.preview["work"]
    ]
    map_columns(heir, import_, {}, work)
    after_jobs(import_)
    tai_chi, statins, dance = pool_of(heir.project)
    assert [votes_on(c) for c in (tai_chi, statins, dance)] == [
        {"Lead": "relevant"},
        {"reviewer@example.org": "irrelevant"},
        {},
    ]
    assert (tai_chi.authors, tai_chi.taggings.get().tag.name) == (["Adler, A", "Brown, B"], "RCT")
    assert tai_chi.notes.get().text.split() == NOTE.split()


pieces = [
    "=SUM(A1)",
    "+1",
    "-",
    "@x",
    "'",
    '"',
    ",",
    ";",
    "\t",
    "\n",
    "\nER  - \n",
    "<b>",
    "é",
    "太极",
    "😀",
    "falls ",
]
texts = st.lists(st.sampled_from(pieces), max_size=6).map("".join)
records = st.builds(
    lambda **fields: make_record(0, {}, **fields),
    source_id=texts,
    title=texts.map(lambda text: f"{text} trial"),
    abstract=texts,
    journal=texts,
    authors=st.lists(texts, max_size=3),
    keywords=st.lists(texts, max_size=3),
    year=st.sampled_from(["", "2020"]),
    pages=st.sampled_from(["", "12-19", "e5"]),
)
seeded = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def read_in(import_):
    """Runs the import alone, since these tests have no use for rankings."""
    while import_.is_under_way:
        assert run_due(Queue.IMPORTS)
        import_.refresh_from_db()
    assert not Job.objects.exclude(error="").exists()
    return [[getattr(citation, name) for name in FIELDS] for citation in pool_of(import_.project)]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ris"])
@settings(seeded, max_examples=6)
@given(st.lists(records, min_size=4, max_size=12))
def test_import_export_import_is_lossless(lead, kind, found):
    first, second = (create_project(lead.user, name=name) for name in "ab")
    for number, record in enumerate(found):
        record.doi = f"10.5555/{number}"
    before = read_in(import_records(first.project, None, found, "first"))
    assert len(before) == len(found)
    assert read_in(start_import(second, io.BytesIO(download(first, type=kind)), "second")) == before


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ris"])
def test_a_damaged_file_gives_citations_or_a_cause(lead, screened, kind):
    whole, rng = download(lead, type=kind), random.Random(0)
    if kind == "xlsx":
        whole = undated(whole)
    for _ in range(10):
        damaged = bytearray(whole[: rng.choice([len(whole), rng.randrange(1, len(whole))])])
        for _ in range(rng.randrange(5)):
            damaged[rng.randrange(len(damaged))] = rng.choice([0, 10, 34, 237, 255])
        import_ = start_import(create_project(lead.user, name="Damaged"), io.BytesIO(damaged), "file")
        assert bool(read_in(import_)) != bool(import_.error)
