"""Replays of the finished reviews: loss beside ASReview's on the same starts, and what terms add."""

import argparse
import json
from dataclasses import replace
from statistics import geometric_mean

import numpy as np

from benchmarks.expert_reviews import expert_reviews
from benchmarks.finished_reviews import reviews_folder
from learning.evidence import Evidence
from learning.options import Options
from learning.simulation import metrics
from learning.simulation.replay import replay
from learning.text.embedding_file import EmbeddingFile
from learning.text.embeddings import Embedder, embed_all
from learning.text.features import Features
from screening.config import settings
from screening.management.simulation.review import read_review


def against_asreview(semantic: bool) -> None:
    folder = reviews_folder()
    embedder = Embedder(settings.EMBEDDING_MODEL, settings.CACHE_DIR, threads=2)
    ratios, work = [], []
    for name, runs in json.loads((folder / "asreview.json").read_text())["reviews"].items():
        review = read_review(folder / f"{name}.csv.gz", "relevant")
        features, evidence = Features(review.documents), Evidence(np.zeros(len(review.ids), dtype=np.int8))
        if semantic:
            vectors = embed_all(embedder, review.documents, EmbeddingFile(settings.CACHE_DIR))
            evidence = replace(evidence, embeddings=vectors)
        losses = []
        for seed, run in enumerate(runs):
            start = review.rows_of([str(source_id) for source_id in run["start"]])
            found = replay(features, review.relevant, start, evidence, Options(seed=seed)).relevant
            losses.append((metrics.loss(found[len(start) :]), run["loss"]))
            work.append((metrics.screened_to_recall(found) / len(found), run["work95"]))
        ours, theirs = np.mean(losses, axis=0)
        ratios.append(ours / theirs)
        print(f"{name:20}loss {ours:.4f}  ASReview {theirs:.4f}  ratio {ours / theirs:.2f}", flush=True)
    ours, theirs = np.mean(work, axis=0)
    print(f"Loss ratio {geometric_mean(ratios):.3f}; 95% recall after {ours:.1%} (ASReview {theirs:.1%})")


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
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--semantic", action="store_true", help="add sentence embeddings")
    choice.add_argument(
        "--terms", action="store_true", help="start from no decisions, with and without terms"
    )
    given = parser.parse_args()
    if given.terms:
        with_terms()
    else:
        against_asreview(given.semantic)
