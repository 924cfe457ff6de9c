"""What became of the reports that were sought."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from screening.models.decisions import DecisionKind
from screening.models.full_texts import FullTextDecision, FullTextState, sought, to_assess
from screening.models.projects import ExclusionReason, Project
from screening.rules.consensus import Status

NO_REASON = "No reason given"  # only a file can bring such an exclusion


class Exclusion(NamedTuple):
    reason: ExclusionReason | None
    decisions: list[FullTextDecision]  # those that give this reason, a ruling first

    @property
    def wording(self) -> str:
        return self.reason.text if self.reason else NO_REASON

    @property
    def place(self) -> tuple[int, ...]:
        """The list's order, and then removed reasons."""
        return (self.reason.retired, self.reason.position, self.reason.pk) if self.reason else (2,)


def is_in_use(project: Project) -> bool:
    """Whether a report that is sought has a decision or a state now. A PDF or an undone vote is no use."""
    decided = Exists(FullTextDecision.objects.standing().filter(citation=OuterRef("pk")))
    return project.full_texts.filter(sought(), decided | ~Q(state=FullTextState.TO_ASSESS)).exists()


def exclusions(project: Project) -> dict[int, Exclusion]:
    """By citation. The reason is the ruling's, or else the one on which the votes agree."""
    excluded = project.full_texts.filter(to_assess(), status=Status.IRRELEVANT).values("pk")
    standing = FullTextDecision.objects.standing().filter(citation__in=excluded, label=Status.IRRELEVANT)
    made = defaultdict(list)
    for decision in standing.select_related("reason").order_by("pk"):
        made[decision.citation_id].append(decision)
    found = {}
    for pk, decisions in made.items():
        decisions.sort(key=lambda decision: decision.kind != DecisionKind.RULING)
        reason = decisions[0].reason
        found[pk] = Exclusion(reason, [decision for decision in decisions if decision.reason == reason])
    return found
