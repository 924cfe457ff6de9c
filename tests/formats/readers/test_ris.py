import pytest

from ..samples import BIBTEX, MEDLINE, RIS, TITLES, reading, records, titles


def one(*lines):
    (record,) = records("\n".join(["TY  - JOUR", "TI  - Moss", *lines, "ER  - "]))
    return record


@pytest.mark.parametrize(
    ("lines", "pmid"),
    [
        (["DB  - Embase", "DB  - Medline", "C5  - 101", "AN  - 555"], "101"),
        (["DB  - Scopus", "C2  - 101"], "101"),
        (["C3  -  PUBMED 101,EMBASE 555"], "101"),
        (["DB  - Ovid MEDLINE(R)", "ID  - 101"], "101"),
        (["AN  - MEDLINE:101"], "101"),
        (["N1  - Journal Subset: Nursing. NLM UID: 555. PMID: NLM101."], "101"),
        (["DB  - PTSDpubs", "AN  - 555", "C2  - 556", "C5  - 557"], ""),
        (["DB  - PubMed Central", "AN  - 555"], ""),
        (["M1  - Fen, B. (2001). PMID: 555", "N1  - References: PMID: 556"], ""),
    ],
)
def test_a_pmids_place_depends_on_the_exporter(lines, pmid):
    assert one(*lines).pmid == pmid


def test_only_the_records_own_doi_counts():
    assert one("L3  - 10.5555/own").doi == "10.5555/own"
    assert one("N1  - References: Fen, doi 10.5555/cited", "M1  - 10.5555/cited").doi == ""


def test_an_abstract_keeps_lines_that_look_like_tags_but_not_ebscos_notice():
    notice = "AB  - Copyright of Bog is the property of Bog Press."
    record = one("AB  - Aims.", "MS - a disease.", "ER - emergency room.", "AB  - Results.", notice)
    assert record.abstract == "Aims.\nMS - a disease.\nER - emergency room.\nResults."


def test_repeated_and_unknown_tags_are_kept():
    assert one("AD  - Bog", "AD  - Fen", "ZZ  - x").original == {"TY": "JOUR", "AD": "Bog\nFen", "ZZ": "x"}


def test_missing_end_tags_merge_no_records():
    found = reading(RIS.replace("ER  -\n", "").replace("\n\n", "\n"))
    assert [record.title for record in found] == TITLES
    assert found.warnings == ["Lines 1, 17: The record has no end tag (ER), so it may be cut short."]


@pytest.mark.parametrize(
    "text",
    [
        RIS.replace("TY  - JOUR\n", ""),
        RIS.replace("  -", " -"),
        RIS.replace("ER  -", "ER"),
        RIS.replace("\n", "\n\n"),
        RIS.replace("TY  -", "Record #1 of 2\nProvider: Bog\n1.\nTY  -"),
        "".join(f"  {line}\n" for line in RIS.splitlines()),
    ],
    ids=["no type", "one space", "bare end", "double spaced", "text between", "indented"],
)
def test_loose_layouts(text):
    assert titles(text) == TITLES


def test_records_with_neither_type_nor_end_stay_apart():
    found = reading(MEDLINE + "\n" + RIS)
    assert [record.title for record in found] == TITLES * 2
    assert found.warnings[0].startswith("Lines 3, 23: The record has no end tag")
    assert one("TI  - Mose").original["TI"] == "Mose"


def test_much_text_outside_the_records_is_named():
    found = reading(RIS + BIBTEX * 10 + RIS)
    assert [record.title for record in found] == TITLES * 2
    assert found.warnings[0].startswith("Line ") and "was not read" in found.warnings[0]
