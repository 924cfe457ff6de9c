"""Made-up files in the manner of real exporters, and variations on them."""

import json
from pathlib import Path

import pytest

from screening.rules.duplicates import find_duplicates

from .samples import MEDLINE, PUBMED_XML, fields, reading, records, titles

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def ris(*lines):
    (record,) = records("\n".join(["TY  - JOUR", "TI  - Moss", *lines, "ER  -"]))
    return record


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_case_gives_its_right_values(case):
    found = records((FOLDER / case["file"]).read_bytes())
    assert len(found) == case["records"]
    assert fields(found, case["first"])[0] == case["first"]
    assert not any(group.certain for group in find_duplicates(found))


@pytest.mark.parametrize("end", ["ER  -", "ER", "ER-"])
@pytest.mark.parametrize("keywords", [["knee", "ER"], ["knee", "ER-", "moss"]])
def test_a_keyword_is_no_end_tag_however_the_file_ends_its_records(end, keywords):
    lines = "\n".join(keywords)
    found = reading(f"TY  - JOUR\nKW  - {lines}\nTI  - Moss\nAB  - a\n{end}\n" * 2)
    assert [(record.title, record.keywords) for record in found] == [("Moss", keywords)] * 2
    assert found.warnings == []


@pytest.mark.parametrize(
    ("line", "authors"),
    [
        ("Berg A, Ito K-L, et al.", ["Berg A", "Ito K-L"]),
        ("Berg A Jr, de la Fen KL.", ["Berg A Jr", "de la Fen KL"]),
        ("Berg, Ada <ada@example.org>", ["Berg, Ada"]),
        ("A Berg…", ["A Berg"]),
        ("others", []),
        *(
            (name, [name])
            for name in ["van Berg, Ada K", "Berg III, Ada K", "Ruiz M., Ana L.", "Carothers, A"]
        ),
    ],
)
def test_an_author_line_gives_people(line, authors):
    assert ris(f"AU  - {line}").authors == authors


@pytest.mark.parametrize(
    ("line", "pmid"),
    [
        ("N1  - PMID: 101", "101"),
        ("N1  - Comment in: Bog Med. PMID: 101", ""),
        ("L2  - http://example.org/ovidweb.cgi?T=JS&D=med12&NEWS=N&AN=101", "101"),
        ("L2  - http://example.org/ovidweb.cgi?T=JS&D=emed12&NEWS=N&AN=101", ""),
    ],
)
def test_only_a_records_own_pmid_counts(line, pmid):
    assert ris(line).pmid == pmid


def test_a_doi_link_counts_as_a_file_link_too():
    assert ris("L1  - http://dx.doi.org/10.5555/moss.1").doi == "10.5555/moss.1"


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"a {\textbar} b\textless{}c {\textasciitilde}5 {\textquotesingle}", "a | b<c ~5 '"),
        (r"$p<0.05$, $n = 40$, $>$5, $p \leq 0.1$", "p<0.05, n = 40, >5, p ≤ 0.1"),
        *((text, text) for text in ["$5 to $10", "US$5 (n = 4) or US$9", "$5 (p<0.1) or $9", "$5-$9"]),
    ],
)
def test_latex_signs_become_text_and_prices_stay(latex, text):
    assert titles(f"@article{{a, title = {{{latex}}}}}") == [text]


@pytest.mark.parametrize(
    ("cell", "title"),
    [
        ('"Never, again" as a motive', '"Never, again" as a motive'),
        ('"Yes" or "no"', '"Yes" or "no"'),
        ('"Saying "no", twice"', 'Saying "no", twice'),
    ],
)
def test_a_title_keeps_its_own_quotation_marks(cell, title):
    (record,) = records(f'id,title,abstract\n,{cell},"One, ""two"""\n')
    assert (record.title, record.abstract) == (title, 'One, "two"')


def test_europe_pmc_ids_are_pmids_only_from_medline():
    found = records("SOURCE,EXTERNAL_ID,TITLE,JOURNAL\nMED,101,Moss,Bog\nCBA,102,Fern,Bog\n")
    assert [record.pmid for record in found] == ["101", ""]


def test_pubmeds_older_csv():
    header = "Title,URL,Description,Details,ShortDetails,Resource,Type,Identifiers,Db,EntrezUID,Properties\n"
    row = (
        '"Moss","/pubmed/101","Berg A, Ito K.","Bog Med. 2019 Mar;7(2):11-9. doi: 10.5555/moss.1. Epub.",'
        '"Bog Med.  2019","PubMed","citation","PMID:101","pubmed","101","create date:2018/12/01",\n'
    )
    first, _ = records((header + row) * 2)
    assert (first.pmid, first.doi, first.authors) == ("101", "10.5555/moss.1", ["Berg A", "Ito K"])
    assert (first.journal, first.year, first.volume, first.issue, first.pages) == (
        "Bog Med",
        2019,
        "7",
        "2",
        "11-9",
    )


def test_what_pubmed_marks_as_invalid_is_left_out():
    wrong = '<ELocationID EIdType="doi" ValidYN="N">10.5555/moss.1</ELocationID>'
    right = '<ELocationID EIdType="doi" ValidYN="Y">10.5555/moss.2</ELocationID>'
    xml = PUBMED_XML.replace("<ArticleTitle>", f"{wrong}{right}<ArticleTitle>", 1)
    first, _ = records(xml.replace("<Author>", '<Author ValidYN="N">', 1))
    assert (first.doi, first.authors) == ("10.5555/moss.2", records(PUBMED_XML)[0].authors[1:])


def test_a_chapter_has_its_own_year():
    (chapter,) = records(
        "<PubmedBookArticle><BookDocument><Book><PubDate><Year>1993</Year></PubDate></Book>"
        "<ArticleTitle>Moss</ArticleTitle><ContributionDate><Year>2004</Year></ContributionDate>"
        "</BookDocument></PubmedBookArticle>"
    )
    assert chapter.year == records(MEDLINE.replace("TI  -", "CTDT- 20040903\nTI  -", 1))[0].year == 2004
