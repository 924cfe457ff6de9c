"""Damaged input gives records or a clear error: never another exception, and never a hang."""

import io
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screening.formats import FormatError, extract_work, propose_work, read_terms

from .samples import FILES, RIS, gzipped, records, zipped

RAYYAN = RIS.replace("VL  - 7", 'N1  - RAYYAN-INCLUSION: {"Ada"=>"Maybe"} | USER-NOTES: {"Ada"=>["a\\nb"]}')
SAMPLES = FILES | {
    "PMID list": b"101\n102\n103\n",
    "Rayyan": RAYYAN.encode(),
    "zip": zipped({"a.ris": RIS, "b.gz": gzipped(RIS)}),
    "gz": gzipped(RIS),
}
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
        assert len(str(error)) > 10
        return
    mapping = [proposal.column for proposal in propose_work(found)]
    for record in found:
        work = extract_work(record, mapping)
        texts = [record.source_id, record.title, record.abstract, record.journal, *record.authors]
        texts += [*record.keywords, *record.original, *record.original.values(), *work.notes.values()]
        assert b"\0" not in "".join(texts).encode()
        assert re.fullmatch(r"(10\.\d+/\S+)?", record.doi) and re.fullmatch("[0-9]*", record.pmid)


@pytest.mark.parametrize("name", SAMPLES)
@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(edits=EDITS)
def test_damaged_files(name, edits):
    check(damaged(SAMPLES[name], edits))


@pytest.mark.parametrize("name", SAMPLES)
def test_truncated_files(name):
    data = SAMPLES[name]
    for end in range(0, len(data), 1 + len(data) // 60):
        check(data[:end])


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(edits=EDITS)
def test_damaged_term_lists(edits):
    with suppress(FormatError):
        terms = read_terms(io.BytesIO(damaged(b"term\tlabel\nmoss\t2\nsore knee\t1\nrat\t-2\n", edits)))
        assert terms and all(text and level in (2, 1, -1, -2) for text, level in terms)
