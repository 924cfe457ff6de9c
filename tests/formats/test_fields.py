import pytest

from screening.formats.fields import bare_doi, bare_pmid, make_record, year_in
from screening.formats.syntax.names import split_authors


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("https://dx.doi.org/10.5555/a.1", "10.5555/a.1"),
        ("doi:10.5555/a.1.", "10.5555/a.1"),
        ("10.5555/a.1     LK  - https://example.org", "10.5555/a.1"),
        ("https://doi.org/10.5555%2Fa%281%29", "10.5555/a(1)"),
        ("(10.5555/(SICI)1<2::A>3.0.CO;2-X)", "10.5555/(SICI)1<2::A>3.0.CO;2-X"),
        ("10.5555/a;10.5555/b", "10.5555/a"),
        ("10.5555/.", ""),
        ("10.5555/" + "a" * 250, ""),
        ("S0000(19)1 [pii]", ""),
    ],
)
def test_dois_are_bare(text, doi):
    assert bare_doi(text) == doi


@pytest.mark.parametrize(
    "text",
    [
        "1234567",
        "1234567.0",
        "1.234567E+06",
        "１２３４５６７",
        "1,234,567",
        "PMID: 1234567",
        "PUBMED 1234567",
        "'1234567",
    ],
)
def test_pmids_are_digits(text):
    assert bare_pmid(text) == "1234567"


@pytest.mark.parametrize("text", ["0", "none", "PMC123", "3.88E+07", "12345678901", "١٢٣"])
def test_other_numbers_are_no_pmid(text):
    assert bare_pmid(text) == ""


@pytest.mark.parametrize(
    "text", ["2019", "2019.0", "2,019", "2019 Feb-Mar", "03/04/2019", "20190403", "c2019"]
)
def test_years(text):
    assert year_in(text) == 2019


@pytest.mark.parametrize("text", ["[No abstract available]", "NA", "No abstract available."])
def test_a_placeholder_is_no_abstract(text):
    assert make_record(1, {}, abstract=text).abstract == ""


def test_paragraphs_are_kept_but_wrapped_lines_are_joined():
    assert make_record(1, {}, abstract="Aim:  one.\n\n Result: two.").abstract == "Aim: one.\nResult: two."
    line = "a line of an abstract that some exporter broke at a margin"
    assert make_record(1, {}, abstract=f"{line}\n{line}\nend.").abstract == f"{line} {line} end."


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Berg A, Ito K", ["Berg A", "Ito K"]),
        ("Berg, A., Ito, K.J.", ["Berg, A.", "Ito, K.J."]),
        ("Berg, Ada and Ito, Ken", ["Berg, Ada", "Ito, Ken"]),
        ("van den Berg, A. B.", ["van den Berg, A. B."]),
        ("Berg, Ada M.", ["Berg, Ada M."]),
        ("Ada Berg|Ken Ito", ["Ada Berg", "Ken Ito"]),
    ],
)
def test_authors_without_semicolons(text, names):
    assert split_authors(text) == names


def test_an_accent_typed_apart_joins_its_letter():
    assert make_record(1, {}, authors=["Mu\u0308ller"]).authors == ["M\u00fcller"]
