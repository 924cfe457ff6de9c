import gzip

import pytest

from screening.formats import FormatError, UnclearTableError, limits

from .samples import CSV, MEDLINE, RIS, TITLES, XLSX, gzipped, reading, records, tarred, titles, zipped


def test_a_zip_gives_every_file_and_names_those_it_cannot_read():
    members = {
        "a/": "",
        "a/one.ris": "TY  - JOUR\nER  -\n" + RIS,
        "notes.pdf": "%PDF-1.7",
        "two.gz": gzipped(MEDLINE),
    }
    found = reading(zipped(members | {"__MACOSX/._one.ris": "junk", "three.xlsx": XLSX}))
    assert [record.member for record in found] == ["a/one.ris"] * 2 + ["two.gz"] * 2 + ["three.xlsx"] * 2
    assert [str(problem)[:35] for problem in found.problems] == [
        "a/one.ris, line 1: The record has n",
        "notes.pdf: The file is a PDF, not a",
    ]
    assert (found.format, found.fraction_read) == ("RIS, PubMed (MEDLINE), Excel workbook", 1)


def test_gzip_of_several_members_and_tar():
    assert titles(gzipped(RIS) + gzipped(RIS)) == TITLES * 2
    assert titles(gzip.compress(tarred({"a": RIS, "b": RIS}))) == TITLES * 2


def test_warnings_name_the_member():
    found = reading(zipped({"a.ris": RIS, "b.csv": "title,year\nMoss,2019"}))
    list(found)
    assert found.warnings == ["b.csv: No citation in the file has an abstract."]


def test_a_mapping_applies_to_the_tables_that_have_its_columns():
    unclear = {"odd.csv": "Nr,Heading\n1,Moss\n2,Fern\n"}
    with pytest.raises(UnclearTableError, match=r"^odd\.csv: "):
        reading(zipped(unclear))
    assert titles(zipped(unclear | {"b.csv": CSV}), mapping={"title": "Heading"}) == ["Moss", "Fern", *TITLES]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzipped(RIS)[:-20], "cut short"),
        (zipped({"a.ris": RIS})[:-20], "cut short"),
        (zipped({"a/": ""}), "no readable file"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "a Word document"),
        (gzip.compress(gzip.compress(gzip.compress(gzipped(RIS), mtime=0), mtime=0), mtime=0), "3 levels"),
    ],
    ids=["gz", "zip", "empty", "docx", "nested"],
)
def test_a_bad_archive_is_refused_with_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        records(data)


@pytest.mark.parametrize("pack", [gzipped, lambda text: zipped({"a.ris": RIS, "b.ris": text})])
def test_the_unpacked_size_is_limited(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(FormatError, match="Unpacked, the file is larger than the limit of 1 MB"):
        reading(pack(RIS * 4000))


def test_the_number_of_members_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ARCHIVE_MEMBERS", 1)
    with pytest.raises(FormatError, match="limit of 1 files"):
        reading(zipped({"a.ris": RIS, "b.ris": RIS}))
