"""What EndNote, Zotero and Covidence need of RIS."""

import io
import zipfile

import pytest

from screening.formats import EXPORTS, Layout, Record, Screened
from screening.formats.writers import ris

from ..samples import records, titles


def written(record, kind="ris", times=1):
    return b"".join(EXPORTS[kind].write([Screened(record)] * times, Layout(with_status=False)))


def values(record, *tags):
    lines = written(record).decode().splitlines()
    return [line[6:] for line in lines if line[:2] in tags]


@pytest.mark.parametrize(
    ("pages", "parts"),
    [
        ("123-9", ["123", "129"]),
        ("1234-45", ["1234", "1245"]),
        ("99-102", ["99", "102"]),
        ("S12-4", ["S12", "S14"]),
        ("e123–e129", ["e123", "e129"]),
        ("123-9; discussion 130", ["123", "129; discussion 130"]),
        ("129-3", ["129", "3"]),
        ("e0226897", ["e0226897"]),
        ("iii-ix", ["iii", "ix"]),
    ],
)
def test_the_last_page_is_written_in_full(pages, parts):
    assert values(Record(title="Moss", pages=pages), "SP", "EP") == parts


@pytest.mark.parametrize(
    ("author", "line"),
    [
        ("Bog Trial Investigators", "Bog Trial Investigators,"),
        ("National Moss, Fern, and Lichen Institute", "National Moss Fern and Lichen Institute,"),
        *((name, name) for name in ["Board, Tim", "Board T", "van Berg, Ada", "Berg A", "林小舟"]),
    ],
)
def test_a_group_stays_whole_and_a_person_is_left_alone(author, line):
    assert values(Record(title="Moss", authors=[author]), "AU") == [line]
    assert records(written(Record(title="Moss", authors=[author])))[0].authors == [line.rstrip(",")]


def test_a_chapter_keeps_its_type_its_book_and_its_publisher():
    (chapter,) = records(
        "@incollection{a, title={Moss}, booktitle={Bogs}, publisher={Fen Press}, isbn={978-0}}"
    )
    assert values(chapter, "TY", "T2", "PB", "SN") == ["CHAP", "Bogs", "Fen Press", "978-0"]
    assert values(records("PMID- 1\nBTI - Bogs\nPT  - Review\n")[0], "TY") == ["BOOK"]


def test_the_pmid_is_where_zotero_reads_one_and_stays_single():
    record = Record(title="Moss", pmid="101", url="https://example.org/moss")
    again = records(written(record))[0]
    assert values(record, "UR") == values(again, "UR") == ["https://example.org/moss", "PM:101"]
    assert records("TY  - JOUR\nTI  - Moss\nUR  - PM:101\nER  -\n")[0].pmid == "101"


@pytest.mark.parametrize(("limit", "value"), [("MAX_PART_RECORDS", 3), ("MAX_PART_BYTES", 120)])
def test_each_part_is_under_both_limits_and_none_cuts_a_record(limit, value, monkeypatch):
    monkeypatch.setattr(ris, limit, value)
    with zipfile.ZipFile(io.BytesIO(written(Record(title="Moss"), "ris-parts", 7))) as parts:
        assert parts.namelist() == ["part-1.ris", "part-2.ris", "part-3.ris"]
        assert [len(titles(parts.read(name))) for name in parts.namelist()] == [3, 3, 1]
