"""Simulated reviewers (Wallace 2012, section 4.3.3, after Whitehill and colleagues).

A reviewer of skill α decides a citation of ease β rightly with probability 1 / (1 + e^(−αβ)).
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

EASY_SHARE = 0.6
# On a typical hard citation, whose ease is 1.
NOVICE_ACCURACY, EXPERT_ACCURACY = 0.6, 0.95
# Of one reading. Pay also stands in for expertise, as in the thesis.
NOVICE_COST, EXPERT_COST = 0.2, 1.0
DOUBT = 0.8  # a novice who is no likelier than this to be right has reason to say maybe


@dataclass(frozen=True)
class Panel:
    """Arrays have a row for each reviewer, and a column for each citation."""

    cost: np.ndarray
    accuracy: np.ndarray
    answers: np.ndarray  # 1 or -1: what they decide when they must
    doubts: np.ndarray  # where they say maybe when they may

    @property
    def expertise(self) -> dict[int, float]:
        return dict(enumerate(self.cost.tolist()))


def draw_panel(relevant: np.ndarray, novices: int, experts: int, insight: float = 1, seed: int = 0) -> Panel:
    """`insight` is the share of their doubtful citations that novices recognise as such."""
    rng, size = np.random.default_rng(seed), len(relevant)
    easy, hard = 12 - abs(rng.normal(0, 3, size)), rng.normal(1, 0.25, size)
    ease = np.where(rng.random(size) < EASY_SHARE, easy, hard).clip(0)
    is_expert = np.arange(novices + experts) >= novices
    skill = rng.normal(logit(np.where(is_expert, EXPERT_ACCURACY, NOVICE_ACCURACY)), 0.1)
    accuracy = expit(np.outer(skill, ease))
    right = rng.random(accuracy.shape) < accuracy
    doubts = (accuracy <= DOUBT) & (rng.random(accuracy.shape) < insight) & ~is_expert[:, None]
    answers = np.where(right == relevant, 1, -1).astype(np.int8)
    return Panel(np.where(is_expert, EXPERT_COST, NOVICE_COST), accuracy, answers, doubts)
