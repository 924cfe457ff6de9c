import io

import pytest

from screening.formats import FormatError, read_terms, write_terms

from .samples import XLSX

TERMS = [("moss", 2), ("knee, sore", 1), ("rat", -1), ("in vitro", -2)]


@pytest.mark.parametrize(
    "data",
    [
        b"moss\t2\nknee, sore\t1\nrat\t-1\nin vitro\t-2\nMoss\t2",
        b'Our terms\r\n\r\nTerm,Label\r\nmoss,2.0\r\n"knee, sore",+1\r\n,\r\nrat,-1\r\nin  vitro,-2\r\n',
        "label;term\n2;moss\n1;knee, sore\n−1;rat\n-2;in vitro\n".encode("utf-16"),
    ],
)
def test_lists_as_people_save_them(data):
    assert read_terms(io.BytesIO(data)) == TERMS


def test_a_written_list_reads_back():
    terms = [*TERMS, ("-omics", 1), ("'=x", -1), ('"knee"', 2), ("2", 1), ("term", 2), ("膝", 1)]
    data = b"".join(write_terms(terms))
    assert b"'-omics\t1" in data
    assert read_terms(io.BytesIO(data)) == terms


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no terms"),
        (b"moss\t1\nrat\t3\n", "Line 2: “rat” has the level “3”"),
        (b"moss\t1\nrat\n", "Line 2: “rat” has no level"),
        (b"moss\t1\n\t2\n", "Line 2: the term is missing"),
        (b"moss\t1\nMOSS\t-1\n", "Line 2: “MOSS” is listed twice"),
        (XLSX, "must be text"),
    ],
    ids=range(6),
)
def test_a_bad_list_names_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_terms(io.BytesIO(data))
