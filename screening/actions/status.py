"""Keeps the status stored on each citation equal to what its decisions say."""

from collections import defaultdict
from collections.abc import Iterable

from screening.actions import jobs
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Project
from screening.rules.chunks import chunks
from screening.rules.consensus import Verdict, Vote, settle


def refresh(project: Project, citation_ids: Iterable[int]) -> None:
    """Derive these citations' statuses again, and ask for a new ranking. Needs the project's lock."""
    for chunk in chunks(citation_ids):
        for verdict, ids in _group_by_verdict(chunk, project.reviewers_per_citation).items():
            Citation.objects.filter(pk__in=ids).update(**verdict._asdict())
    jobs.request(jobs.RANK, project.pk)


def refresh_all(project: Project) -> None:
    refresh(project, list(project.citations.started().values_list("pk", flat=True)))


def _group_by_verdict(citation_ids: list[int], required: int) -> dict[Verdict, list[int]]:
    votes = defaultdict(list)
    rulings = {}
    by_machine = set()
    standing = Decision.objects.standing().filter(citation__in=citation_ids)
    for citation, kind, member, label, stands_in_for in standing.values_list(
        "citation", "kind", "member", "label", "stands_in_for"
    ):
        if kind == DecisionKind.VOTE:
            votes[citation].append(Vote(member, label, stands_in_for))
        elif kind == DecisionKind.RULING:
            rulings[citation] = label
        else:
            by_machine.add(citation)
    groups = defaultdict(list)
    for citation in citation_ids:
        groups[settle(votes[citation], required, rulings.get(citation, ""), citation in by_machine)].append(
            citation
        )
    return groups
