"""Damaged input gives the records that it still holds, or a refusal that names the cause in plain words."""

import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screening.formats import FormatError, Survey, extract_work, read_terms

from .samples import FILES, RIS, TEXTS, TITLES, fields, gzipped, records, tarred, zipped

RAYYAN = RIS.replace("VL  - 7", 'N1  - RAYYAN-INCLUSION: {"Ada"=>"Maybe"} | USER-NOTES: {"Ada"=>["a\\nb"]}')
SAMPLES = FILES | {
    "PMID list": b"101\n102\n103\n",
    "Rayyan": RAYYAN.encode(),
    "zip": zipped({"a.ris": RIS, "b.gz": gzipped(RIS)}),
    "gz": gzipped(RIS),
    "tar": tarred({"a.ris": RIS, "b.ris": RIS}),
}
CUT_ARCHIVE = r"The file is damaged or cut short, and cannot be unpacked\. Download or export it again\."
CAUSES = [
    r"The file is data in JSON, not a search export\..*",
    CUT_ARCHIVE,
    r"The file is empty\.",
    r"The file is in no format that Winnow reads\. Export the search as .*",
    r"The file looks like [^,]+, but holds no readable citation\.( (.*, l|L)ine \d+: .+)?",
    r"The file is damaged, protected by a password, or not an Excel workbook\.",
    rf"The archive holds no readable file\.( .+: {CUT_ARCHIVE})?",
    r"(No column of the table is named as the title|The column “.+” holds no titles)\. Choose the column .*",
]
JUNK = st.binary(max_size=6) | st.sampled_from(
    [*(bytes([b]) for b in b'"{}<>\n\r\t\0,;@%&\\'), b"\xed\xa0\x80"]
)
EDITS = st.lists(st.tuples(st.integers(0, 999), st.sampled_from([0, 0, 1, 5, 60, 10**6]), JUNK), max_size=5)


def damaged(data, edits):
    for thousandths, removed, inserted in edits:
        at = len(data) * thousandths // 1000
        data = data[:at] + inserted + data[at + removed :]
    return data


def check(data):
    try:
        found = records(data)
    except FormatError as error:
        assert re.fullmatch(rf"(\S+: )?({'|'.join(CAUSES)})", str(error))
        return []
    mapping = [proposal.column for proposal in Survey(found).proposals()]
    for record in found:
        work = extract_work(record, mapping)
        texts = [record.source_id, record.title, record.abstract, record.journal, *record.authors]
        texts += [*record.keywords, *record.original, *record.original.values(), *work.notes.values()]
        assert b"\0" not in "".join(texts).encode()
        assert re.fullmatch(r"(10\.\d+/\S+)?", record.doi) and re.fullmatch("[0-9]*", record.pmid)
    return found


@pytest.mark.parametrize("name", SAMPLES)
@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(edits=EDITS)
def test_damaged_files(name, edits):
    check(damaged(SAMPLES[name], edits))


@pytest.mark.parametrize("name", TEXTS)
@settings(derandomize=True, deadline=None, max_examples=20, database=None)
@given(edits=EDITS)
def test_damage_costs_no_citation_before_it(name, edits):
    data = FILES[name] + b"\n" + damaged(FILES[name], edits)
    first, second, *_ = records(data, encoding="utf-8")
    assert fields([first]) == fields(records(FILES[name]))[:1]
    # Junk on the next line continues the last value.
    assert second.title.startswith(TITLES[1])


@pytest.mark.parametrize("name", TEXTS)
def test_a_cut_text_keeps_the_citations_before_the_cut(name):
    data = FILES[name]
    second_title = data.index(TITLES[1].encode())
    for end in range(0, len(data), 1 + len(data) // 60):
        found = check(data[:end])
        if end >= second_title:
            assert fields(found[:1]) == fields(records(data)[:1])


@pytest.mark.parametrize("name", ["zip", "gz", "tar", "Excel workbook"])
def test_a_cut_archive_is_never_taken_for_a_whole_one(name):
    data = SAMPLES[name]
    # A tar says what it is after its first file's name, and ends in padding.
    start, stop = (262, len(data.rstrip(b"\0"))) if name == "tar" else (4, len(data))
    for end in range(start, stop, 1 + stop // 60):
        with pytest.raises(FormatError, match=f"^{CUT_ARCHIVE}$"):
            records(data[:end])


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(edits=EDITS)
def test_damaged_term_lists(edits):
    try:
        terms = read_terms(io.BytesIO(damaged(b"term\tlabel\nmoss\t2\nsore knee\t1\nrat\t-2\n", edits)))
    except FormatError as error:
        assert re.match(r"Line \d+: |The file holds no terms", str(error))
    else:
        assert terms and all(text and level in (2, 1, -1, -2) for text, level in terms)
