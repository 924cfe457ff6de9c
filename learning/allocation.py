"""Who screens what (Wallace 2012, section 4.3.2). The live product and the team replay both call this."""

from collections.abc import Mapping
from random import Random

import numpy as np

Team = Mapping[int, float]  # each member's expertise

# The top expert's chance of a re-check in place of a new citation.
RECHECK_RATE = 0.25
# Anyone's chance of a second look in place of a new citation, while some are due.
SECOND_LOOK_RATE = 1 / 3


def draw_receiver(sender: float, candidates: Team, rng: Random) -> int | None:
    """Who gets a maybe: someone of strictly higher expertise than the sender, in proportion to theirs."""
    higher = {member: expertise for member, expertise in candidates.items() if expertise > sender}
    return rng.choices(list(higher), list(higher.values()))[0] if higher else None


def experts(team: Team) -> set[int]:
    """Those whose decisions are trusted: above the least experienced, and at least half way to the most."""
    least, most = min(team.values(), default=0), max(team.values(), default=0)
    return {member for member, expertise in team.items() if expertise > least and 2 * expertise >= most}


def takes_recheck(member: int, team: Team, rng: Random, rate: float = RECHECK_RATE) -> bool:
    """For a member whose own queue is empty: a coin, biased in proportion to their expertise."""
    return member in experts(team) and rng.random() < rate * team[member] / max(team.values())


def takes_second_look(rng: Random) -> bool:
    return rng.random() < SECOND_LOOK_RATE


def suspects(labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The rows whose label the trusted model's score contradicts: exclusions first, least likely first.

    `labels` holds the novices' decisions as 1 or -1, and 0 for every other row. Scores have no
    natural zero, so the model is taken to include twice the share that the novices did.
    """
    decided = labels != 0
    if not decided.any():
        return np.flatnonzero(decided)
    share = np.clip(2 * np.mean(labels[decided] > 0), 0.1, 0.9)
    margins = labels * (scores - np.quantile(scores[decided], 1 - share))
    rows = np.flatnonzero(margins < 0)
    return rows[np.lexsort((margins[rows], labels[rows]))]
