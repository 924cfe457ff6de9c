"""Which votes were cast blind. The decisions and the paper trail record who could see what, and when.

Only a member's first vote on a citation is judged, as in `queries.deciding.agreement`.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from django.db.models import Q

from screening.models.assignments import PilotCitation
from screening.models.decisions import Origin
from screening.models.events import Event
from screening.models.projects import Membership, Project, Resolver, Role
from screening.queries.deciding.agreement import SELECTED
from screening.queries.deciding.history import Act, Acts
from screening.queries.finishing.methods.work import Work
from screening.queries.finishing.timeline import Period, periods, value_at
from screening.stages import ABSTRACTS, Stage

_NOT_INDEPENDENT = {*SELECTED, Origin.IMPORTED}


@dataclass(frozen=True)
class Blindness:
    """Of the first votes cast in Winnow on citations with two or more voters."""

    blind: int
    not_blind: dict[int, int]  # by the voter's id


def blindness(work: Work) -> Blindness:
    """A vote is blind if Winnow hid colleagues' votes on the citation from the first of them until this one.

    Answers to maybes, re-checks, votes on assigned conflicts and votes in bulk are left out. Second looks
    count.
    """
    acts = work.history.where(work.history.labelled() & work.history.on(work.shared))
    sight = _Sight(work.stage, work.lead.project)
    is_independent = ~acts.in_bulk & (acts.second_look | ~acts.having(*_NOT_INDEPENDENT))
    judged = acts.first_votes() & is_independent
    saw = judged & np.isin(acts.member, sight.always_saw)
    unsure = judged & ~saw & sight.may_have_seen(acts)
    near = acts.on(acts.citation[unsure])
    histories: dict[int, list[Act]] = defaultdict(list)
    for place, act in zip(np.flatnonzero(near), acts.where(near).rows(), strict=True):
        saw[place] |= unsure[place] and sight.could_see(act, histories[act.citation_id])
        histories[act.citation_id].append(act)
    return Blindness(int((judged & ~saw).sum()), dict(acts.where(saw).by_member()))


class _Sight:
    def __init__(self, stage: Stage, project: Project) -> None:
        needed = "reviewers_per_citation" if stage is ABSTRACTS else "reviewers_per_full_text"
        settings = [
            periods(project, name, getattr(project, name))
            for name in ("blind", "blind_leads", "conflicts_resolved_by", needed)
        ]
        self.blind, self.blind_leads, self.resolver, self.needed = settings
        joinings = Q(action__in=["member added", "project created"]) | Q(details__setting="role")
        events = defaultdict(list)
        for event in project.events.filter(joinings).order_by("pk"):
            events[event.actor_id if event.action == "project created" else event.subject_id].append(event)
        self.roles = {member.pk: _roles(member, events[member.user_id]) for member in project.members.all()}
        self.changes = {period.since for each in (*settings, *self.roles.values()) for period in each[1:]}
        blind = {
            pk: {
                each.value
                for role in roles
                for each in (self.blind_leads if role.value == Role.LEAD else self.blind)
            }
            for pk, roles in self.roles.items()
        }
        self.always_saw = [pk for pk, values in blind.items() if not any(values)]
        self.always_blind = [pk for pk, values in blind.items() if all(values)]
        piloted = PilotCitation.objects.filter(pilot__project=project) if stage is ABSTRACTS else None
        self.pilot_ends = dict(piloted.values_list("citation", "pilot__ended_at")) if piloted else {}
        self.confirmed: dict[int, list[tuple[datetime, datetime | None]]] = defaultdict(list)
        if stage.confirmations:
            by_model = stage.confirmations.objects.filter(trial__setup__project=project)
            for pk, since, until in by_model.values_list("citation", "created_at", "withdrawn_at"):
                self.confirmed[pk].append((since, until))

    def may_have_seen(self, acts: Acts) -> np.ndarray:
        """False where `could_see` need not be asked: a blind member, on a citation with few rows."""
        citations, rows = np.unique(acts.citation, return_counts=True)
        crowded = citations[rows > min(each.value for each in self.needed)]
        opened = np.concatenate([acts.citation[acts.is_ruling], np.array([*self.confirmed], np.int64)])
        leads = [pk for pk, roles in self.roles.items() if any(each.value == Role.LEAD for each in roles)]
        has_thirds = any(each.value == Resolver.THIRD_REVIEWER for each in self.resolver)
        sees_settled = has_thirds | np.isin(acts.member, leads)
        return ~np.isin(acts.member, self.always_blind) | (
            sees_settled & (acts.on(crowded) | acts.on(opened))
        )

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
        if is_lead and any(row.is_ruling for row in made):
            return True
        if is_lead and any(
            since <= at <= (end or at) for since, end in self.confirmed.get(vote.citation_id, ())
        ):
            return True
        voters = {row.member_id for row in made if row.origin != Origin.ROUTED}
        return len(voters) >= value_at(self.needed, at)


def _roles(member: Membership, events: list[Event]) -> list[Period]:
    history: list[Period] = []
    for event in events:
        if "old" in event.details and not history:
            history.append(Period(member.joined_at, event.details["old"]))
        role = event.details.get("new") or event.details.get("role", Role.LEAD)
        history.append(Period(event.created_at, role))
    if not history or (member.is_lead and history[-1].value != Role.LEAD):  # as after restoring an archive
        history.append(Period(history[-1].since if history else member.joined_at, member.role))
    return history
