"""The two finished reviews that come with their experts' terms, and the thesis's features for them."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

from benchmarks.finished_reviews import FinishedReview, finished_reviews, reviews_folder
from learning.evidence import Evidence
from learning.text.hashing import STOP_WORDS
from learning.text.terms import rows_with_terms, term_key
from learning.text.words import words
from learning.training import term_matrix
from screening.management.simulation.review import read_term_list

# The published lists give polarity alone. These ranks are model-labelled, from the words and not from the
# decisions: a term that holds one of these words is strong, and any other weak.
_STRONG_WORDS = {
    "copd": "allele polymorphism genotype snp copd candidate murine mouse mice",
    "proton-beam": "therapy radiotherapy treatment hadrontherapy phantom petri inhibitors spectroscopy",
}


class ExpertReview:
    def __init__(self, review: FinishedReview, terms_file: Path) -> None:
        self.name, self.documents, self.relevant = review.name, review.documents, review.relevant
        self.start = review.start
        self.terms = read_term_list(terms_file)
        rows = dict(zip(self.terms, rows_with_terms(self.documents, self.terms), strict=True))
        self.evidence = Evidence(np.zeros(len(self.documents), dtype=np.int8), rows)

    @cached_property
    def binary_words(self) -> sparse.csr_array:
        """A column for each labelled term, then one for each other word of at least three citations."""
        left_out = STOP_WORDS | {term_key(term.text) for term in self.terms}
        counter = CountVectorizer(
            analyzer=lambda d: [word for word in words(f"{d.title} {d.abstract}") if word not in left_out],
            binary=True,
            min_df=3,
        )
        matrix = sparse.hstack([term_matrix(self.evidence), counter.fit_transform(self.documents)])
        return sparse.csr_array(matrix, dtype=float)

    @property
    def ranks(self) -> dict[int, int]:
        """Model-labelled ranks for the first columns of `binary_words`."""
        strong = set(_STRONG_WORDS[self.name].split())
        return {
            column: term.level * (1 if strong & set(words(term.text)) else 2)
            for column, term in enumerate(self.terms)
        }

    def svm_scores(
        self, matrix: sparse.csr_array, relevant: np.ndarray, relevant_cost: float = 1
    ) -> np.ndarray:
        """Every citation's score under LIBSVM's linear SVM with C = 1, the thesis's baseline."""
        model = SVC(kernel="linear", class_weight={True: relevant_cost}).fit(matrix, relevant)
        return self.binary_words @ model.coef_.toarray()[0] + model.intercept_[0]

    def tenth(self, seed: int) -> list[np.ndarray]:
        """A random tenth of each class, and the rest."""
        rows = np.arange(len(self.relevant))
        return train_test_split(rows, train_size=0.1, stratify=self.relevant, random_state=seed)

    def balanced(self, rows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """As many of each class as the rarer has among these rows."""
        kinds = [rows[self.relevant[rows] == kind] for kind in (True, False)]
        return np.concatenate([rng.permutation(kind)[: min(map(len, kinds))] for kind in kinds])


def expert_reviews() -> Iterator[ExpertReview]:
    for review in finished_reviews():
        if review.name in _STRONG_WORDS:
            yield ExpertReview(review, reviews_folder() / f"{review.name}.terms.tsv")
