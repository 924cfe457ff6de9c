"""The search log with its counts, as the Import page and the API show it."""

from collections import defaultdict
from dataclasses import dataclass

from screening import access
from screening.models.imports import Import, ImportState
from screening.models.projects import Membership
from screening.models.searches import Round, Search
from screening.queries.finishing.identification import SearchCount, identification
from screening.queries.importing.search_log import replacements


@dataclass(frozen=True)
class Entry:
    search: Search
    imports: list[Import]  # oldest first, in any state
    replaced: list[Import]
    count: SearchCount

    @property
    def counting(self) -> list[Import]:
        return [each for each in self.imports if each.state == ImportState.DONE and each not in self.replaced]

    @property
    def is_reported(self) -> bool:
        return self.search.by_hand or bool(self.counting or self.count.records)

    @property
    def identified(self) -> int:
        return self.count.identified if self.is_reported else 0

    @property
    def duplicates(self) -> int:
        return len(self.count.duplicates) + self.count.duplicates_before_import if self.is_reported else 0

    @property
    def removed(self) -> int:
        return self.search.removed_for_other_reasons if self.is_reported else 0

    @property
    def citations(self) -> int:
        return len(self.count.citations)


@dataclass(frozen=True)
class RoundLog:
    round: Round
    entries: list[Entry]  # those that are reported
    inherited: list[Import]

    @property
    def totals(self) -> dict[str, int]:
        names = ("identified", "duplicates", "removed", "citations")
        return {name: sum(getattr(entry, name) for entry in self.entries) for name in names}


def entries(lead: Membership, *, counted: bool = True) -> list[Entry]:
    """Every search, also those with no import that stands. Counting reads every citation."""
    access.require_lead(lead)
    project, imports = lead.project, defaultdict(list)
    counts = {each.search.pk: each for each in identification(project).searches} if counted else {}
    for import_ in project.imports.order_by("pk").defer("preview"):
        imports[import_.search_id].append(import_)
    gone = replacements(project)
    return [
        Entry(
            search,
            imports[search.pk],
            [each for each in imports[search.pk] if each.pk in gone],
            counts.get(search.pk) or SearchCount(search),
        )
        for search in project.searches.select_related("round")
    ]


def by_round(lead: Membership, found: list[Entry]) -> list[RoundLog]:
    """The current round first."""
    inherited = list(lead.project.imports.filter(search=None, state=ImportState.DONE).order_by("pk"))
    return [
        RoundLog(
            round_,
            [entry for entry in found if entry.search.round_id == round_.pk and entry.is_reported],
            [] if round_.is_update else inherited,
        )
        for round_ in lead.project.rounds.reverse()
    ]
