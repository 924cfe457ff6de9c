"""The second look at exclusions: what is due, for whom, and what it has found."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Exists, OuterRef, QuerySet

from screening import access
from screening.models.assignments import RECHECKS, SecondLookList, Suspect
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, Decision, Origin
from screening.models.projects import Membership, Project
from screening.queries.deciding.acts import standing_acts
from screening.queries.deciding.agreement import pooled_decisions
from screening.queries.deciding.second_looks import before_update, excluded_by, excluded_once, open_to_look
from screening.rules.consensus import Label, Status
from screening.rules.wording import counted
from screening.stages import ABSTRACTS


def for_colleague(member: Membership) -> QuerySet[Suspect]:
    """What the member could be served, the likeliest mistake first."""
    return _listed(member.project, open_to_look(member)) if member.screens else Suspect.objects.none()


def for_oneself(member: Membership) -> QuerySet[Suspect]:
    """The member's own exclusions, if no colleague screens. The likeliest mistake first."""
    if not member.project.takes_second_look or has_colleague(member):
        return Suspect.objects.none()
    return _listed(member.project, excluded_once().filter(excluded_by(member)))


def has_colleague(member: Membership) -> bool:
    return member.project.members.screening().exclude(pk=member.pk).exists()


def _listed(project: Project, citations: QuerySet[Citation]) -> QuerySet[Suspect]:
    if not project.takes_second_look:
        return Suspect.objects.none()
    is_open = Exists(citations.filter(pk=OuterRef("citation")))
    return Suspect.objects.filter(is_open, project=project, second_look=True).order_by("pk")


def due(project: Project) -> int:
    unlisted = SecondLookList.objects.filter(project=project).values_list("unlisted", flat=True).first()
    return _listed(project, excluded_once()).count() + (unlisted or 0) if project.takes_second_look else 0


def is_being_listed(project: Project) -> bool:
    """Whether decisions have been made since the list was."""
    if not project.takes_second_look or not project.citation_count:
        return False
    is_wanted = project.jobs.pending().filter(kind=RECHECKS.name).exists()
    return is_wanted or not SecondLookList.objects.filter(project=project).exists()


def looks(project: Project) -> QuerySet[BaseDecision]:
    return pooled_decisions(ABSTRACTS, project).votes().filter(~before_update(), second_look=True)


@dataclass(frozen=True)
class Findings:
    """Counts of citations that have had a second look."""

    by_colleague: int
    by_same_reviewer: int
    questioned: int  # the second vote was relevant or maybe, even if it has been changed since
    # Of those:
    mistakes: int  # they are relevant now
    unsettled: int

    @property
    def looked_at(self) -> int:
        return self.by_colleague + self.by_same_reviewer


def findings(project: Project, among: Container[int] | None = None) -> Findings:
    """Does not check blinding."""
    rows = looks(project).values_list("citation_id", "origin", "label", "citation__status")
    votes = [row for row in rows if among is None or row[0] in among]
    statuses = {pk: status for pk, _, _, status in votes}
    by_colleague = {pk for pk, origin, _, _ in votes if origin == Origin.RECHECK}
    questioned = {pk for pk, _, label, _ in votes if label != Label.IRRELEVANT} | _given_way(project)
    now = Counter(status for pk, status in statuses.items() if pk in questioned)
    return Findings(
        by_colleague=len(by_colleague),
        by_same_reviewer=len(statuses) - len(by_colleague),
        questioned=now.total(),
        mistakes=now[Status.RELEVANT],
        unsettled=now.total() - now[Status.RELEVANT] - now[Status.IRRELEVANT],
    )


def _given_way(project: Project) -> set[int]:
    """Where a second vote questioned the exclusion and was then changed, as after a talk. Not undone."""
    doubts = project.decisions.past().filter(second_look=True).exclude(label=Label.IRRELEVANT)
    rows = Decision.objects.filter(citation__in=doubts.values("citation")).uncarried().order_by("pk")
    acts = (act for stack in standing_acts(rows).values() for act in stack)
    return {act.citation_id for act in acts if act.second_look and act.label != Label.IRRELEVANT}


class State(StrEnum):
    OFF = "off"
    NOT_NEEDED = "not_needed"  # every citation gets two votes
    DUE = "due"
    LISTING = "listing"
    SETTLE = "settle"
    NO_EXCLUSIONS = "no_exclusions"
    ALL_READ = "all_read"
    STOPPED_PAYING = "stopped_paying"


@dataclass(frozen=True)
class SecondLook:
    state: State
    due: int
    excluded_once: int  # with those that are due
    since_last_mistake: int  # in the list, how many at the end of those read again held no mistake
    findings: Findings

    @property
    def answer(self) -> str:
        return {
            State.OFF: "The second look is off",
            State.NOT_NEEDED: "No second look is needed",
            State.DUE: "Keep looking",
            State.LISTING: "Winnow is choosing the exclusions",
            State.SETTLE: "Settle what the second look questioned",
            State.NO_EXCLUSIONS: "Nothing to look at yet",
            State.ALL_READ: "Every exclusion has been read again",
            State.STOPPED_PAYING: "Further looking has stopped paying",
        }[self.state]

    @property
    def sentence(self) -> str:
        return {
            State.OFF: "You can turn it on at any time, also when screening has ended.",
            State.NOT_NEEDED: "The protocol asks for more than one reviewer for each citation.",
            State.DUE: f"It is worth reading {counted(self.due, 'exclusion')} again. "
            "Each mistake that you find can add more.",
            State.LISTING: "It is learning from the latest decisions.",
            State.SETTLE: f"You have yet to settle {counted(self.findings.unsettled, 'citation')}. "
            "If an exclusion was a mistake, Winnow may ask for more looks.",
            State.NO_EXCLUSIONS: "No citation is excluded by one vote alone.",
            State.ALL_READ: "No citation is excluded on one reading alone.",
            State.STOPPED_PAYING: "The exclusions that look most like mistakes have been read again, and the "
            f"last {self.since_last_mistake:,} of them held none. "
            f"A few can remain among the other {self.excluded_once:,}.",
        }[self.state]


def second_look(lead: Membership) -> SecondLook:
    access.require_lead(lead)
    project = lead.project
    found, waiting = findings(project), due(project)
    once = excluded_once().filter(project=project).count()
    listed = SecondLookList.objects.filter(project=project).first()
    if not project.takes_second_look:
        state = State.NOT_NEEDED if project.reviewers_per_citation > 1 else State.OFF
    elif waiting:
        state = State.DUE
    elif found.unsettled:
        state = State.SETTLE
    elif not once:
        state = State.ALL_READ if found.looked_at else State.NO_EXCLUSIONS
    else:
        state = State.LISTING if is_being_listed(project) else State.STOPPED_PAYING
    return SecondLook(state, waiting, once, listed.since_last_mistake if listed else 0, found)
