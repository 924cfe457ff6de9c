"""How fast files are read and written, against the csv module's own pass over the same citations.

Run as `python -m benchmarks.formats [COUNT]`. Times are CPU seconds; the citations are made up.
"""

import csv
import io
import random
import sys
import time
import tracemalloc
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import BinaryIO

from screening import formats


def citations(count: int) -> list[formats.Screened]:
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefghijklmnoprstué", k=draw.randint(2, 10))) for _ in range(5000)]

    def text(length: int) -> str:
        return " ".join(draw.choices(words, k=length))

    def record(number: int) -> formats.Record:
        return formats.Record(
            source_id=str(number),
            title=text(12),
            abstract=text(220),
            journal=text(3),
            doi=f"10.5555/{number}",
            pmid=str(number),
            year=2020,
            authors=[text(2) for _ in range(5)],
            keywords=[text(2) for _ in range(8)],
        )

    return [formats.Screened(record(number)) for number in range(1, count + 1)]


def seconds_to_exhaust(items: Iterator[object]) -> float:
    start = time.process_time()
    for _ in items:
        pass
    return time.process_time() - start


def read_all(file: BinaryIO) -> Iterator[formats.Record]:
    yield from formats.read(file, "benchmark")


def peak_megabytes(file: BinaryIO) -> float:
    """Of Python's own memory: the library that reads workbooks allocates outside it."""
    tracemalloc.start()
    seconds_to_exhaust(read_all(file))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def main() -> None:
    made = citations(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
    as_csv = b"".join(formats.EXPORTS["csv"].write(made, formats.Layout())).decode()
    plain = seconds_to_exhaust(csv.reader(io.StringIO(as_csv)))
    print(f"{len(made):,} citations; csv.reader alone takes {plain:.2f} s")
    for kind in ("csv", "ris", "xlsx"):
        with TemporaryFile() as file:
            writing = seconds_to_exhaust(map(file.write, formats.EXPORTS[kind].write(made, formats.Layout())))
            megabytes = file.tell() / 2**20
            reading = seconds_to_exhaust(read_all(file))
            memory = f", in {peak_megabytes(file):.0f} MB" if kind == "csv" else ""
        print(
            f"{kind}: {megabytes:.0f} MB, written in {writing:.1f} s, "
            f"read in {reading:.1f} s ({reading / plain:.1f} times csv.reader){memory}"
        )


if __name__ == "__main__":
    main()
