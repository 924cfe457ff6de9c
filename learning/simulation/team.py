"""A simulated team screens a finished review on a budget (Wallace 2012, sections 4.3.1 to 4.3.7).

Costs are shares of what it would cost for one expert to read every citation.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from random import Random
from typing import NamedTuple

import numpy as np

from learning import allocation
from learning.evidence import Evidence
from learning.options import Options
from learning.orderings import margins
from learning.ranking import rank
from learning.simulation.metrics import Outcome, utility
from learning.simulation.reviewers import EXPERT_COST, Panel
from learning.text.features import Features

# The model is trained again each time that the spending reaches one of these.
ROUNDS = tuple(percent / 100 for percent in range(2, 21, 2))
BUDGETS = (0.04, 0.1, 0.2)
TOTAL = 0.5


class Strategy(StrEnum):
    ROUTING = "routing"
    ROUTING_WITH_RECHECKS = "routing with re-checks"
    RANDOM = "random"
    ACTIVE_RANDOM = "active random"
    PROACTIVE = "ProActive"
    PROACTIVE_TOLD = "ProActive, told the odds"


class Ending(NamedTuple):
    """The team stops, and an expert reads the novices' inclusions and the open maybes, and then more."""

    by_classifier: Outcome  # what the model calls relevant, as in equations 4.8 and 4.9
    by_ranking: Outcome  # the likeliest, until `TOTAL` is spent in all


def replay_team(
    features: Features,
    relevant: np.ndarray,
    panel: Panel,
    strategy: Strategy,
    start: Sequence[int] = (),
    evidence: Evidence | None = None,
    options: Options | None = None,
) -> dict[float, Ending]:
    """What the team would find, and spend in all, had it stopped at each of `BUDGETS`."""
    evidence = evidence or Evidence(np.zeros(len(relevant), np.int8))
    run = _Run(features, panel, strategy, evidence, options or Options())
    for row in start:
        run.labels[row], run.trusted[row] = (1 if relevant[row] else -1), True
    run.train()
    endings = {}
    for budget in ROUNDS:
        run.spend(budget * len(relevant) * EXPERT_COST)
        run.train()
        if budget in BUDGETS:
            endings[budget] = run.end(relevant)
    return endings


class _Run:
    def __init__(
        self, features: Features, panel: Panel, strategy: Strategy, evidence: Evidence, options: Options
    ) -> None:
        self.features, self.evidence, self.options = features, evidence, options
        self.panel, self.strategy, self.rng = panel, strategy, Random(options.seed)
        self.team = panel.expertise
        self.experts = allocation.experts(self.team)
        self.labels = np.zeros(len(features), np.int8)
        self.trusted = np.zeros(len(features), bool)  # decided by an expert
        self.doubted = np.zeros(len(features), bool)  # someone has said maybe
        self.queues: dict[int, deque[int]] = {member: deque() for member in self.team}
        self.suspects: deque[int] = deque()
        self.asked, self.answered = np.ones(len(self.team)), np.ones(len(self.team))
        self.spent = 0.0

    def train(self) -> None:
        ranking = rank(self.features, replace(self.evidence, labels=self.labels), self.options)
        self.scores = ranking.scores
        waiting = np.flatnonzero((self.labels == 0) & ~self.doubted)
        self.pool = waiting[np.argsort(-ranking.priority[waiting])].tolist()
        if self.strategy == Strategy.RANDOM:
            self.rng.shuffle(self.pool)
        if self.strategy == Strategy.ROUTING_WITH_RECHECKS:
            taught = replace(self.evidence, labels=self.labels * self.trusted)
            if taught.has_both_kinds:
                scores = rank(self.features, taught, self.options).scores
                self.suspects = deque(allocation.suspects(self.labels * ~self.trusted, scores).tolist())

    def spend(self, budget: float) -> None:
        while self.spent < budget and (self.pool or any(self.queues.values())):
            if self.strategy in (Strategy.PROACTIVE, Strategy.PROACTIVE_TOLD):
                self._read(*self._best_pair())
            else:
                member = self.rng.randrange(len(self.team))  # equal shares of the work
                if (row := self._next_for(member)) is not None:
                    self._read(member, row)

    def end(self, relevant: np.ndarray) -> Ending:
        owed = (self.labels > 0) & ~self.trusted
        owed[[row for queue in self.queues.values() for row in queue]] = True
        unread = self.labels == 0
        known = replace(self.evidence, labels=self.labels)
        likely = margins(self.features, known, self.options) > 0 if known.has_both_kinds else True
        by_classifier = np.flatnonzero(owed | (unread & likely))
        rows = np.flatnonzero(owed | unread)
        affordable = max(0, int(TOTAL * len(relevant) - self.spent / EXPERT_COST))
        by_ranking = rows[np.lexsort((-self.scores[rows], ~owed[rows]))][:affordable]
        return Ending(self._outcome(relevant, by_classifier), self._outcome(relevant, by_ranking))

    def _outcome(self, relevant: np.ndarray, last_read: np.ndarray) -> Outcome:
        found = (self.labels > 0) & self.trusted
        found[last_read] = True
        sensitivity = float(found[relevant].mean())
        cost = float(self.spent / EXPERT_COST + len(last_read)) / len(relevant)
        return Outcome(sensitivity, cost, utility(sensitivity, cost))

    def _next_for(self, member: int) -> int | None:
        if self.queues[member]:
            return self.queues[member].popleft()
        if self.suspects and allocation.takes_recheck(member, self.team, self.rng):
            return self.suspects.popleft()
        return self.pool.pop(0) if self.pool else None

    def _best_pair(self) -> tuple[int, int]:
        """Equation 4.5. A citation's value falls evenly from the top of the ranking to the bottom."""
        value = np.linspace(1, 0, len(self.pool), endpoint=False)
        if self.strategy == Strategy.PROACTIVE_TOLD:
            odds = self.panel.accuracy[:, self.pool]
        else:  # Simulated difficulty leaves no mark on the text, so only each one's rate can be learnt.
            odds = (self.answered / self.asked)[:, None]
        member, place = divmod(int(np.argmax(odds * value / self.panel.cost[:, None])), len(value))
        return member, self.pool.pop(place)

    def _read(self, member: int, row: int) -> None:
        self.spent += self.panel.cost[member]
        self.asked[member] += 1
        routes = self.strategy in (Strategy.ROUTING, Strategy.ROUTING_WITH_RECHECKS)
        if self.panel.doubts[member, row] and (routes or self.strategy == Strategy.PROACTIVE):
            self.doubted[row] = True
            receiver = allocation.draw_receiver(self.team[member], self.team, self.rng) if routes else None
            if receiver is not None:
                self.queues[receiver].append(row)
        else:
            self.answered[member] += 1
            self.labels[row], self.trusted[row] = self.panel.answers[member, row], member in self.experts
