"""The counts at the top of a PRISMA diagram: what each search found, and where each citation counts.

In every round, what its searches imported (`records`) is its citations and its duplicates.
"""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field

import numpy as np

from screening.models.imports import Import, ImportState
from screening.models.projects import Project
from screening.models.searches import Round, Search
from screening.models.updates import Outcome, PreviousOutcome
from screening.queries.columns import columns, places_in
from screening.queries.pool import Citations, as_columns
from screening.rules.searches import replaced

UNNAMED = str(Search())


@dataclass
class SearchCount:
    """The lists hold ids of citations."""

    search: Search
    records: list[int] = field(default_factory=list)  # imported, copies too
    kept: list[int] = field(default_factory=list)  # among the records, those that only a replaced import had
    citations: list[int] = field(default_factory=list)  # in the pool, and counted under this search
    duplicates: list[int] = field(default_factory=list)  # the records that count as no citation
    known: list[int] = field(default_factory=list)  # among the duplicates, those of an earlier round
    not_fetched: int = 0  # found by a saved search, which left them out because the project had them

    @property
    def duplicates_before_import(self) -> int:
        return self.search.duplicates_removed + self.not_fetched

    @property
    def identified(self) -> int:
        return len(self.records) + self.duplicates_before_import + self.search.removed_for_other_reasons


@dataclass(frozen=True)
class Identification:
    round: Round  # the current one, unsaved in a project that has no search yet
    searches: list[SearchCount]  # of every round, in the order logged
    pool: Citations
    rounds: np.ndarray  # for each citation of the pool, the number of the round that first found it
    # For citations of earlier rounds. One that is missing was excluded on its title and abstract.
    previous_outcomes: dict[int, Outcome]

    @property
    def current(self) -> list[SearchCount]:
        return [count for count in self.searches if count.search.round_id == self.round.pk]

    @property
    def by_source(self) -> dict[str, int]:
        """The records that the current round imported."""
        counts: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        for count in self.current:
            name = str(count.search)
            counts[spellings.setdefault(name.casefold(), name)] += len(count.records)
        return dict(counts)

    @property
    def records(self) -> int:
        return sum(self.by_source.values())

    @property
    def duplicates(self) -> int:
        return sum(len(count.duplicates) for count in self.current)


def current_round(project: Project) -> Round:
    return project.rounds.last() or Round(project=project, number=1)


def identification(project: Project) -> Identification:
    """See `models.searches` for the rules."""
    imports = list(project.imports.order_by("pk").defer("preview", "skipped", "warnings"))
    done = {each.pk: each for each in imports if each.state == ImportState.DONE}
    gone = replaced({each.pk: each.replaced_by_id for each in imports}, done)
    with_imports = {each.search_id for each in done.values()}
    counts = {
        search.pk: SearchCount(search)
        for search in project.searches.select_related("round")
        if search.by_hand or search.pk in with_imports
    }
    rows = as_columns(project.citations.all())
    search_of = {pk: counts[each.search_id].search for pk, each in done.items() if each.search_id in counts}
    clusters = _Clusters(project, rows, {pk: search_of.get(pk) for pk in done}, gone)
    for count in counts.values():
        clusters.fill(count)
    _add_not_fetched(counts, [each for pk, each in done.items() if pk not in gone])
    counting = {each.search_id for pk, each in done.items() if pk not in gone}
    reported = [
        count for pk, count in counts.items() if pk in counting or count.records or count.search.by_hand
    ]
    current = current_round(project)
    in_pool = clusters.in_pool
    rounds = clusters.round[clusters.first]
    earlier = np.where(in_pool[clusters.primary] & (rounds < current.number), rows.ids[clusters.primary], 0)
    outcomes = _previous_outcomes(current, rows.ids, earlier)
    return Identification(current, reported, rows.where(in_pool), rounds[in_pool], outcomes)


class _Clusters:
    """Which record counts for each publication. Each array has one entry for each record."""

    def __init__(
        self, project: Project, rows: Citations, done: dict[int, Search | None], gone: Container[int]
    ) -> None:
        """`done` has the search of each import that stands, or None if it was inherited."""
        rounds = {pk: search.round.number if search else 1 for pk, search in done.items()}
        others = {pk for pk, search in done.items() if search and search.is_other_method}
        by_precedence = sorted(done, key=lambda pk: (rounds[pk], pk in gone, pk in others, pk))
        rank = rows.by_import({pk: place for place, pk in enumerate(by_precedence)}, len(done))
        self.ids, self.round = rows.ids, rows.by_import(rounds, 1)
        self.search = rows.by_import({pk: search.pk for pk, search in done.items() if search}, 0)
        self.is_gone = np.isin(rows.imports, [pk for pk in done if pk in gone])
        own, (self.primary, is_copy) = np.arange(len(rows.ids)), _primaries(project, rows.ids)
        self.in_pool = (rank < len(done)) & ~is_copy
        best = np.full(len(own), np.iinfo(np.int64).max)
        np.minimum.at(best, self.primary, rank * len(own) + own)
        self.first = best[self.primary] % max(1, len(own))  # the record that counts for its cluster
        self.is_first = self.first == own
        # A primary is out of the pool for the moment in which an undone import hands its citations over.
        self.counts = (rank < len(done)) & self.in_pool[self.primary] & (self.is_first | ~self.is_gone)

    def fill(self, count: SearchCount) -> None:
        records = np.flatnonzero(self.counts & (self.search == count.search.pk))
        firsts, copies = records[self.is_first[records]], records[~self.is_first[records]]
        count.records = self.ids[records].tolist()
        count.citations = np.sort(self.ids[self.primary[firsts]]).tolist()
        count.kept = self.ids[firsts[self.is_gone[firsts]]].tolist()
        count.duplicates = self.ids[copies].tolist()
        count.known = self.ids[copies[self.round[self.first[copies]] < self.round[copies]]].tolist()


def _primaries(project: Project, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of these records, the place of its primary, and whether it is a copy."""
    links = columns(project.citations.exclude(duplicate_of=None), "pk", "duplicate_of")
    copies, parents = (places_in(ids, column) for column in links)
    known = (copies >= 0) & (parents >= 0)  # an import may have written more meanwhile
    copies, primary, is_copy = copies[known], np.arange(len(ids)), np.zeros(len(ids), bool)
    primary[copies], is_copy[copies] = parents[known], True
    for _ in range(len(copies).bit_length()):  # each pass halves the longest chain
        primary[copies] = primary[primary[copies]]
    return primary, is_copy


def _add_not_fetched(counts: dict[int, SearchCount], counting: list[Import]) -> None:
    latest = {each.search_id: each for each in counting if each.search_id and each.query}
    for search_id, import_ in latest.items():
        if import_.only_new:
            counts[search_id].not_fetched = max(0, import_.found - len(counts[search_id].records))


def _previous_outcomes(current: Round, ids: np.ndarray, primaries: np.ndarray) -> dict[int, Outcome]:
    """Of citations that have been merged since, the one that came furthest speaks for all.

    `primaries` has, for each of the ids, that of its primary if an earlier round found it, and otherwise 0.
    """
    order, found = list(Outcome), dict[int, Outcome]()
    rows = list(PreviousOutcome.objects.filter(round=current.pk).values_list("citation", "outcome"))
    places = places_in(ids, np.array([pk for pk, _ in rows], np.int64))
    for primary, (_, outcome) in zip(np.append(primaries, 0)[places].tolist(), rows, strict=True):
        if primary:
            found[primary] = min(Outcome(outcome), found.get(primary, order[-1]), key=order.index)
    return found
