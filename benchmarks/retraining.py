"""What a large project costs: features, the first ranking, each retraining, and memory."""

import argparse
import resource
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from benchmarks.finished_reviews import finished_reviews
from learning.evidence import Evidence
from learning.probabilities import predict
from learning.ranking import rank
from learning.text.documents import Document
from learning.text.features import Features
from learning.text.terms import Term, rows_with_terms

T = TypeVar("T")
_TERMS = [
    *(Term(text, 1) for text in ("randomi*", "placebo", "double blind", "polymorphism*", "proton beam")),
    *(Term(text, -1) for text in ("mice", "in vitro", "case report")),
]


def timed(name: str, work: Callable[[], T], times: int = 1) -> T:
    """Prints the median of `times` runs."""
    seconds = []
    for _ in range(times):
        wall, cpu = time.perf_counter(), time.process_time()
        result = work()
        seconds.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = np.median(seconds, axis=0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name:42}{wall:7.2f} s{cpu:7.2f} s of CPU{peak:7.0f} MB at peak", flush=True)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--citations", type=int, default=50_000)
    size = parser.parse_args().citations
    reviews, rng = list(finished_reviews()), np.random.default_rng(0)
    real = [document for review in reviews for document in review.documents]
    sources = rng.integers(len(real), size=size)
    relevant = np.concatenate([review.relevant for review in reviews])[sources]

    def documents() -> Iterator[Document]:
        """Real citations, each ending as a neighbour does so that few are the same."""
        for row, source in enumerate(sources):
            own, other = real[source], real[source - 1 - row % 50].abstract
            yield replace(own, abstract=own.abstract[: len(own.abstract) // 2] + other[len(other) // 2 :])

    def decided(relevant_count: int) -> np.ndarray:
        labels = np.zeros(size, dtype=np.int8)
        labels[np.flatnonzero(relevant)[:relevant_count]] = 1
        labels[np.flatnonzero(~relevant)[: 2000 - relevant_count]] = -1
        return labels

    features = timed(f"Features of {size:,} citations", lambda: Features(documents()))
    timed("First ranking", lambda: rank(features, Evidence(np.zeros(size, dtype=np.int8))))
    rows = timed(f"Finding {len(_TERMS)} terms", lambda: rows_with_terms(documents(), _TERMS))
    terms = dict(zip(_TERMS, rows, strict=True))
    # Just under one relevant in six is the worst case: eleven bags of nearly every decision.
    for count in (100, 200, 330, 800):
        evidence = Evidence(decided(count), terms)
        timed(f"Retraining, {count} relevant of 2,000", partial(rank, features, evidence), 3)
    evidence = Evidence(decided(200), terms)
    timed("Probabilities, 200 relevant", lambda: predict(features, evidence))
    print(f"Stored features: {sum(each.nbytes for each in features.to_arrays().values()) / 2**20:.0f} MB")
    semantic = replace(evidence, embeddings=rng.standard_normal((size, 384), dtype=np.float32))
    timed("Retraining with embeddings, 200 relevant", lambda: rank(features, semantic), 3)


if __name__ == "__main__":
    main()
