"""What people decided about some citations in one stage, sorted by how each decision was made."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from screening.models.decisions import Origin
from screening.models.projects import Membership
from screening.queries.columns import first_rows, places_in
from screening.queries.deciding.history import Acts
from screening.stages import Stage


@dataclass(frozen=True)
class Work:
    """Its counts and marks have one entry for each of the `citations`."""

    stage: Stage
    lead: Membership
    citations: np.ndarray
    acts: Acts  # all of the stage's

    @cached_property
    def history(self) -> Acts:
        return self.acts.where(self.acts.on(self.citations))

    @cached_property
    def rows(self) -> Acts:
        return self.history.where(self.history.counts)

    @cached_property
    def standing(self) -> Acts:
        return self.rows.where(self.rows.current)

    @cached_property
    def own_rows(self) -> Acts:
        """The history of the votes that were cast in Winnow, one citation at a time."""
        rows = self.rows
        return rows.where(~rows.is_ruling & ~rows.having(Origin.IMPORTED) & ~rows.in_bulk)

    @cached_property
    def votes(self) -> Acts:
        return self.own_rows.where(self.own_rows.current)

    def count(self, acts: Acts) -> np.ndarray:
        """How many of these rows each citation has."""
        return np.bincount(places_in(self.citations, acts.citation), minlength=len(self.citations))

    def first_of_each(self, acts: Acts) -> Acts:
        """The earliest of these rows on each citation."""
        everything = np.ones(len(acts), bool)
        is_first = np.zeros(len(acts) + 1, bool)
        is_first[first_rows(places_in(self.citations, acts.citation), everything, len(self.citations))] = True
        return acts.where(is_first[:-1])

    def with_standing(self, chosen: np.ndarray) -> np.ndarray:
        """Whether a citation has any of these among the `standing` decisions."""
        return self.count(self.standing.where(chosen)) > 0

    @cached_property
    def readers(self) -> np.ndarray:
        """How many members' own votes stand."""
        return self.count(self.votes)

    @property
    def shared(self) -> np.ndarray:
        """The ids of those with more than one reader."""
        return self.citations[self.readers > 1]

    @cached_property
    def read(self) -> np.ndarray:
        ruled = self.with_standing(self.standing.is_ruling & ~self.standing.having(Origin.IMPORTED))
        return (self.readers > 0) | ruled

    @cached_property
    def imported(self) -> np.ndarray:
        return self.with_standing(self.standing.having(Origin.IMPORTED))

    @cached_property
    def with_bulk_vote(self) -> np.ndarray:
        return self.with_standing(self.standing.in_bulk)

    @cached_property
    def only_in_bulk(self) -> np.ndarray:
        return self.with_bulk_vote & ~self.read & ~self.imported
