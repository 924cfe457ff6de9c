"""Section 2.2.5: ways to handle imbalance, training on a random tenth. Means of ten runs."""

from collections import defaultdict

import numpy as np
from imblearn.over_sampling import SMOTE
from scipy import sparse

from benchmarks.experiments import Rows
from benchmarks.expert_reviews import ExpertReview
from learning.simulation.metrics import Confusion
from learning.training import BAGS


def columns(review: ExpertReview) -> list[str]:
    return ["Sensitivity", "Specificity", "F₂ (specificity)", "Its deviation"]


def rows(review: ExpertReview) -> Rows:
    matrix, relevant, results = review.binary_words, review.relevant, defaultdict(list)
    for run in range(10):
        rng = np.random.default_rng(run)
        train, test = review.tenth(run)
        bags = [review.balanced(train, rng) for _ in range(BAGS)]
        undersampled = [review.svm_scores(matrix[bag], relevant[bag]) for bag in bags]
        smoted = SMOTE(random_state=run).fit_resample(sparse.csr_matrix(matrix[train]), relevant[train])
        committees = {
            "Plain SVM": [review.svm_scores(matrix[train], relevant[train])],
            "Weighted SVM": [review.svm_scores(matrix[train], relevant[train], relevant_cost=100)],
            "SMOTE": [review.svm_scores(*smoted)],
            "Undersampled": undersampled[:1],
            "Undersampled and bagged": undersampled,
        }
        for name, scores in committees.items():
            votes = np.mean(np.array(scores)[:, test] > 0, axis=0)
            found = Confusion.of(relevant[test], votes > 0.5)
            results[name].append((found.sensitivity, found.specificity, found.f2_specificity))
    return ((name, [*np.mean(runs, axis=0), np.std(runs, axis=0)[-1]]) for name, runs in results.items())
