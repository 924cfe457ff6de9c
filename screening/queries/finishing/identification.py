"""The counts at the top of a PRISMA diagram: what each search found, and where each citation counts.

In every round, what its searches imported (`records`) is its citations and its duplicates.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from screening.models.imports import Import, ImportState
from screening.models.projects import Project
from screening.models.searches import Round, Search
from screening.models.updates import Outcome, PreviousOutcome
from screening.queries.columns import plain_rows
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


class Origin(NamedTuple):
    round: int  # its number
    search: Search | None  # None if it was inherited


@dataclass(frozen=True)
class Identification:
    round: Round  # the current one, unsaved in a project that has no search yet
    searches: list[SearchCount]  # of every round, in the order logged
    origins: dict[int, Origin]  # for each citation in the pool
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
    origin_of = {pk: _origin(counts.get(each.search_id or 0)) for pk, each in done.items()}
    precedence = {
        pk: (round_, pk in gone, bool(search and search.is_other_method), pk)
        for pk, (round_, search) in origin_of.items()
    }

    rows = sorted(plain_rows(project.citations.all(), "pk", "batch", "duplicate_of"))
    primary_of = _primaries({pk: parent for pk, _, parent in rows if parent})
    merged, clusters = {*primary_of, *primary_of.values()}, defaultdict(list)
    alone: dict[int, list[int]] = {pk: [] for pk in done}  # which are most, and need no closer look
    pool = set()
    for pk, batch, parent in rows:
        if batch in done and pk in merged:
            clusters[primary_of.get(pk, pk)].append((precedence[batch], pk, batch))
            pool.update([] if parent else [pk])
        elif batch in done:
            alone[batch].append(pk)

    origins: dict[int, Origin] = {}
    for batch, ids in alone.items():
        origins |= dict.fromkeys(ids, origin_of[batch])
        if search := origin_of[batch].search:
            count = counts[search.pk]
            count.records += ids
            count.citations += ids
            count.kept += ids * (batch in gone)
    for primary, records in clusters.items():
        if primary not in pool:
            continue  # for the moment in which an undone import hands its citations over
        _, first, first_batch = min(records)
        origins[primary] = origin = origin_of[first_batch]
        for _, pk, batch in records:
            round_, search = origin_of[batch]
            if not search or (batch in gone and pk != first):
                continue
            count = counts[search.pk]
            count.records.append(pk)
            if pk == first:
                count.citations.append(primary)
                count.kept += [pk] * (batch in gone)
            else:
                count.duplicates.append(pk)
                count.known += [pk] * (origin.round < round_)
    for count in counts.values():
        for ids in (count.records, count.citations, count.kept):
            ids.sort()
    _add_not_fetched(counts, [each for pk, each in done.items() if pk not in gone])
    counting = {each.search_id for pk, each in done.items() if pk not in gone}
    reported = [
        count for pk, count in counts.items() if pk in counting or count.records or count.search.by_hand
    ]
    current = current_round(project)
    return Identification(current, reported, origins, _previous_outcomes(current, origins, primary_of))


def _origin(count: SearchCount | None) -> Origin:
    return Origin(count.search.round.number, count.search) if count else Origin(1, None)


def _primaries(parents: dict[int, int]) -> dict[int, int]:
    found = {}
    for pk, primary in parents.items():
        passed = {pk}
        while primary in parents and primary not in passed:
            passed.add(primary)
            primary = parents[primary]
        found[pk] = primary
    return found


def _add_not_fetched(counts: dict[int, SearchCount], counting: list[Import]) -> None:
    latest = {each.search_id: each for each in counting if each.search_id and each.query}
    for search_id, import_ in latest.items():
        if import_.only_new:
            counts[search_id].not_fetched = max(0, import_.found - len(counts[search_id].records))


def _previous_outcomes(
    current: Round, origins: dict[int, Origin], primary_of: dict[int, int]
) -> dict[int, Outcome]:
    """Of citations that have been merged since, the one that came furthest speaks for all."""
    order, found = list(Outcome), dict[int, Outcome]()
    for pk, outcome in PreviousOutcome.objects.filter(round=current.pk).values_list("citation", "outcome"):
        primary = primary_of.get(pk, pk)
        if primary in origins and origins[primary].round < current.number:
            found[primary] = min(Outcome(outcome), found.get(primary, order[-1]), key=order.index)
    return found
