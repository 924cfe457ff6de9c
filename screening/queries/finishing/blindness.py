"""Which votes were cast blind. The decisions and the paper trail record who could see what, and when.

Only a member's first vote on a citation is judged, as in `queries.deciding.agreement`.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from screening.models.assignments import PilotCitation
from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Membership, Project, Resolver, Role
from screening.queries.deciding.agreement import SELECTED
from screening.queries.deciding.history import Act, by_people
from screening.queries.finishing.timeline import Period, periods, value_at
from screening.stages import ABSTRACTS, Stage

_NOT_INDEPENDENT = {*SELECTED, Origin.IMPORTED}


@dataclass(frozen=True)
class Blindness:
    """Of the first votes cast in Winnow on citations with two or more voters."""

    blind: int
    not_blind: dict[int, int]  # by the voter's id


def blindness(stage: Stage, project: Project, acts: list[Act] | None = None) -> Blindness:
    """A vote is blind if Winnow hid colleagues' votes on the citation from the first of them until this one.

    Answers to maybes, re-checks, votes on assigned conflicts and votes in bulk are left out. Second looks
    count. `acts` are those on some citations of the pool, and by default on all.
    """
    if acts is None:
        pool = set(stage.pool().filter(project=project).values_list("pk", flat=True))
        acts = [act for act in by_people(stage, project) if act.citation_id in pool]
    histories = defaultdict(list)
    for act in acts:
        if act.label:
            histories[act.citation_id].append(act)
    sight, blind, not_blind = _Sight(stage, project), 0, defaultdict[int, int](int)
    vote = DecisionKind.VOTE.value
    for history in histories.values():
        voters = {row.member_id for row in history if row.current and row.kind == vote}
        for place, row in enumerate(history if len(voters) > 1 else []):
            if row.kind == vote and row.member_id in voters:
                voters.remove(row.member_id)
                if row.in_bulk or (row.origin in _NOT_INDEPENDENT and not row.second_look):
                    continue
                if row.member_id not in sight.never_saw and sight.could_see(row, history[:place]):
                    not_blind[row.member_id] += 1
                else:
                    blind += 1
    return Blindness(blind, dict(not_blind))


class _Sight:
    def __init__(self, stage: Stage, project: Project) -> None:
        needed = "reviewers_per_citation" if stage is ABSTRACTS else "reviewers_per_full_text"
        settings = [
            periods(project, name, getattr(project, name))
            for name in ("blind", "blind_leads", "conflicts_resolved_by", needed)
        ]
        self.blind, self.blind_leads, self.resolver, self.needed = settings
        self.roles = {member.pk: _roles(member) for member in project.members.all()}
        self.changes = {period.since for each in (*settings, *self.roles.values()) for period in each[1:]}
        is_strict = all(each.value for each in self.blind) and all(
            each.value != Resolver.THIRD_REVIEWER for each in self.resolver
        )
        self.never_saw = {
            pk
            for pk, roles in self.roles.items()
            if is_strict and all(each.value != Role.LEAD for each in roles)
        }
        piloted = PilotCitation.objects.filter(pilot__project=project) if stage is ABSTRACTS else None
        self.pilot_ends = dict(piloted.values_list("citation", "pilot__ended_at")) if piloted else {}
        self.confirmed: dict[int, list[tuple[datetime, datetime | None]]] = defaultdict(list)
        if stage.confirmations:
            by_model = stage.confirmations.objects.filter(trial__setup__project=project)
            for pk, since, until in by_model.values_list("citation", "created_at", "withdrawn_at"):
                self.confirmed[pk].append((since, until))

    def could_see(self, vote: Act, earlier: list[Act]) -> bool:
        since = earlier[0].created_at if earlier else vote.created_at
        moments = [since, *(at for at in self.changes if since < at < vote.created_at), vote.created_at]
        moments += [at for at, _ in self.confirmed.get(vote.citation_id, ()) if at < vote.created_at]
        return any(self._could_see_at(at, vote, earlier) for at in moments)

    def _could_see_at(self, at: datetime, vote: Act, earlier: list[Act]) -> bool:
        is_lead = value_at(self.roles[vote.member_id], at) == Role.LEAD
        if not value_at(self.blind_leads if is_lead else self.blind, at):
            return True
        if not is_lead and (vote.second_look or value_at(self.resolver, at) != Resolver.THIRD_REVIEWER):
            return False
        # A blind lead, and a third reviewer, can see a citation that needs no further vote.
        if vote.citation_id in self.pilot_ends and at <= (self.pilot_ends[vote.citation_id] or at):
            return False
        made = [row for row in earlier if row.created_at <= at]
        if is_lead and any(row.kind == DecisionKind.RULING for row in made):
            return True
        if is_lead and any(
            since <= at <= (end or at) for since, end in self.confirmed.get(vote.citation_id, ())
        ):
            return True
        voters = {row.member_id for row in made if row.origin != Origin.ROUTED}
        return len(voters) >= value_at(self.needed, at)


def _roles(member: Membership) -> list[Period]:
    concerning = Q(subject=member.user_id) & (Q(action="member added") | Q(details__setting="role"))
    events = member.project.events.filter(concerning | Q(action="project created", actor=member.user_id))
    history: list[Period] = []
    for event in events.order_by("pk"):
        if "old" in event.details and not history:
            history.append(Period(member.joined_at, event.details["old"]))
        role = event.details.get("new") or event.details.get("role", Role.LEAD)
        history.append(Period(event.created_at, role))
    if not history or (member.is_lead and history[-1].value != Role.LEAD):  # as after restoring an archive
        history.append(Period(history[-1].since if history else member.joined_at, member.role))
    return history
