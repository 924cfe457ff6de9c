"""Duplicate finding: how its time and memory grow, and its accuracy on the gold sets in WINNOW_TEST_DATA."""

import csv
import gzip
import io
import os
import random
import string
import time
import tracemalloc
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

from screening import formats
from screening.formats import Record
from screening.rules.duplicates import Group, find_duplicates


def made_up_search(size: int) -> list[Record]:
    """A quarter are duplicates, one in fifty is an "Editorial", and words and names follow Zipf's law."""
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 11))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(10, len(words) + 10)))

    def text(length: int) -> str:
        return " ".join(rng.choices(words, cum_weights=weights, k=length))

    journals = [text(3) for _ in range(500)]
    records: list[Record] = []
    for number in range(size):
        if number % 4 == 3:
            original = rng.choice(records)
            records.append(replace(original, title=f"{original.title.upper()}.", doi=""))
            continue
        page = rng.randint(1, 1500)
        records.append(
            Record(
                title="Editorial" if number % 50 == 0 else text(13),
                abstract=text(200),
                authors=[f"{text(1).title()}, A" for _ in range(5)],
                journal=rng.choice(journals),
                year=rng.randint(2000, 2025),
                volume=str(rng.randint(1, 80)),
                pages=f"{page}-{page + 8}",
                doi=f"10.1000/{number}",
            )
        )
    return records


def growth() -> None:
    seconds = {}
    for size in (12_500, 50_000):
        records = made_up_search(size)
        began = time.process_time()
        groups = find_duplicates(records)
        seconds[size] = time.process_time() - began
        removed = sum(len(group.indices) - 1 for group in groups if group.certain)
        print(
            f"{size:,} records: {seconds[size]:.1f} s of CPU, {removed:,} of {size // 4:,} duplicates merged"
        )
    print(f"Four times the records take {seconds[50_000] / seconds[12_500]:.1f} times as long")
    tracemalloc.start()
    find_duplicates(records)
    print(f"Peak memory beyond the records: {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB")
    tracemalloc.stop()


def outcome(groups: list[Group], publications: list[str]) -> tuple[int, int]:
    """The duplicates removed and the publications lost by merging the groups."""
    merged = DisjointSet(range(len(publications)))
    for group in groups:
        for index in group.indices:
            merged.merge(group.indices[0], index)
    kept = sum(len({publications[index] for index in subset}) for subset in merged.subsets())
    return len(publications) - kept, kept - merged.n_subsets


def accuracy(path: Path) -> None:
    data = gzip.decompress(path.read_bytes())
    publications = [row["cluster"] for row in csv.DictReader(io.StringIO(data.decode(), newline=""))]
    groups = find_duplicates(list(formats.read(io.BytesIO(data), path.stem, keep_empty=True)))
    certain = [group for group in groups if group.certain]
    automatic, lost = outcome(certain, publications)
    print(
        f"{path.name}: {len(publications):,} records, "
        f"{len(publications) - len(set(publications))} duplicates; "
        f"{automatic} merged, {lost} publications lost; "
        f"{outcome(groups, publications)[0]} found with {len(groups) - len(certain)} suggestions"
    )


if __name__ == "__main__":
    growth()
    if folder := os.environ.get("WINNOW_TEST_DATA"):
        for gold_set in sorted(Path(folder, "duplicates").glob("*.csv.gz")):
            accuracy(gold_set)
