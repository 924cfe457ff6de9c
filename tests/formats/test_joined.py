"""Exports that someone joined into one file lose no citation without a word."""

import csv
import io
from itertools import permutations

import pytest

from screening.formats import source, write_xlsx

from .samples import (
    COLUMNS,
    CSV,
    ENDNOTE_TAGGED,
    OVID_TAGGED,
    PUBMED_XML,
    RIS,
    ROWS,
    TEXTS,
    TITLES,
    fields,
    reading,
    records,
)

ANOTHER = "The line was read as the header of another table, not imported as a citation."


def table(rows, separator):
    if separator == "xlsx":
        return b"".join(write_xlsx([], rows))
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", [",", "\t", "xlsx"])
@pytest.mark.parametrize("rows_before", [1, 250])
@pytest.mark.parametrize(
    "second",
    [
        [["title", "abstract", "year"], ["Bog", "c", "2020"]],
        [["Abstract", "Title"], ["c", "Bog"]],
        [["", "title", "abstract"], ["0", "Bog", "c"]],
        [["Nr", "Summary", "Document Title", "DOI"], ["1", "c", "Bog", ""]],
        [["PT", "AU", "TI", "SO", "AB", "PY", "VL", "DI"], ["J", "", "Bog", "", "c", "", "", ""]],
    ],
)
def test_each_table_is_read_under_its_own_header(second, rows_before, separator):
    found = reading(table([["title", "abstract"], *[["Moss", "a"]] * rows_before, *second], separator))
    assert [(r.title, r.abstract) for r in found] == [("Moss", "a")] * rows_before + [("Bog", "c")]
    assert (found.columns[:2], found.problems) == (["title", "abstract"], [])
    assert [warning.partition(": ")[2] for warning in found.warnings] == [ANOTHER]


@pytest.mark.parametrize(
    "first", ["title\nMoss\n", "Nr,Title\n1,Moss\n", "Query,moss\n\nTitle,Notes\nMoss,x\n"]
)
def test_a_first_table_with_only_titles_is_read(first):
    assert [record.title for record in records(first + CSV)] == ["Moss", *TITLES]


@pytest.mark.parametrize(
    ("first", "title"),
    [
        ("Nr,Title\n1,Moss\nSEARCH QUERY,\n", "Moss"),
        ("Title,Notes\nMoss,x\nSEARCH QUERY,moss\n", "Moss"),
        ("title,abstract\nSearch for moss,a\n", "Search for moss"),
    ],
)
def test_words_of_a_preamble_hide_no_first_table(first, title):
    found = [record.title for record in records(first + CSV)]
    assert (found[0], found[-2:]) == (title, TITLES)


@pytest.mark.parametrize("mapping", [None, {"title": "Title", "abstract": "Abstract"}])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Title,Authors,Year,Source type,Database,Excluded at", "Hip fractures,Lee K,,Journal,PubMed,Title,"),
        ("Title,Authors,Year,Type,Database,Stage", "Hip fractures,Lee K,2017 Mar,Journal,PubMed,Title,"),
        ("Title,Authors,Year,Type,Database,Stage", "Hip fractures,,,Journal,PubMed,Title,"),
        ("Title,Type,Database,Stage", "Hip fractures,Journal,PubMed,Title,"),
        ("Title,First reader,Country,Stage", "Hip fractures,MH,AU,Title,"),
        ("Study,Title,Type,Stage", "S2,Hip fractures,Journal,Title"),
    ],
)
def test_a_citation_that_holds_names_of_columns_is_kept(header, row, mapping):
    last = ",".join("Bog" if name == "Title" else "" for name in header.split(","))
    found = reading(f"{header},Abstract\n{row}\n{last},c\n", mapping=mapping)
    assert [(r.title, r.abstract) for r in found] == [("Hip fractures", ""), ("Bog", "c")]
    assert found.problems == found.warnings == []


@pytest.mark.parametrize("header", ["Nr,Title,Abstract", "Nr,Title,Journal", "Row number,Title,Abstract"])
def test_a_doubtful_header_is_kept_as_a_citation_and_named(header):
    found = reading(f"Title,Abstract,Notes\nMoss,a,\n{header}\n1,Bog,c\n")
    assert [record.title for record in found] == ["Moss", header.partition(",")[0], "1"]
    (warning,) = found.warnings
    assert warning.startswith("Line 3: The row looks like a header, but was read as a citation.")


def test_a_later_table_without_titles_is_named():
    found = reading(
        "title,abstract\nMoss,a\nPaper name,Authors,Year,Journal,Abstract\nBog,Lee K,2020,Fen,c\n"
    )
    assert [(r.title, r.abstract) for r in found] == [("Moss", "a"), ("", "c")]
    (warning,) = found.warnings
    assert warning.startswith(f"Line 3: {ANOTHER} No titles were read from that table: import it as a file")


@pytest.mark.parametrize(("fact", "named"), [("Owner,Jo", []), ("Ward,East", ["Line 2"])])
def test_a_preamble_that_starts_with_a_title_is_no_table(fact, named):
    text = f"Title,Falls review\n{fact}\nTitle,Abstract,Year,Decision\nMoss,a,2020,yes\n"
    found = reading(text, mapping={"abstract": "Abstract"})
    assert [(r.title, r.abstract) for r in found] == [("Moss", "a")]
    assert found.columns == ["Title", "Abstract", "Year", "Decision"]
    assert [warning.partition(":")[0] for warning in found.warnings] == named


def test_a_long_narrow_table_is_no_preamble():
    assert len(records("Title,Ward\n" + "Moss,East\n" * 30 + CSV)) == 32


@pytest.mark.parametrize("tag", ["TI", "T1"])
@pytest.mark.parametrize(
    "text",
    [
        "TY  - JOUR\n\nTI  - Moss\n\nAB  - a\n\nTI  - Moos\n\nAB  - b\n\nPY  - 2020\n\nER  - \n",
        "TY  - JOUR\nTI  - Moss\nAB  - a\n\nb\nTI  - Moos\nPY  - 2020\nER  - \n",
        "TY  - JOUR\nTI  - Moss\nAB  - a\n\nb\nTI  - Moos\nAB  - c\nPY  - 2020\nER  - \n",
    ],
)
def test_a_second_title_splits_no_record(text, tag):
    found = reading(text.replace("TI  -", f"{tag}  -"))
    assert [(r.title, r.year, r.original[tag]) for r in found] == [("Moss", 2020, "Moos")]
    assert found.problems == found.warnings == []


@pytest.mark.parametrize(
    ("rest", "expected", "remark"),
    [
        ("TI  - Bog\nAB  - c", ["Moss", "Bog"], "has no end tag"),
        ("AB  - c\nTI  - Bog", ["Moss", "Bog"], "has no end tag"),
        ("TI  - Bog", ["Moss"], "has a second title"),
    ],
)
def test_records_parted_only_by_a_blank_line_are_named(rest, expected, remark):
    found = reading(f"TY  - JOUR\nTI  - Moss\nAB  - a\n\n{rest}\nER  - \n")
    assert [record.title for record in found] == expected
    (warning,) = found.warnings
    assert warning.startswith(f"Line 1: The record {remark}")


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
def test_ovids_tag_inside_ris_is_no_other_format(line_end):
    lines = ["TY  - JOUR", "VN  - Ovid Technologies", "TI  - Moss", "AB  - a", "ER  - "]
    found = reading(line_end.join(lines * 2))
    assert [record.title for record in found] == ["Moss", "Moss"]
    assert found.problems == found.warnings == []


@pytest.mark.parametrize("order", ["{ris}\n{ovid}", "{ovid}\n{ris}"])
def test_ovids_records_without_numbers_are_named_beside_ris(order):
    ovid = OVID_TAGGED.replace("<1. >\n", "").replace("<2. >\n", "")
    found = reading(order.format(ris=RIS, ovid=ovid))
    list(found)
    assert "looks like Ovid (tagged)" in found.warnings[-1]


def test_a_mapping_takes_nothing_from_a_later_table():
    mapping = {"title": "title", "abstract": "Body", "journal": "", "year": ""}
    text = "title,Body,journal\nMoss,a,Fen\ntitle,abstract,year,journal\nBog,c,2020,Fen\n"
    found = [(r.abstract, r.year, r.journal) for r in records(text, mapping=mapping)]
    assert found == [("a", None, ""), ("c", 2020, "")]


@pytest.mark.parametrize(
    ("above", "lines"),
    [
        ("Moss,a\n", "Line 1"),
        ("Search query,moss\nMoss,a\nFern,b\n", "Lines 2, 3"),
        ("Nr,Heading\n1,Moss\n", "Lines 1, 2"),
    ],
)
def test_citations_above_the_header_are_named(above, lines):
    found = reading(above + "title,abstract\nBog,c\n")
    assert [record.title for record in found] == ["Bog"]
    (warning,) = found.warnings
    assert warning.startswith(f"{lines}: The row looks like a citation, but stands above the header")


@pytest.mark.parametrize(
    ("above", "lines"),
    [
        ("Nr,Heading\n1,Moss\n2,Fern\n", "Lines 1, 2, 3"),
        ("Nr,Heading\n1,Moss\n", "Lines 1, 2"),
        ("Moss,Lee K\n", "Line 1"),
        ("Moss for knees that ache in the cold: a randomised controlled trial\n", "Line 1"),
    ],
)
def test_a_narrow_table_above_a_wide_one_is_named(above, lines):
    found = reading(above + CSV)
    assert len(list(found)) == 2
    assert found.warnings[0].startswith(f"{lines}: The row looks like a citation")


@pytest.mark.parametrize("separator", [",", "xlsx"])
@pytest.mark.parametrize(
    "preamble",
    [
        [["Title", "Our search"], ["Author", "Ada Berg"], ["Date", "3 May"], ["Records", "2"]],
        [["Title", "Our search"]],
        [["Title", "Falls review"], ["Owner", "Jo"]],
        [["Title", "Our search"], ["Funder", "Bog Trust"], ["Date", "3 May"]],
        [["SEARCH QUERY", "moss " * 30], ["-" * 70]],
        [["Search strategy"], ["1", "moss", "200"], ["2", "knee", "90"], ["3", "1 and 2", "2"]],
        [["Fields", "Title", "Abstract"], ["Exported on", "3 May"]],
        [["Looked in", "Title", "Abstract", "Keywords"]],
        [["Moss for knees"], ["Ada Berg"], ["3 May 2020"]],
    ],
)
def test_a_preamble_is_passed_over_quietly(preamble, separator):
    found = reading(table([*preamble, COLUMNS, *ROWS], separator))
    assert fields(found) == fields(records(CSV))
    assert found.problems == found.warnings == []


@pytest.mark.parametrize(("first", "second"), list(permutations(TEXTS, 2)))
def test_formats_joined_in_one_file_are_named(first, second):
    found = reading(TEXTS[first] + "\n" + TEXTS[second])
    list(found)
    (other,) = {first, second} - {found.format}
    (warning,) = (warning for warning in found.warnings if "import each part" in warning)
    assert f"looks like {other}, but the file was read as {found.format}." in warning


def test_another_format_is_found_late_and_without_a_line_end_before_it(monkeypatch):
    monkeypatch.setattr(source, "_CHUNK_CHARACTERS", 701)
    before = (PUBMED_XML * 20).rstrip()
    found = reading(before + "TY  - JOUR\nTI  - Bog\nER  -")
    assert len(list(found)) == 40
    (warning,) = found.warnings
    assert warning.startswith(f"Line {len(before.splitlines())}: The text here looks like RIS")


def test_tables_with_different_separators_are_named():
    found = reading("title\tabstract\nMoss\ta\n" + CSV)
    list(found)
    assert "different separators" in found.warnings[-1]


@pytest.mark.parametrize("name", [name for name in TEXTS if name != "CSV or TSV"])
def test_files_joined_with_no_line_end_between_lose_nothing(name):
    text = TEXTS[name].rstrip()
    found = reading(text * 2)
    assert fields(found) == fields(records(text)) * 2
    assert found.problems == found.warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "TY  - JOUR\nTI  - Moss\nAB  - a\nER  - ",
        "TI  - Moss\nAB  - a\nER  - ",
        "TY - JOUR\nTI - Moss\nAB - a\nER - ",
        "TY  - JOUR\nTI  - Moss\nAB  - a\nER",
        "PT J\nTI Moss\nAB a\nER",
        "%0 Journal Article\n%X a\n%T Moss",
        "%A Berg, Ada\n%T Moss\n%X a\n%D 2019",
    ],
)
def test_other_layouts_joined_with_no_line_end_between(text):
    once, twice = records(text), records(text * 2)
    assert [(r.title, r.authors, r.original) for r in twice] == [
        ("Moss", once[0].authors, once[0].original)
    ] * 2


def test_prose_that_looks_like_a_first_tag_stays_whole():
    prose = "On a 5%T Tris gel (%T Max)."
    assert records(ENDNOTE_TAGGED.replace("It helped.", prose))[0].abstract.endswith(prose)
    assert records(RIS.replace("It helped.", "QUALITY  - GOOD"))[0].abstract.endswith("QUALITY - GOOD")
    assert records("RT Journal Article\nT1 A CONSORT Report\n")[0].title == "A CONSORT Report"
