"""A made-up search: trials of a sleep remedy, which are relevant, among studies in mice."""

import numpy as np

from learning.evidence import Evidence
from learning.text.documents import Document
from learning.text.terms import rows_with_terms

TRIAL = ["randomised", "placebo", "volunteers", "insomnia", "blinded", "outpatients"]
MICE = ["mice", "cortex", "receptor", "assay", "neurons", "cages"]
FILLER = [f"{first}{second}x" for first in ("ba", "ko", "lu", "mi", "te", "vo") for second in "bdfgklmnprs"]


def search(size=200, seed=0):
    rng = np.random.default_rng(seed)
    relevant = np.arange(size) % 8 == 0

    def text(topic, telling, length):
        return " ".join(rng.permutation([*rng.choice(topic, telling), *rng.choice(FILLER, length)]))

    topics = [TRIAL if kind else MICE for kind in relevant]
    return [Document(text(t, 1, 5), text(t, 4, 30), text(t, 1, 2).split()) for t in topics], relevant


def known(documents, relevant, decided, terms=(), **more):
    """Evidence in which the first `decided` rows have their decisions."""
    labels = np.where(relevant, 1, -1).astype(np.int8)
    labels[decided:] = 0
    return Evidence(labels, dict(zip(terms, rows_with_terms(documents, terms), strict=True)), **more)
