"""The finished reviews in WINNOW_TEST_DATA, with the decisions of both stages."""

import csv
import gzip
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from learning.text.documents import Document

# These come from one study, and so are left out together.
COHEN_2006 = {
    *("adhd", "antihistamines", "beta-blockers", "estrogens"),
    *("nsaids", "opioids", "proton-pump", "triptans"),
}


class FinishedReview(NamedTuple):
    name: str
    documents: list[Document]
    relevant: np.ndarray  # by title and abstract
    included: np.ndarray  # in the end

    def start(self, seed: int) -> list[int]:
        """One relevant and one irrelevant citation to begin a replay with."""
        rng = np.random.default_rng(seed)
        return [int(rng.choice(np.flatnonzero(self.relevant == kind))) for kind in (True, False)]


def reviews_folder(name: str = "reviews") -> Path:
    folder = os.environ.get("WINNOW_TEST_DATA")
    if not folder:
        raise SystemExit("Set WINNOW_TEST_DATA to a folder of real reviews.")
    return Path(folder, name)


def finished_reviews(folder: str = "reviews") -> Iterator[FinishedReview]:
    for path in sorted(reviews_folder(folder).glob("*.csv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        yield FinishedReview(
            path.name.removesuffix(".csv.gz"),
            [Document(row["title"], row["abstract"], row["keywords"].split(";")) for row in rows],
            *(np.array([row[stage] == "1" for row in rows]) for stage in ("relevant", "included")),
        )
