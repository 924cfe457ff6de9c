import pytest

from screening.formats import FormatError

from ..samples import MEDLINE, PUBMED_TEXT, PUBMED_XML, TITLES, fields, reading, records, titles


def test_medline_needs_no_blank_line_and_may_start_with_pmc():
    assert titles(MEDLINE.replace("\n\n", "\n")) == TITLES
    found = records("PMID- 1\nTI  - One\n\nPMC - PMC2\nPMID- 2\nTI  - Two\n")
    assert [record.original for record in found] == [{}, {"PMC": "PMC2"}]


def test_a_wrapped_medline_line_is_no_tag():
    (record,) = records("PMID- 1\nTI  - One\nAB  - We studied\n      COPD- related pain.\n")
    assert record.abstract == "We studied COPD- related pain."


def test_labelled_abstracts_and_books_in_xml():
    (book,) = records(
        "<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>Bogs</BookTitle>"
        "<PubDate><Year>2009</Year></PubDate></Book><Abstract><AbstractText Label='AIM'>One "
        "<mml:math><mml:mi>x</mml:mi></mml:math>.</AbstractText>"
        "<AbstractText Label='RESULT'>Two.</AbstractText>"
        "</Abstract></BookDocument></PubmedBookArticle>"
    )
    assert (book.title, book.year, book.pmid, book.abstract) == (
        "Bogs",
        2009,
        "5",
        "AIM: One x.\nRESULT: Two.",
    )


def test_damaged_xml_costs_one_record():
    found = reading(PUBMED_XML.replace("</i>", ""))
    assert [record.title for record in found] == TITLES[1:]
    assert [problem.line for problem in found.problems] == [4]
    assert titles(PUBMED_XML.replace("tea and", "tea\x0b&"))[1] == "Lichen tea & sleep"


def test_no_entity_is_fetched_or_expanded(tmp_path):
    (tmp_path / "private").write_text("private text")
    doctype = f'[<!ENTITY a SYSTEM "{(tmp_path / "private").as_uri()}"><!ENTITY b "expanded">]'
    text = PUBMED_XML.replace('SYSTEM "pubmed.dtd"', doctype).replace("tea and", "&a; &b;")
    assert titles(text)[1] == "Lichen &a; &b; sleep"


@pytest.mark.parametrize("depth", [101, 5000])
def test_deep_xml_is_refused(depth):
    with pytest.raises(FormatError, match="limit of 100 levels"):
        records(PUBMED_XML.replace("tea", "<i>" * depth + "</i>" * depth))


def test_a_numbered_paragraph_of_an_abstract_starts_no_record():
    first, _ = records(PUBMED_TEXT.replace("It helped.", "\n2. It helped."))
    assert first.abstract.endswith("\n2. It helped.")


def test_records_without_numbers_stay_apart():
    text = PUBMED_TEXT.replace("1. Bog", "Bog").replace("2. Fen", "Fen")
    text = text.replace("MEDLINE]\n", "MEDLINE]\n\nConflict of interest statement: Bog Inc. 2019 paid.\n")
    assert [(record.title, record.pmid) for record in records(text)] == [
        (TITLES[0], "101"),
        (TITLES[1], "102"),
    ]


def test_ids_may_follow_an_abstract_without_a_blank_line():
    first, _ = records(PUBMED_TEXT.replace("\n\nCopyright © 2019 Bog Press.\n", ""))
    assert (first.pmid, first.abstract[-10:]) == ("101", "It helped.")


def test_a_book_and_a_summary_in_text():
    names = ["title", "authors", "year", "pmid"]
    book = (
        "1. Moss.\n\nBerg A(1).\n\nIn: Bogs [Internet]. Oslo: Bog Press; 2019 Jan.\n\nIt helped.\n\nPMID: 7\n"
    )
    summary = "1: Berg A. Moss. Bog Med. 2019 Feb;7(2):11-19. doi:\n10.5555/moss.1. PMID: 7; PMCID: PMC8.\n"
    for text in (book, summary):
        assert fields(records(text), names) == [
            {"title": "Moss.", "authors": ["Berg A"], "year": 2019, "pmid": "7"}
        ]


@pytest.mark.parametrize("text", ["101\n102\n", "PMID\n101\n\n102", "101, 102", "PMID: 101\nPMID: 102"])
def test_pmid_lists(text):
    assert [record.pmid for record in records(text)] == ["101", "102"]


def test_a_bad_line_in_a_pmid_list_is_named():
    found = reading("101\n10x\n103\n")
    assert len(list(found)) == 2
    assert [str(problem) for problem in found.problems] == ["Line 2: “10x” is not a PMID."]
