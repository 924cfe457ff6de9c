"""A language model's answers, as far as a member may see them."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from screening import access
from screening.models.assignments import Assignment
from screening.models.assistant import Answer, Confirmation
from screening.models.citations import pooled
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Membership, Project
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.stages import ABSTRACTS


def may_see(member: Membership) -> Q:
    """A filter on rows that have a `citation`. No one sees an answer while it could sway their vote."""
    voted = Q(Exists(Decision.objects.votes().filter(citation=OuterRef("citation"), member=member)))
    if not member.is_lead:
        return voted
    to_decide = Assignment.objects.live().filter(citation=OuterRef("citation"), member=member)
    is_open = Q(citation__status__in=[*NEEDING_A_VOTE, Status.MACHINE_EXCLUDED]) | Q(Exists(to_decide))
    return voted | (~is_open & access.not_withheld(member, ABSTRACTS))


def answers_on(member: Membership, citation_ids: Iterable[int]) -> dict[int, Answer]:
    """For each of a few hundred at most, the one that it voted by, or else the latest."""
    voted = Exists(Confirmation.objects.filter(answer=OuterRef("pk"), withdrawn_at=None))
    found = Answer.objects.filter(
        may_see(member), Q(voted) | Q(text_version=F("citation__edited_in")), citation__in=list(citation_ids)
    )
    return {answer.citation_id: answer for answer in found.prefetch_related("setup").order_by(voted, "pk")}


def settling(project: Project) -> QuerySet[Confirmation]:
    """The model's votes without which a citation would need a second person."""
    ruling = Decision.objects.standing().filter(citation=OuterRef("citation"), kind=DecisionKind.RULING)
    found = Confirmation.objects.filter(
        ~Exists(ruling),
        pooled("citation__"),
        trial__setup__project=project,
        withdrawn_at=None,
        citation__votes=1,
        citation__status=F("label"),
    )
    return found if project.reviewers_per_citation == 2 else found.none()
