import io
import json
import re
import subprocess
import sys

import pytest

from screening import formats
from screening.formats import FormatError, limits, source
from screening.formats.readers import all_readers

from .samples import ABSTRACT, CSV, FILES, RIS, TEXTS, TITLES, XLSX, fields, reading, records, titles, zipped


def test_every_reader_has_a_sample():
    assert {reader.NAME for reader in all_readers()} == {*FILES, "PMID list", "Excel 97-2003 workbook"}


@pytest.mark.parametrize("name", [name for name in FILES if name != "WHO ICTRP XML"])
def test_every_format_gives_the_same_citations(name):
    found = reading(FILES[name])
    first, second = found
    assert (found.format, found.problems, found.warnings, found.fraction_read) == (name, [], [], 1)
    assert [first.title, second.title] == TITLES
    assert (first.abstract, first.journal, first.year) == (ABSTRACT, "Bog Medicine", 2019)
    assert (first.volume, first.issue, first.pages) == ("7", "2", "11-19")
    assert (first.doi, second.doi, second.abstract) == ("10.5555/moss.1", "", "")
    assert first.pmid == ("" if name == "CNKI (E-Study)" else "101")
    assert [re.split("[ ,]", author)[0] for author in first.authors] == ["Berg", "Ito"]
    assert first.keywords == ([] if name == "PubMed text" else ["Knee", "moss"])
    assert 0 < first.line < second.line


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\n"),
        ("utf-16-le", "\r"),
        ("utf-8", "\r\r\n"),
    ],
)
def test_encodings_and_line_ends_change_nothing(name, encoding, line_end):
    assert records(TEXTS[name].replace("\n", line_end).encode(encoding)) == records(TEXTS[name])


@pytest.mark.parametrize("name", TEXTS)
def test_joined_files_and_chunk_borders_lose_nothing(name, monkeypatch):
    monkeypatch.setattr(source, "_CHUNK_CHARACTERS", 701)
    data = ("\ufeff" + TEXTS[name] + "\n").replace("\n", "\r\n").encode() * 40
    assert titles(data) == TITLES * 40


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Müller’s café study – “naïve” children in São Paulo", "cp1252"),
        ("Müller’s café study – “naïve” children in São Paulo", "mac-roman"),
        ("Лечение астмы у детей школьного возраста", "cp1251"),
        ("儿童哮喘的治疗研究与临床观察", "gb18030"),
    ],
)
def test_a_code_page_is_detected_and_named(title, encoding):
    found = reading(f"TY  - JOUR\nTI  - {title}\nAB  - a\nER  -\n".encode(encoding))
    assert ([record.title for record in found], found.encoding) == ([title], encoding)
    (warning,) = found.warnings
    assert f"was read as {formats.ENCODINGS[encoding]}." in warning


@pytest.mark.parametrize("encoding", formats.ENCODINGS)
def test_a_chosen_encoding_is_used_and_named_unless_it_is_utf8(encoding):
    title = "ø é ł ė ж λ ş א ش 儿 兒 あ 소".encode(encoding, "ignore").decode(encoding).split()
    found = reading(f"title,abstract\n{' '.join(title)},a\n".encode(encoding), encoding=encoding)
    assert ([record.title.split() for record in found], found.encoding) == ([title], encoding)
    assert len(found.warnings) == (encoding != "utf-8")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_a_chosen_encoding_that_gives_nothing_is_blamed(encoding):
    with pytest.raises(FormatError, match=r"Unicode \(UTF-.*Choose another"):
        reading(RIS, encoding=encoding)


def test_plain_ascii_is_utf8_and_a_workbook_has_no_encoding():
    assert reading("title,abstract\nMoss,a\n").encoding == "utf-8"
    assert reading(XLSX, encoding="cp1252").encoding == ""


def test_a_chosen_encoding_spares_the_utf8_files_of_an_archive():
    found = reading(zipped({"a.ris": RIS, "b.ris": RIS.encode("mac-roman")}), encoding="mac-roman")
    assert ([record.title for record in found], found.encoding) == (TITLES * 2, "mac-roman")


def test_a_bad_byte_in_utf8_gives_a_warning_and_choosing_utf8_names_its_record():
    data = RIS.encode() * 5 + b"TY  - JOUR\nTI  - Bad \xff byte\x00\nER  -\n" + RIS.encode()
    assert "choose another encoding" in reading(data).warnings[0]
    found = reading(data, encoding="utf-8")
    assert [record.title for record in found] == [*TITLES * 5, "Bad \ufffd byte", *TITLES]
    assert found.warnings == ["Line 106: Some characters were unreadable, and appear as \ufffd."]


def test_a_table_that_starts_like_a_bitmap_is_read():
    assert titles("BMJ search\n" + CSV) == TITLES


def test_an_empty_record_is_named_by_line():
    found = reading("TY  - JOUR\nER  -\n" + RIS)
    assert len(list(found)) == 2
    assert [str(p) for p in found.problems] == [
        "Line 1: The record has no title, abstract, author, journal, DOI or PMID."
    ]


def test_a_file_without_abstracts_gets_a_warning():
    found = reading("Title,Year\nMoss,2019\n")
    list(found)
    assert found.warnings == ["No citation in the file has an abstract."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (b"<!DOCTYPE html><html><body>Please sign in", "a web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"\xff\xd8\xff\xe1\0" + b"a,b,c\n" * 100, "a picture"),
        (b'<?xml version="1.0"?>\n<svg width="1">', "a picture"),
        (b"\0\0\0\x18ftypmp42" + bytes(20), "a video"),
        (b"{\\rtf1 Moss}", "a text document"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "a Word document"),
        (b"SQLite format 3\0", "a database"),
        (b"7z\xbc\xaf\x27\x1c\0", "Unpack it"),
        (b'[{"title": "Moss"}]', "data in JSON"),
        (bytes(range(256)) * 8, "no format that Winnow reads"),
        (b"Dear colleague\nhere is the search\n", "no format that Winnow reads"),
        (b"title,abstract\n", "no readable citation"),
        (b"TY  - JOUR\nER  -\n", "looks like RIS.*Line 1"),
    ],
)
def test_a_file_with_no_citation_is_refused_with_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        reading(data)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MAX_FILE_BYTES", 100, "larger than the limit"), ("MAX_CITATIONS", 1, "limit of 1 citations")],
)
def test_limits_refuse_the_file(limit, value, cause, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(FormatError, match=cause):
        records(RIS)


@pytest.mark.parametrize("name", TEXTS)
def test_an_endless_record_is_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORD_CHARACTERS", 2000)
    with pytest.raises(FormatError, match="limit of 2,000 characters"):
        records(TEXTS[name].replace("It helped.", "It helped. " * 60_000))


def test_an_overlong_field_costs_only_its_record(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FIELD_CHARACTERS", 35)
    found = reading(CSV)
    assert [record.title for record in found] == TITLES[1:]
    assert "limit of 35 characters" in found.problems[0].reason


def test_records_come_before_the_file_is_read_and_the_stream_stays_open():
    stream = io.BytesIO(RIS.encode() * 5000)
    found = formats.read(stream, "long.ris")
    assert fields([next(iter(found))]) == fields(records(RIS)[:1])
    assert 0 < found.fraction_read < 0.5
    del found
    assert not stream.closed


def test_importing_the_package_loads_no_heavy_library():
    heavy = {"django", "lxml", "bibtexparser", "python_calamine", "xlsxwriter", "chardet", "pylatexenc"}
    code = "import sys, screening.formats; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "screening.formats" in loaded
    assert not heavy & set(loaded.split())


def test_real_exports_give_their_known_counts(real_data):
    for known in json.loads((real_data / "exports" / "manifest.json").read_text(encoding="utf-8")):
        found = records((real_data / "exports" / known["file"]).read_bytes())
        assert len(found) == known["records"], known["file"]
        for name in ("abstract", "doi", "pmid"):
            assert known[f"with_{name}"] in (None, sum(bool(getattr(r, name)) for r in found)), known["file"]
