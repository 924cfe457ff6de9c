import pytest
from hypothesis import given
from hypothesis import strategies as st

from screening.formats import DETAILS, EXPORTS, Layout, Record, Screened
from screening.formats.details import details_of
from screening.formats.details.languages import language_code, language_name
from screening.formats.details.registrations import REGISTRATION, registered_in

from .samples import ENDNOTE_XML, PUBMED_XML, fields, records

TYPES = ["Journal Article", "Randomized Controlled Trial", "Retracted Publication"]
MEDLINE = """PMID- 101
IS  - 1234-5679 (Electronic)
TI  - Moss
LA  - ger
SI  - ClinicalTrials.gov/NCT09900001
PT  - Journal Article
PT  - Randomized Controlled Trial
PT  - Retracted Publication
"""
IN_PUBMED_XML = (
    "<Journal><ISSN>1234-5679</ISSN></Journal><Language>ger</Language><DataBankList><DataBank>"
    "<AccessionNumberList><AccessionNumber>NCT09900001</AccessionNumber></AccessionNumberList></DataBank>"
    "</DataBankList><PublicationTypeList>"
    + "".join(f"<PublicationType>{name}</PublicationType>" for name in TYPES)
    + "</PublicationTypeList><ArticleTitle>"
)
SAME_RECORD = {
    "MEDLINE": MEDLINE,
    "PubMed XML": PUBMED_XML.replace("<ArticleTitle>", IN_PUBMED_XML, 1),
    "Ovid": "<1>\nVN  - Ovid Technologies\nTI  - Moss\nIS  - 1234-5679\nLG  - German\nPT  - Journal Article\n"
    "PT  - Randomized Controlled Trial\nPT  - Retracted Publication\nSD  - ClinicalTrials.gov: NCT09900001\n",
    "Ovid text": "Title\n  Moss\nSource\n  Bog\nISSN Print\n  1234-5679\nLanguage\n  German\n"
    f"Publication Type\n  {'.  '.join(TYPES)}.\nSecondary Source ID\n  NCT09900001\n",
    "EndNote from PubMed": "TY  - JOUR\nTI  - Moss\nDP  - NLM\nLA  - ger\nSN  - 1234-5679 (Print)\n"
    "N1  - 1234-5679\nBerg, A\nClinicalTrials.gov/NCT09900001\n" + "\n".join(TYPES) + "\nER  -\n",
    "Web of Science": "PT J\nTI Moss\nLA German\nDT Article; Randomised controlled trial; Retracted\n"
    "   Publication\nSN 1234-5679\nAB Registered as NCT 09900001.\nER\n",
    "Embase": "Title,Publication Type,ISSN,Article Language,Summary Language,Clinical Trial Numbers\n"
    "Moss,Article; Randomized Controlled Trial; Retracted,12345679,German,English,NCT09900001\n",
    "BibTeX": "@article{a, title={Moss}, issn={12345679}, language={German}, abstract={See NCT09900001},\n"
    "type={Randomized Controlled Trial; Retracted}}",
    "CSL-JSON": '{"type": "article-journal", "title": "Moss", "ISSN": ["1234-5679"], "language": "de-CH",'
    '"genre": "Randomized Controlled Trial; Retracted", "keyword": "NCT09900001"}',
}


def ris(*lines, title="Moss"):
    (record,) = records("\n".join(["TY  - JOUR", f"TI  - {title}", *lines, "ER  -"]))
    return record


@pytest.mark.parametrize("name", SAME_RECORD)
def test_each_format_gives_the_same_details(name):
    record = records(SAME_RECORD[name])[0]
    assert sorted(record.publication_types) == TYPES
    assert (record.language, record.issn, record.retracted) == ("de", "1234-5679", True)
    assert record.registrations == ["NCT09900001"]


@pytest.mark.parametrize("kind", EXPORTS.keys() - {"abstrackr"})
@pytest.mark.parametrize("name", SAME_RECORD)
def test_details_survive_an_export(kind, name):
    record = records(SAME_RECORD[name])[0]
    record.publication_types.append("Research Support, U.S. Gov't, P.H.S.")
    record.url, record.language = "https://example.org/moss?a=1", "no"
    data = b"".join(EXPORTS[kind].write([Screened(record, decision="relevant")], Layout()))
    assert fields(records(data), DETAILS) == fields([record], DETAILS)


def test_a_record_without_any_has_none():
    assert fields(records("title\nMoss\n"), DETAILS) == fields([Record()], DETAILS)


@pytest.mark.parametrize(
    ("title", "line", "retracted"),
    [
        ("RETRACTED: Moss", "", True),
        ("RETRACTED ARTICLE: Moss", "", True),
        ("Moss (Retracted article. See vol. 8, pg. 2, 2020)", "", True),
        ("Moss [Retracted]", "", True),
        ("Moss", "KW  - retracted article", True),
        ("Retracted: Moss", "M3  - Retraction Notice", False),
        ("Retraction: Moss", "", False),
        ("Retracted articles about moss", "KW  - Retracted Publication as Topic", False),
        ("Repair of a large (retracted and torn) tendon", "", False),
    ],
)
def test_a_retracted_article_is_told_from_its_notice_and_from_papers_about_retraction(title, line, retracted):
    assert ris(line, title=title).retracted is retracted


def test_pubmeds_links_to_a_retraction_count():
    link = '<CommentsCorrections RefType="{}"><RefSource>Bog. 2020</RefSource></CommentsCorrections><Article>'
    for kind, retracted in [("RetractionIn", True), ("RetractionOf", False)]:
        assert records(PUBMED_XML.replace("<Article>", link.format(kind), 1))[0].retracted is retracted
    assert records("PMID- 101\nTI  - Moss\nRIN - Bog. 2020\n")[0].retracted


def test_pubmeds_text_names_the_language_and_a_retraction():
    text = "1. Bog. 2019;7:11.\n\nRETRACTED ARTICLE\n\nMoss.\n\n[Article in French]\n\nBerg A.\n\nPMID: 1\n"
    (record,) = records(text)
    assert (record.title, record.language, record.retracted) == ("Moss.", "fr", True)


@pytest.mark.parametrize(
    "original",
    [
        {"Type": "Wrong design", "Publication type": "Excluded: editorial", "M3": "Cognitive Therapy [3311]"},
        {"notes": "Review\nSame trial as NCT09900001", "References": "NCT09900002"},
        {"Language": "No", "ISSN": "1234-5678", "isbn": "978-1-2345-679-0", "URL": "javascript:alert(1)"},
    ],
)
def test_a_reviewers_work_and_misshapen_values_are_no_details(original):
    assert details_of(Record(original=original)) == details_of(Record())


def test_books_and_chapters_are_known_in_each_format():
    chapter = "<BookDocument><ArticleTitle>Moss</ArticleTitle></BookDocument>"
    chapter = f"<PubmedBookArticle>{chapter}</PubmedBookArticle>"
    files = {
        "Book Chapter": [chapter, "PMID- 1\nTI  - Moss\nBTI - Bogs\n", "@incollection{a, title={Moss}}"],
        "Book": ["PMID- 1\nBTI - Bogs\n", "%0 Edited Book\n%T Bogs\n", "@Book{a, title={Bogs}}"],
        "Thesis": [ENDNOTE_XML.replace("<titles>", '<ref-type name="Thesis">32</ref-type><titles>', 1)],
    }
    for kind, texts in files.items():
        assert [records(text)[0].publication_types for text in texts] == [[kind]] * len(texts)


@pytest.mark.parametrize(
    ("text", "name"),
    [("gre", "Greek"), ("Greek", "Greek"), ("zh-CN", "Chinese"), ("ENGLISH.", "English"), ("may", "Malay")],
)
def test_a_language_has_one_code_and_one_name(text, name):
    assert language_name(language_code(text)) == name


@given(st.from_regex(REGISTRATION, fullmatch=True))
def test_the_quick_look_passes_over_no_registration_number(number):
    assert registered_in([f"Registered as {number}."])
