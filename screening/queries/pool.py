"""A project's citations as columns, read from one index."""

from typing import NamedTuple

import numpy as np

from screening.models.citations import CitationQuerySet
from screening.queries.columns import ids_by, places_in
from screening.rules.consensus import Status

_STATUSES = list(Status)


class Citations(NamedTuple):
    """One entry for each, by ascending id."""

    ids: np.ndarray
    statuses: np.ndarray
    imports: np.ndarray

    def having(self, *statuses: Status) -> np.ndarray:
        return np.array([status in statuses for status in _STATUSES]).take(self.statuses)

    def where(self, chosen: np.ndarray) -> "Citations":
        return Citations(*(column[chosen] for column in self))

    def among(self, ids: np.ndarray | list[int]) -> "Citations":
        """Those of these that it has."""
        places = places_in(self.ids, np.sort(np.array(ids, np.int64)))
        return self.where(places[places >= 0])

    def by_import(self, values: dict[int, int], default: int) -> np.ndarray:
        """For each citation, its import's value."""
        return np.array([*values.values(), default])[places_in(np.array([*values], np.int64), self.imports)]


def as_columns(citations: CitationQuerySet) -> Citations:
    groups = ids_by(citations, "status", "batch")
    ids = np.concatenate([np.zeros(0, np.int64), *groups.values()])
    order = np.argsort(ids, kind="stable")  # which merges the ascending runs that an index gives
    group = np.repeat(np.arange(len(groups)), [len(each) for each in groups.values()])[order]
    statuses = np.array([_STATUSES.index(status) for status, _ in groups], np.int8)
    return Citations(ids[order], statuses[group], np.array([pk for _, pk in groups], np.int64)[group])
