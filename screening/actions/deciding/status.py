"""Keeps the status stored on each citation, and the queues, equal to what its decisions say."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet

from screening import prepared
from screening.actions import jobs
from screening.actions.deciding import routing
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Project
from screening.rules.chunks import chunks
from screening.rules.consensus import Vote, settle

RESETTLE = JobKind("resettle", Queue.BACKGROUND)
RECHECKS = JobKind("rechecks", Queue.BACKGROUND)

RECHECKS_EVERY = timedelta(minutes=2)
MAX_AT_ONCE = 2000


def refresh(project: Project, citation_ids: Iterable[int]) -> None:
    """Derive these citations' statuses again, route their maybes, and ask for a new ranking.

    Needs the project's lock.
    """
    for chunk in chunks(citation_ids):
        states = _states(chunk, project.reviewers_per_citation)
        groups = defaultdict(list)
        for pk, state in states.items():
            groups[state.verdict].append(pk)
        for verdict, ids in groups.items():
            _store(ids, verdict.status, verdict.votes, verdict.training_label)
        routing.reconcile(project, states)
    jobs.request(jobs.RANK, project.pk)
    if project.rechecks:
        jobs.request(RECHECKS, project.pk, delay=RECHECKS_EVERY)


def refresh_soon(project: Project, citation_ids: QuerySet) -> None:
    """Like `refresh`, but leaves to a job whatever would hold the lock for long."""
    first = list(citation_ids[:MAX_AT_ONCE])
    refresh(project, first)
    if len(first) == MAX_AT_ONCE:
        jobs.request(RESETTLE, project.pk)


def under_way(project: Project) -> QuerySet:
    """The ids of every citation that has a decision or a holder."""
    started = project.citations.started().values_list("pk", flat=True)
    return started.union(project.assignments.values_list("citation", flat=True))


def _states(citation_ids: list[int], required: int) -> dict[int, routing.State]:
    votes = defaultdict(list)
    rulings = {}
    by_machine = set()
    for _, citation, kind, member, label, stands_in_for in sorted(_standing(citation_ids)):
        if kind == DecisionKind.VOTE:
            votes[citation].append(Vote(member, label, stands_in_for))
        elif kind == DecisionKind.RULING:
            rulings[citation] = label
        else:
            by_machine.add(citation)
    return {
        pk: routing.State(
            votes[pk], settle(votes[pk], required, rulings.get(pk, ""), pk in by_machine), pk in rulings
        )
        for pk in citation_ids
    }


@prepared.select
def _standing(citation_ids: list[int]) -> QuerySet[Decision, tuple]:
    standing = Decision.objects.standing().filter(citation__in=citation_ids)
    return standing.values_list("pk", "citation", "kind", "member", "label", "stands_in_for")


@prepared.update
def _store(ids: list[int], status: str, votes: int, label: int) -> prepared.Change:
    return Citation.objects.filter(pk__in=ids), {"status": status, "votes": votes, "training_label": label}
