"""What became of the reports that were sought."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from screening.models.decisions import DecisionKind
from screening.models.full_texts import FullTextDecision, FullTextState, sought, to_assess
from screening.models.projects import ExclusionReason, Project
from screening.queries.columns import grouped, place_among
from screening.rules.consensus import Status

NO_REASON = "No reason given"  # only a file can bring such an exclusion


class Exclusion(NamedTuple):
    reason: ExclusionReason | None
    decisions: list[FullTextDecision]  # those that give this reason, a ruling first

    @property
    def wording(self) -> str:
        return self.reason.text if self.reason else NO_REASON


def is_in_use(project: Project) -> bool:
    """Whether a report that is sought has a decision or a state now. A PDF or an undone vote is no use."""
    decided = Exists(FullTextDecision.objects.standing().filter(citation=OuterRef("pk")))
    return project.full_texts.filter(sought(), decided | ~Q(state=FullTextState.TO_ASSESS)).exists()


def exclusions(project: Project, among: list[int] | None = None) -> dict[int, Exclusion]:
    """By citation. `among` narrows them to a page's."""
    made = defaultdict(list)
    for decision in _excluding(project, among).select_related("reason"):
        made[decision.citation_id].append(decision)
    return {
        pk: Exclusion(first.reason, [first, *(each for each in rest if each.reason == first.reason)])
        for pk, (first, *rest) in made.items()
    }


def reason_ids(project: Project) -> dict[int, int | None]:
    """The same reasons alone, for counting."""
    return dict(_excluding(project, None).reverse().values_list("citation", "reason"))


def reason_wordings(project: Project) -> dict[int, str]:
    """By citation, in the order of the project's list. Removed reasons come after it."""
    reasons = project.reasons.order_by("retired", "position", "pk").values_list("pk", "text")
    by_reason = grouped(reason_ids(project).items())
    return {
        pk: text
        for reason, text in (*reasons, (None, NO_REASON))
        if reason in by_reason
        for pk in by_reason[reason].tolist()
    }


def _excluding(project: Project, among: list[int] | None) -> QuerySet[FullTextDecision]:
    """A citation's first gives the reason: the ruling's, or else the one on which the votes agree."""
    chosen = to_assess(project) if among is None else to_assess() & Q(pk__in=among)
    excluded = project.full_texts.filter(chosen, status=Status.IRRELEVANT).values("pk")
    standing = FullTextDecision.objects.standing().filter(citation__in=excluded, label=Status.IRRELEVANT)
    return standing.order_by(place_among("kind", [DecisionKind.RULING]).desc(), "pk")
