"""Run the thesis's experiments, and print their tables as Markdown."""

import argparse

from benchmarks.experiments import active_learning, imbalance, labelled_terms, probabilities
from benchmarks.expert_reviews import expert_reviews

EXPERIMENTS = {
    module.__name__.rpartition(".")[2]: module
    for module in (probabilities, imbalance, labelled_terms, active_learning)
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=EXPERIMENTS)
only = parser.parse_args().only
reviews = list(expert_reviews())
for experiment in [EXPERIMENTS[only]] if only else EXPERIMENTS.values():
    print(f"\n{experiment.__doc__}")
    for review in reviews:
        columns = experiment.columns(review)
        print(f"\n| {review.name} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
        for name, values in experiment.rows(review):
            print(f"| {name} | {' | '.join(f'{value:.3f}' for value in values)} |", flush=True)
