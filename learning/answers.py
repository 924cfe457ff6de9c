"""How far to trust a language model's answers. The team's decisions say, and nothing else."""

import numpy as np

from learning.evidence import Evidence

VALUE = 0.5  # of the answers' feature, when their worth is beyond doubt
# In standard errors. The ranking looks again after every few decisions, so chance often reaches one or two.
DOUBT = 2.5


def answer_feature(evidence: Evidence) -> np.ndarray | None:
    """A column for the SVMs to weigh, shrunk to nothing until the answers go with the decisions."""
    answers, labels = evidence.answers, evidence.labels
    if answers is None or not answers[labels == 0].any():
        return None
    given, decided = answers[labels != 0], labels[labels != 0]
    if len(np.unique(given)) < 2 or len(np.unique(decided)) < 2:
        return None
    standard_errors = np.corrcoef(given, decided)[0, 1] * np.sqrt(len(decided))
    if standard_errors <= DOUBT:
        return None
    trust = 1 - (DOUBT / standard_errors) ** 2
    return (VALUE * trust * answers).astype(np.float32)[:, None]
