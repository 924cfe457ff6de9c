"""The update committee on finished reviews: each quarter in turn plays the new search."""

import numpy as np

from benchmarks.finished_reviews import FinishedReview, finished_reviews
from learning.committee import CAUTION, vote
from learning.simulation.metrics import Confusion

PARTS = 4


def needs_reading(review: FinishedReview, caution: float) -> np.ndarray:
    parts = np.random.default_rng(1).permutation(len(review.documents)) % PARTS
    marked = np.zeros(len(parts), dtype=bool)
    for part in range(PARTS):
        old, new = (
            [review.documents[row] for row in np.flatnonzero(rows)] for rows in (parts != part, parts == part)
        )
        marked[parts == part] = vote(old, review.relevant[parts != part], new, caution=caution).needs_reading
    return marked


def score(caution: float) -> None:
    print(f"\n{f'Caution {caution}':18}{'sensitivity':>13}{'specificity':>13}{'included kept':>15}")
    rates, kept, included = [], 0, 0
    for review in finished_reviews():
        marked = needs_reading(review, caution)
        confusion = Confusion.of(review.relevant, marked)
        rates.append((confusion.sensitivity, confusion.specificity))
        final = ""
        if (review.included != review.relevant).any():  # Otherwise the review has one stage only.
            kept, included = kept + marked[review.included].sum(), included + review.included.sum()
            final = f"{marked[review.included].sum()} of {review.included.sum()}"
        print(f"{review.name:18}{rates[-1][0]:13.1%}{rates[-1][1]:13.1%}{final:>15}")
    sensitivity, specificity = np.mean(rates, axis=0)
    print(f"{'all':18}{sensitivity:13.1%}{specificity:13.1%}{f'{kept} of {included}':>15}")


if __name__ == "__main__":
    score(CAUTION)
    score(0)
