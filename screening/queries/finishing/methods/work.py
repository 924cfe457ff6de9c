"""What people decided about some citations in one stage, sorted by how each decision was made."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q

from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Membership
from screening.stages import Stage

_READ = [
    *("citation_id", "member_id", "kind", "label", "origin", "current"),
    *("in_bulk", "created_at", "seconds", "score", "second_look"),
]


@dataclass(frozen=True)
class Work:
    stage: Stage
    lead: Membership
    citations: set[int]

    @cached_property
    def rows(self) -> list[Any]:
        """Oldest first. A row that a merge added counts only while it stands."""
        rows = self.stage.decisions.objects.filter(project=self.lead.project_id)
        rows = rows.exclude(kind=DecisionKind.MACHINE)
        rows = rows.filter(Q(current=True) | Q(pk__in=rows.uncarried().filter(current=False)))
        ordered = rows.order_by("created_at", "pk").values_list(*_READ, named=True)
        return [row for row in ordered if row.citation_id in self.citations]

    @cached_property
    def standing(self) -> list[Any]:
        return [row for row in self.rows if row.current]

    @cached_property
    def own_rows(self) -> list[Any]:
        """The history of the votes that were cast in Winnow, one citation at a time."""
        return [row for row in self.rows if is_own_vote(row)]

    @cached_property
    def votes(self) -> list[Any]:
        return [row for row in self.own_rows if row.current]

    @cached_property
    def readers(self) -> dict[int, set[int]]:
        """For each citation that has any, the members whose own vote stands."""
        found = defaultdict(set)
        for vote in self.votes:
            found[vote.citation_id].add(vote.member_id)
        return dict(found)

    @cached_property
    def ruled(self) -> set[int]:
        rulings = (row for row in self.standing if row.kind == DecisionKind.RULING)
        return {row.citation_id for row in rulings if row.origin != Origin.IMPORTED}

    @cached_property
    def read(self) -> set[int]:
        return self.readers.keys() | self.ruled

    @cached_property
    def imported(self) -> set[int]:
        return {row.citation_id for row in self.standing if row.origin == Origin.IMPORTED}

    @cached_property
    def with_bulk_vote(self) -> set[int]:
        return {row.citation_id for row in self.standing if row.in_bulk}

    @cached_property
    def only_in_bulk(self) -> set[int]:
        return self.with_bulk_vote - self.read - self.imported


def is_own_vote(row: Any) -> bool:
    return row.kind == DecisionKind.VOTE and row.origin != Origin.IMPORTED and not row.in_bulk
