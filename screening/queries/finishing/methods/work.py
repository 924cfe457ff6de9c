"""What people decided about some citations in one stage, sorted by how each decision was made."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Membership
from screening.queries.deciding.history import Act, by_people
from screening.stages import Stage

_VOTE, _IMPORTED = DecisionKind.VOTE.value, Origin.IMPORTED.value  # looked up once, and not for each row


@dataclass(frozen=True)
class Work:
    stage: Stage
    lead: Membership
    citations: set[int]

    @cached_property
    def history(self) -> list[Act]:
        return [row for row in by_people(self.stage, self.lead.project) if row.citation_id in self.citations]

    @cached_property
    def rows(self) -> list[Act]:
        """Oldest first. A row that a merge added counts only while it stands."""
        past = self.stage.decisions.objects.filter(project=self.lead.project_id, current__in=[False])
        own = set(past.uncarried().values_list("pk", flat=True))
        return [row for row in self.history if row.current or row.pk in own]

    @cached_property
    def standing(self) -> list[Act]:
        return [row for row in self.rows if row.current]

    @cached_property
    def own_rows(self) -> list[Act]:
        """The history of the votes that were cast in Winnow, one citation at a time."""
        return [row for row in self.rows if is_own_vote(row)]

    @cached_property
    def votes(self) -> list[Act]:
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
    return row.kind == _VOTE and row.origin != _IMPORTED and not row.in_bulk
