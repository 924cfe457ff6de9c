import csv
import io
import itertools
import zipfile

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from screening.formats import (
    DETAILS,
    EXPORTS,
    FIELDS,
    FiledDecision,
    Layout,
    Record,
    Screened,
    Survey,
    extract_work,
    write_csv,
)

from ..samples import FILES, RIS, fields, reading, records

ABSTRACKR_FIELDS = ["source_id", "title", "abstract", "authors", "keywords", "journal", "pmid"]
AWKWARD = [
    *"=+-@'\",;|\t\n\r\\<>& ",
    "\nER  - \n",
    "\nTY  - JOUR\n",
    " and ",
    "<r>",
    "</r>",
    "_x000D_",
    "\u2028",
    "NA",
]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), max_size=6).map("".join)
ROW = st.fixed_dictionaries(
    dict.fromkeys(FIELDS, TEXT)
    | {
        "title": TEXT.map(lambda text: f"{text} x"),
        "year": st.none() | st.integers(1800, 2030),
        "pmid": st.integers(0, 10**9),
        "doi": TEXT.map(lambda text: f"10.5555/{text}"),
    }
)


def exported(kind, citations, layout=None):
    return b"".join(EXPORTS[kind].write(citations, layout or Layout()))


def assert_lossless(kind, imported):
    names = ABSTRACKR_FIELDS if kind == "abstrackr" else FIELDS
    assert fields(records(exported(kind, map(Screened, imported))), names) == fields(imported, names)


@pytest.mark.parametrize("kind", EXPORTS)
# Shrinking a failure here takes minutes.
@settings(derandomize=True, deadline=None, max_examples=40, database=None, phases=[Phase.generate])
@given(rows=st.lists(ROW, min_size=1, max_size=3))
def test_import_export_import_is_lossless(kind, rows):
    assert_lossless(
        kind, records(b"".join(write_csv(FIELDS, ([row[name] for name in FIELDS] for row in rows))))
    )


@pytest.mark.parametrize("kind", EXPORTS)
def test_records_of_every_format_survive(kind):
    assert_lossless(kind, [record for data in FILES.values() for record in records(data)])
    assert_lossless(kind, records("101\n102\n"))


@pytest.mark.parametrize("kind", EXPORTS)
def test_text_longer_than_a_spreadsheets_cell_survives(kind):
    assert_lossless(kind, [Record(title="Moss", abstract="𝛼 word" * 30_000, authors=["Berg, A"] * 9000)])


@pytest.mark.parametrize("kind", EXPORTS)
def test_the_work_comes_back(kind):
    note = "=1+1\nER  - \nWinnow [decision: Ken] relevant\nC:\\new"
    decisions = [FiledDecision("Ada", "maybe"), FiledDecision("Ken", "irrelevant")]
    citation = Screened(
        Record(title="Moss"), 1, "irrelevant", decisions, {"Ada": note}, ["no rct"], ["a, b", "c"], 0.25
    )
    (record,) = records(exported(kind, [citation], Layout(["Ada", "Ken"])))
    work = extract_work(record, [proposal.column for proposal in Survey([record]).proposals()])
    assert (set(work.votes), work.notes, work.tags) == (
        {FiledDecision("", "irrelevant"), *decisions},
        {"Ada": note},
        ["a, b", "c"],
    )
    assert (work.reasons, work.problems) == ([] if kind == "abstrackr" else [("", "no rct")], [])


@pytest.mark.parametrize("kind", EXPORTS)
def test_a_blind_layout_shows_nothing_of_the_others(kind):
    votes = [FiledDecision("Ada", "maybe", stands_in_for="Ken"), FiledDecision("Ken", "relevant")]
    ruling = FiledDecision("Ken", "irrelevant", "hidden")
    citation = Screened(Record(title="Moss"), 1, "irrelevant", votes, {"Ken": "hidden"}, ruling=ruling)
    (record,) = records(exported(kind, [citation], Layout(["Ada"], with_status=False)))
    work = extract_work(record, [proposal.column for proposal in Survey([record]).proposals()])
    assert (work.votes, work.notes, work.ruling) == ([FiledDecision("Ada", "maybe")], {}, None)


def test_table_columns():
    citation = Screened(Record(title="Moss"), probability=0.25, extra={"sources": ["Embase", "Scopus"]})
    found = reading(exported("csv", [citation], Layout(["Ada"], extra=["sources"])))
    work = ["decision", "decision: Ada", "reasons", "tags", "notes: Ada", "probability", "sources"]
    own = ["reason: Ada", "vote_note: Ada", "answers_maybe_of: Ada"]
    ruling = ["ruling", "ruled_by", "ruling_reason", "ruling_note"]
    later = ["decision", "reason", "state", "study", *ruling, "ruling_passage", "ruling_page"]
    later = [f"full_text_{name}" for name in later]
    assert found.columns == [*FIELDS, *work, *own, *ruling, "kept_apart", "tags_by_line", *later, *DETAILS]
    assert list(map(next(iter(found)).original.get, work[-2:])) == ["0.25", "Embase; Scopus"]


@pytest.mark.parametrize("text", ["=SUM(A1)", "+1", "-1", "@x", "\t=1", " =1", "'=1", "''-x"])
def test_text_like_a_formula_stays_text_and_comes_back(text):
    data = b"".join(write_csv(["title", "note"], [["Moss", text]]))
    assert list(csv.reader(io.StringIO(data.decode())))[1][1] == f"'{text}"
    assert records(data)[0].original["note"] == text


def test_an_apostrophe_before_plain_text_is_left_alone():
    data = b"".join(write_csv(["title", "year"], [["'Tis moss", -1]]))
    assert data.endswith(b"'Tis moss,-1\r\n")
    assert records(data)[0].title == "'Tis moss"


def test_a_workbook_holds_no_formula():
    data = exported("xlsx", [Screened(Record(title="=1+1", abstract="<r><f>1</f></r>"))])
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert fields(records(data), ["title", "abstract"]) == [{"title": "=1+1", "abstract": "<r><f>1</f></r>"}]


@pytest.mark.parametrize("newline", ["\n", "\r", "\x0b", "\x85", "\u2028"])
def test_a_newline_cannot_forge_an_ris_tag(newline):
    forged = newline.join(["Moss", "ER  - ", "TY  - JOUR", "TI  - Forged"])
    record = Record(title=forged, abstract=forged, authors=[forged], original={"TY": forged, "N1": forged})
    text = exported(
        "ris", [Screened(record, tags=[forged], notes={forged: forged})], Layout([forged])
    ).decode()
    tags = [line.strip()[:2] for line in text.splitlines() if line.strip()[2:5] == "  -"]
    assert tags == ["TY", "TI", "AU", "AB", "N1", "N1", "N1", "N1", "ER"]


def test_ris_keeps_whole_authors_and_imported_notes_and_skips_empty_fields():
    imported = records(RIS.replace("VL  - 7", "N1  - Funded by nobody\nSN  - 0000-0000"))
    data = exported("ris", map(Screened, imported))
    assert b"AU  - Berg, Ada\r\nAU  - Ito, Ken\r\n" in data
    assert data.endswith(b"TY  - JOUR\r\nTI  - Lichen tea and sleep\r\nER  - \r\n\r\n")
    assert records(data)[0].original.items() >= {("N1", "Funded by nobody"), ("SN", "0000-0000")}


@pytest.mark.parametrize("kind", ["csv", "ris", "abstrackr"])
def test_bytes_come_before_the_last_citation(kind):
    assert b"Moss" in next(EXPORTS[kind].write(itertools.repeat(Screened(Record(title="Moss"))), Layout()))
