"""Replays of the finished reviews: loss beside ASReview's on the same starts, and what terms add."""

import argparse
import json
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple
from unittest import mock

import numpy as np

from benchmarks.expert_reviews import expert_reviews
from benchmarks.finished_reviews import COHEN_2006, reviews_folder
from learning.evidence import Evidence
from learning.options import Options
from learning.simulation import metrics
from learning.simulation.replay import replay
from learning.text.documents import Document
from learning.text.embedding_file import EmbeddingFile
from learning.text.embeddings import Embedder, embed_all
from learning.text.features import Features
from screening.config import settings
from screening.management.simulation.review import read_review

# What `--held-out` chooses between: the defaults, and the alternatives that were weighed last.
CANDIDATES: list[dict[str, float]] = [
    {},
    {"learning.training.UNDECIDED_WEIGHT": 0.001},
    {"learning.training.UNDECIDED_WEIGHT": 0.1},
    {"learning.relevance.ENRICHMENT_SMOOTHING": 30},
    {"learning.relevance.TYPICALITY_SHARE": 0.05},
]


class Result(NamedTuple):
    ratio: float  # of the loss to ASReview's
    work: float  # the share read to reach 95% recall
    their_work: float


def replayed(
    file: Path, semantic: bool = False, candidates: Sequence[dict[str, float]] = ({},)
) -> list[Result]:
    """One for each candidate. A review's criteria are used, if they lie beside it."""
    name = file.name.removesuffix(".csv.gz")
    runs = json.loads(file.with_name("asreview.json").read_text())["reviews"][name]
    review, criteria = read_review(file, "relevant"), file.with_name(f"{name}.criteria.txt")
    features, text = Features(review.documents), criteria.read_text() if criteria.exists() else ""
    evidence = Evidence(np.zeros(len(review.ids), dtype=np.int8), criteria=text)
    if semantic:
        embedder = Embedder(settings.EMBEDDING_MODEL, settings.CACHE_DIR)
        vectors = embed_all(embedder, [*review.documents, Document(text)], EmbeddingFile(settings.CACHE_DIR))
        evidence = replace(
            evidence, embeddings=vectors[:-1], protocol_embedding=vectors[-1] if text else None
        )
    results = []
    for changes in candidates:
        figures = []
        with ExitStack() as patches:
            for constant, value in changes.items():
                patches.enter_context(mock.patch(constant, value))
            for seed, run in enumerate(runs):
                start = review.rows_of([str(source_id) for source_id in run["start"]])
                found = replay(features, review.relevant, start, evidence, Options(seed=seed)).relevant
                work = metrics.screened_to_recall(found) / len(found)
                figures.append((metrics.loss(found[len(start) :]), run["loss"], work, run["work95"]))
        ours, theirs, work, their_work = np.mean(figures, axis=0)
        results.append(Result(ours / theirs, work, their_work))
    return results


def held_out(results: dict[str, list[Result]]) -> dict[str, Result]:
    """Each review's result under the candidate that did best on the other studies, which count alike."""
    study_of = {name: "cohen-2006" if name in COHEN_2006 else name for name in results}
    logs = {
        study: np.log([[each.ratio for each in results[name]] for name in results if study_of[name] == study])
        for study in study_of.values()
    }
    best = {
        study: int(np.mean([logs[other].mean(axis=0) for other in logs if other != study], axis=0).argmin())
        for study in logs
    }
    return {name: results[name][best[study_of[name]]] for name in results}


def against_asreview(semantic: bool, with_held_out: bool, only: list[str]) -> None:
    files = sorted(reviews_folder().parent.glob("reviews*/*.csv.gz"))
    files = [file for file in files if file.name.removesuffix(".csv.gz") in only or not only]
    work = partial(replayed, semantic=semantic, candidates=CANDIDATES if with_held_out else [{}])
    with ProcessPoolExecutor() as processes:
        names = [file.name.removesuffix(".csv.gz") for file in files]
        results = dict(zip(names, processes.map(work, files), strict=True))
    columns = {"defaults": {name: each[0] for name, each in results.items()}}
    columns |= {"held out": held_out(results)} if with_held_out else {}
    for heading, column in columns.items():
        print(f"Loss as a share of ASReview's: {heading}")
        for folder in dict.fromkeys(file.parent for file in files):
            own = {
                name: column[name] for name, file in zip(names, files, strict=True) if file.parent == folder
            }
            print(*(f"  {name:24}{result.ratio:.2f}" for name, result in own.items()), sep="\n")
            ratios, ours, theirs = zip(*own.values(), strict=True)
            print(
                f"{folder.name}: {geometric_mean(ratios):.3f}; "
                f"95% recall after {np.mean(ours):.1%} (ASReview {np.mean(theirs):.1%})"
            )


def with_terms() -> None:
    for review in expert_reviews():
        features = Features(review.documents)
        for name, evidence in (("without terms", None), ("with terms", review.evidence)):
            runs = [
                replay(features, review.relevant, (), evidence, Options(seed=s)).relevant for s in range(5)
            ]
            first, loss = np.mean([(found[:50].sum(), metrics.loss(found)) for found in runs], axis=0)
            print(
                f"{review.name:13}{name:15}{first:.1f} relevant in the first 50, loss {loss:.4f}", flush=True
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", nargs="*", help="the names of some; by default, all")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--semantic", action="store_true", help="add sentence embeddings")
    choice.add_argument(
        "--terms", action="store_true", help="start from no decisions, with and without terms"
    )
    choice.add_argument("--held-out", action="store_true", help="also choose settings without each study")
    given = parser.parse_args()
    if given.terms:
        with_terms()
    else:
        against_asreview(given.semantic, given.held_out, given.reviews)
