import io
import signal
import sys
import time

import pytest

from screening.formats import FormatError, read
from screening.formats.reading_ahead import BATCH, ReadingAhead

ROWS = "".join(f"Moss {n},Ça pousse. {'x' * 100} NCT0990{n:04},Ito K; Berg A\n" for n in range(2 * BATCH + 5))
TABLE = f'Name,Summary,authors\n{ROWS},,\n"Cut short,a\n'.encode("cp1252")
OPTIONS = {"mapping": {"title": "Name", "abstract": "Summary"}, "encoding": "cp1252"}


def report(reading):
    records = list(reading)
    return records, reading.format, reading.encoding, reading.mapping, reading.problems, reading.warnings


def test_it_gives_what_reading_in_place_does():
    expected = report(read(io.BytesIO(TABLE), "moss.csv", **OPTIONS))
    assert all(expected)
    with ReadingAhead(io.BytesIO(TABLE), "moss.csv", **OPTIONS) as reading:
        assert report(reading) == expected


def test_a_refusal_keeps_its_words():
    with ReadingAhead(io.BytesIO(b" "), "blank.csv") as reading, pytest.raises(FormatError, match="is empty"):
        list(reading)


def test_a_child_that_dies_is_never_taken_for_the_end_of_the_file():
    with ReadingAhead(io.BytesIO(TABLE), "moss.csv", **OPTIONS) as reading:
        records = iter(reading)
        next(records)
        reading._child.kill()
        with pytest.raises(OSError, match="stopped"):
            list(records)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_a_child_that_is_paused_in_mid_write_loses_nothing(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with ReadingAhead(io.BytesIO(TABLE), "moss.csv", **OPTIONS) as reading:
        records = iter(reading)
        next(records)
        for sent in (signal.SIGSTOP, signal.SIGCONT):
            time.sleep(0.3)  # by when the next batch has filled the pipe
            reading._child.send_signal(sent)
        assert len(list(records)) == 2 * BATCH + 4
