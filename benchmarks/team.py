"""U19 at equal cost for each way of sharing out work, with simulated reviewers on finished reviews."""

from argparse import ArgumentParser
from collections import defaultdict

import numpy as np

from benchmarks.finished_reviews import finished_reviews
from learning.options import Options, Ordering
from learning.simulation.reviewers import draw_panel
from learning.simulation.team import BUDGETS, Ending, Strategy, replay_team
from learning.text.features import Features


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--novices", type=int, default=1)
    parser.add_argument("--experts", type=int, default=1)
    parser.add_argument("--insight", type=float, default=1)
    parser.add_argument("--ordering", type=Ordering, default=Ordering.RELEVANCE)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--largest", type=int, default=1700, help="leave out reviews with more citations")
    given = parser.parse_args()

    runs = defaultdict(list)
    reviews = [review for review in finished_reviews() if len(review.documents) <= given.largest]
    for review in reviews:
        features = Features(review.documents)
        for seed in range(given.seeds):
            panel = draw_panel(review.relevant, given.novices, given.experts, given.insight, seed)
            options, start = Options(ordering=given.ordering, seed=seed), review.start(seed)
            for strategy in Strategy:
                run = replay_team(features, review.relevant, panel, strategy, start, options=options)
                runs[strategy].append(list(run.values()))

    print(f"{given.seeds} runs on each of: {', '.join(review.name for review in reviews)}")
    print("U19 at each budget ± the standard error of its difference from routing's; the rest at the last.")
    for place, ending in enumerate(Ending._fields):
        show(ending, {strategy: np.array(each)[:, :, place] for strategy, each in runs.items()})


def show(title: str, runs: dict[Strategy, np.ndarray]) -> None:
    print(f"\n{title:26}{''.join(f'{budget:>16.0%}' for budget in BUDGETS)}{'sensitivity':>13}{'cost':>8}")
    for strategy, outcomes in runs.items():
        sensitivity, cost, u19 = np.moveaxis(outcomes, -1, 0)
        errors = (u19 - runs[Strategy.ROUTING][..., 2]).std(axis=0, ddof=1) / np.sqrt(len(u19))
        cells = (f"{mean:8.3f} ± {error:.3f}" for mean, error in zip(u19.mean(axis=0), errors, strict=True))
        print(f"{strategy:26}{''.join(cells)}{sensitivity[:, -1].mean():13.1%}{cost[:, -1].mean():8.1%}")


if __name__ == "__main__":
    main()
