"""Which decisions stand on a primary, given those made on it and on its copies.

A copy keeps its own decisions. Those that should count are repeated on the primary, and marked as Carried so
that they are never taken for the primary's own and go when the copy is unmerged.
"""

import copy as copying
from collections import defaultdict

from django.db.models import QuerySet

from screening import prepared
from screening.actions import events
from screening.actions.deciding import changes
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.duplicates import Carried
from screening.models.projects import Project
from screening.queries.duplicates.clusters import Cluster, clusters
from screening.queries.duplicates.work import still_counts, work_on
from screening.rules.chunks import chunks
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS

Decisions = dict[int, Decision]  # each member's vote under the member's id, and the ruling under RULING

RULING = 0
INCLUSIVENESS = ["", Label.IRRELEVANT, Label.MAYBE, Label.RELEVANT]


def after_decisions(project: Project, citation_ids: list[int]) -> None:
    """A decision can arrive for a citation that was merged while it was on someone's screen."""
    if copies := [pk for pk, primary in _primaries(citation_ids) if primary]:
        carry(project, clusters(copies), set())


@prepared.select
def _primaries(citation_ids: list[int]) -> QuerySet[Citation, tuple]:
    return Citation.objects.filter(pk__in=citation_ids).values_list("pk", "duplicate_of")


def carry(project: Project, merged: list[Cluster], just_merged: set[int]) -> int:
    """Needs the project's lock. Returns how many decisions on the just merged gave way to another."""
    own: dict[int, Decisions] = defaultdict(dict)
    standing: dict[int, Decisions] = defaultdict(dict)
    for decision in work_on(merged, Decision.objects.exclude(kind=DecisionKind.MACHINE)):
        whose = decision.member_id if decision.kind == DecisionKind.VOTE else RULING
        if decision.current:
            standing[decision.citation_id][whose] = decision
        if not decision.is_carried:
            own[decision.citation_id][whose] = decision
    replaced, added, set_aside = [], [], 0
    for primary, *copies in merged:
        wanted, overruled = _most_inclusive(primary, copies, own)
        for citation, right in [(primary, wanted), *((copy, own[copy.pk]) for copy in copies)]:
            for whose in sorted(right.keys() | standing[citation.pk].keys()):
                old, new = standing[citation.pk].get(whose), right.get(whose)
                if _says(old) != _says(new):
                    replaced += [old.pk] if old else []
                    if new and new.label:
                        added.append(_repeated(new, citation))
                    elif old:
                        added.append(_withdrawal(old))
        for copy, decision in overruled:
            if copy.pk in just_merged:
                set_aside += 1
                action, subject = "decision set aside by a merge", decision.member.user
                events.record(project, None, action, citation=primary, subject=subject, label=decision.label)
    for chunk in chunks(replaced):
        Decision.objects.filter(pk__in=chunk).update(current=False)
    if added:
        Decision.objects.bulk_create(added)
        Carried.objects.bulk_create(Carried(project=project, decision=decision) for decision in added)
        changes.follow_up(ABSTRACTS, project, {decision.citation_id for decision in added})
    return set_aside


def _most_inclusive(
    primary: Citation, copies: list[Citation], own: dict[int, Decisions]
) -> tuple[Decisions, list[tuple[Citation, Decision]]]:
    """The decisions that should stand on the primary, and those that lost, each with the copy that caused it.

    Of one person's two decisions the more inclusive stands, unless they decided again after the merge.
    """
    wanted, overruled = dict(own[primary.pk]), []
    for copy in copies:
        for whose, theirs in own[copy.pk].items():
            if (
                theirs.label
                and still_counts(copy, theirs.created_at)
                and not _is_later(own[primary.pk].get(whose), copy, theirs)
            ):
                rivals = [wanted.get(whose, theirs), theirs]
                wanted[whose], lost = sorted(rivals, key=lambda d: -INCLUSIVENESS.index(d.label))
                if lost.label not in ("", wanted[whose].label):
                    overruled.append((copy, lost))
    ruling = wanted.get(RULING)
    if ruling and ruling.label == Label.IRRELEVANT:
        # A ruling to exclude must not outrank a vote to include that its maker never saw.
        for whose, vote in wanted.items():
            if vote.label in (Label.MAYBE, Label.RELEVANT) and not _says(own[vote.citation_id].get(RULING)):
                cause = next((c for c in copies if c.pk in (vote.citation_id, ruling.citation_id)), None)
                if whose != RULING and cause and not _is_later(own[primary.pk].get(RULING), cause, vote):
                    overruled.append((cause, wanted.pop(RULING)))
                    break
    return wanted, overruled


def _is_later(on_primary: Decision | None, copy: Citation, other: Decision) -> bool:
    """Whether a decision on the primary came after both the merge and the other decision."""
    since = max(copy.merged_at or other.created_at, other.created_at)
    return bool(on_primary and on_primary.created_at > since)


def _says(decision: Decision | None) -> tuple[str, int | None, str] | None:
    return (decision.label, decision.reason_id, decision.note) if decision and decision.label else None


def _repeated(decision: Decision, citation: Citation) -> Decision:
    """The same judgement, so it keeps its time and origin. The reading time is counted once."""
    repeat = copying.copy(decision)
    repeat.pk, repeat.citation_id, repeat.current = None, citation.pk, True
    repeat.seconds = repeat.request_id = None
    return repeat


def _withdrawal(decision: Decision) -> Decision:
    kept = {name: getattr(decision, name) for name in ("project_id", "citation_id", "member_id", "kind")}
    return Decision(**kept, current=False)
