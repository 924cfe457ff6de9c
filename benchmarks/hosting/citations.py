"""A real review, padded to any size with citations spliced from all the reviews in WINNOW_TEST_DATA."""

import csv
import gzip
import io
import os
import random
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

Row = dict[str, str]

COLUMNS = ["id", "title", "abstract", "keywords", "authors"]
DONORS = 4


class Search(NamedTuple):
    """CSV files without labels, whose `id` is the row's number. Row 0 is relevant and row 1 is not."""

    files: list[Path]
    relevant: list[bool]


def write_search(review: str, size: int, folder: Path, max_bytes: float = float("inf")) -> Search:
    search = Search([], [])
    bytes_left = 0.0
    header = _line(COLUMNS)
    with ExitStack() as stack:
        for number, row in enumerate(islice(_rows(review), size)):
            line = _line([str(number), *(row[column] for column in COLUMNS[1:])])
            if len(line) > bytes_left:
                search.files.append(folder / f"search-{len(search.files) + 1}.csv")
                file = stack.enter_context(search.files[-1].open("wb"))
                bytes_left = max_bytes - file.write(header)
            bytes_left -= file.write(line)
            search.relevant.append(row["relevant"] == "1")
    return search


def _line(cells: list[str]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().encode()


def _rows(review: str) -> Iterator[Row]:
    folder = os.environ.get("WINNOW_TEST_DATA")
    if not folder:
        raise SystemExit("Set WINNOW_TEST_DATA to a folder of real reviews.")
    paths = sorted(Path(folder, "reviews").glob("*.csv.gz"))
    reviews = {path.name.removesuffix(".csv.gz"): _read(path) for path in paths}
    if review not in reviews:
        raise SystemExit(f"There is no review “{review}”. There are: {', '.join(reviews) or 'none'}.")
    draw = random.Random(0)
    real = draw.sample(reviews[review], len(reviews[review]))
    for label in "01":
        real.insert(0, real.pop(_first_unrepeated(real, label)))
    donors = [row for row in chain(*reviews.values()) if row["relevant"] == "0" and row["abstract"]]
    return chain(real, _spliced(donors, draw))


def _read(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _first_unrepeated(rows: list[Row], label: str) -> int:
    """A duplicate might be merged away, and then a decision on it would train nothing."""
    titles = ["".join(filter(str.isalnum, row["title"].casefold())) for row in rows]
    return next(
        place
        for place, row in enumerate(rows)
        if row["relevant"] == label and row["abstract"] and titles.count(titles[place]) == 1
    )


def _spliced(donors: list[Row], draw: random.Random) -> Iterator[Row]:
    """Irrelevant citations of the usual length, no two with one title. They bring no new words."""
    separators = {"title": " ", "abstract": ". ", "keywords": ";", "authors": ";"}
    titles = {donor["title"] for donor in donors}
    while True:
        chosen = draw.sample(donors, DONORS)
        row = {field: _splice([donor[field] for donor in chosen], by) for field, by in separators.items()}
        if row["title"] not in titles:
            titles.add(row["title"])
            yield row | {"relevant": "0"}


def _splice(texts: list[str], separator: str) -> str:
    """The first share of the first text, the second of the second, and so on."""
    pieces = []
    for place, text in enumerate(texts):
        parts = text.split(separator)
        pieces += parts[len(parts) * place // len(texts) : len(parts) * (place + 1) // len(texts)]
    return separator.join(filter(None, pieces))
