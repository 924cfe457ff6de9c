"""Which exclusions can be given a second look."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from screening.models.assignments import Assignment
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.projects import Membership
from screening.models.searches import Round
from screening.rules.consensus import Status


def excluded_once() -> QuerySet[Citation]:
    """Of every project: those that one vote excludes, and that no one has judged again."""
    again = Q(kind=DecisionKind.RULING) | Q(second_look=True) | Q(origin__in=(Origin.ROUTED, Origin.RECHECK))
    closing = Decision.objects.standing().filter(again | Q(before_update()), citation=OuterRef("pk"))
    return Citation.objects.filter(~Exists(closing), status=Status.IRRELEVANT, votes=1).in_pool()


def before_update() -> Exists:
    """A filter on decisions. Those of the review's previous version are left alone."""
    updates = Round.objects.filter(project=OuterRef("project"), number__gt=1)
    return Exists(updates.filter(started_at__gt=OuterRef("created_at")))


def excluded_by(member: Membership) -> Exists:
    return Exists(Decision.objects.votes().filter(citation=OuterRef("pk"), member=member))


def open_to_look(member: Membership) -> QuerySet[Citation]:
    """Those that a colleague excluded, and that no one else has been given."""
    taken = Assignment.objects.live().filter(citation=OuterRef("pk")).exclude(member=member)
    return excluded_once().filter(~excluded_by(member), ~Exists(taken))


def still_open_to_look(member: Membership, among: Iterable[int]) -> set[int]:
    if not member.project.takes_second_look:
        return set()
    return set(open_to_look(member).filter(pk__in=among).values_list("pk", flat=True))
