"""The figures on a lead's dashboard."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import ceil
from typing import Any

from django.db.models import Aggregate, Avg, Count, Min, Q, QuerySet, Sum
from django.utils import timezone

from learning.forecasts.reading_time import MAX_SECONDS
from screening import access
from screening.models.assignments import AssignmentKind
from screening.models.projects import Membership
from screening.queries.abstracts import shares
from screening.queries.columns import ids_of
from screening.queries.deciding.agreement import TeamAgreement, pooled_votes, team_agreement
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.deciding.maybes import maybes_for_leads, visible_queues, waiting_maybes
from screening.queries.deciding.waiting import Wait, waits
from screening.queries.team.progress import Progress, progress
from screening.rules.consensus import Label, Status
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage

DAYS = 14  # over which pace is measured
MAX_FORECAST_DAYS = 3650
# A longer time means that the reader was away.
MAX_READING_SECONDS = {ABSTRACTS: MAX_SECONDS, FULL_TEXTS: 3600}


@dataclass(frozen=True)
class Work:
    """One member's."""

    member: Membership
    votes: int
    limit: int | None
    queue: int
    inclusion_rate: float | None  # percent of their votes
    seconds: float | None  # for a citation, lately
    per_day: float
    finish: date | None
    due: date | None

    @property
    def late(self) -> bool:
        return bool(self.due and self.finish and self.finish > self.due)

    @property
    def minutes(self) -> float | None:
        return self.seconds and self.seconds / 60


@dataclass(frozen=True)
class Day:
    date: date
    votes: int


@dataclass(frozen=True)
class Bottleneck:
    """Citations that wait for one member, or for several of whom none has screened lately."""

    wait: Wait
    idle: bool


@dataclass(frozen=True)
class Dashboard:
    progress: Progress
    votes_left: int
    finish: date | None
    uncovered: int  # votes that fall in no one's share
    short: int
    too_few: bool  # fewer members screen than a citation needs
    bottlenecks: list[Bottleneck]
    maybes: int
    maybes_for_leads: int  # on their list, or routed to one of them
    maybe_citations: int
    maybes_with: list[tuple[Membership | None, int]]  # None is the leads' list
    days: list[Day]
    team: list[Work]
    agreement: TeamAgreement


def dashboard(lead: Membership, stage: Stage = ABSTRACTS) -> Dashboard:
    access.require_lead(lead)
    project, done, today = lead.project, progress(lead, stage), timezone.localdate()
    team = list(project.members.active().select_related("user").order_by("pk"))
    begun = stage.pool().filter(project=project, status=Status.AWAITING_VOTE).aggregate(votes=Sum("votes"))
    votes_left = done.remaining * stage.votes_needed(project) - (begun["votes"] or 0)
    dates = [today - timedelta(days=back) for back in reversed(range(DAYS))]

    # Django writes `current=True` as a bare column, with which SQLite cannot search an index.
    everyone = list(project.members.values_list("pk", flat=True))
    votes = stage.decisions.objects.votes().filter(member__in=everyone, current__in=[True])
    read = votes.filter(seconds__isnull=False)  # imported and bulk votes say nothing about pace
    history = pooled_votes(stage, project)
    pooled = history.where(history.current)
    # Or each change of a colleague's rate would give their vote away.
    seen = pooled.where(~pooled.on(ids_of(access.withheld(stage, lead))))
    tallies, shown, relevant = (
        each.by_member() for each in (pooled, seen, seen.where(seen.labelled(Label.RELEVANT)))
    )
    lately = _by_member(
        read.filter(created_at__gte=_midnight(dates[0])),
        count=Count("*"),
        since=Min("created_at"),
        pace=Avg("seconds", filter=Q(seconds__lte=MAX_READING_SECONDS[stage])),
    )
    queues = _by_member(visible_queues(stage, lead), count=Count("*"))
    per_day = {
        member.pk: row["count"] / ((today - timezone.localdate(row["since"])).days + 1)
        for member in team
        if member.user.is_active and (row := lately.get(member.pk))
    }
    paces = [(wait, sum(per_day.get(each.pk, 0) for each in wait.members)) for wait in waits(stage, lead)]
    too_few = bool(votes_left) and project.members.screening().count() < stage.votes_needed(project)
    short = conflict_list(stage, lead, ConflictList.SHORT).count()
    # The team is done only when everyone is on whom some citations depend.
    ends = [_forecast(today, votes_left, sum(per_day.values()))]
    ends += [_forecast(today, wait.citations, pace) for wait, pace in paces]
    finish = max(filter(None, ends)) if all(ends) and not (short or too_few) else None
    maybes = waiting_maybes(stage, lead).order_by()
    routed = visible_queues(stage, lead).filter(kind=AssignmentKind.MAYBE)
    routed_to = Counter(routed.values_list("member", flat=True))
    with_whom = [
        (None, maybes_for_leads(stage, lead).count()),
        *((each, routed_to[each.pk]) for each in team),
    ]

    has_shares = stage is ABSTRACTS

    def work(member: Membership) -> Work:
        pace = per_day.get(member.pk, 0)
        cast, limit = tallies[member.pk], shares.limit(member, project) if has_shares else None
        done_by = finish if pace else None  # without a share, they go on until the team is done
        if limit is not None:
            done_by = _forecast(today, min(limit - cast, votes_left), pace)
        rate = 100 * relevant[member.pk] / shown[member.pk] if shown[member.pk] else None
        queue, seconds = queues.get(member.pk, {}).get("count", 0), lately.get(member.pk, {}).get("pace")
        return Work(
            member, cast, limit, queue, rate, seconds, pace, done_by, member.due if has_shares else None
        )

    def day(when: date) -> Day:
        start, end = _midnight(when), _midnight(when + timedelta(days=1))
        return Day(when, read.filter(created_at__gte=start, created_at__lt=end).count())

    return Dashboard(
        progress=done,
        votes_left=votes_left,
        finish=finish,
        uncovered=shares.uncovered(project, team) if votes_left and has_shares else 0,
        short=short,
        too_few=too_few,
        bottlenecks=[
            Bottleneck(wait, not pace) for wait, pace in paces if not pace or len(wait.members) == 1
        ],
        maybes=maybes.count(),
        maybes_for_leads=sum(count for member, count in with_whom if not member or member.is_lead),
        maybe_citations=maybes.values("citation").distinct().count(),
        maybes_with=[(member, count) for member, count in with_whom if count],
        days=[day(when) for when in dates],
        team=[work(member) for member in team],
        agreement=team_agreement(stage, lead, history),
    )


def _by_member(rows: QuerySet, **figures: Aggregate) -> dict[int, dict[str, Any]]:
    return {row["member"]: row for row in rows.values("member").annotate(**figures)}


def _midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time()))


def _forecast(today: date, left: int, per_day: float) -> date | None:
    """None when nothing is left, or there is no pace to go by."""
    if left <= 0 or left > per_day * MAX_FORECAST_DAYS:
        return None
    return today + timedelta(days=ceil(left / per_day))
