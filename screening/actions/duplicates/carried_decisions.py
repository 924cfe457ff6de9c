"""Which decisions stand on a primary, given those made on it and on its copies.

A copy keeps its own decisions. Those that should count are repeated on the primary, and marked as Carried so
that they are never taken for the primary's own and go when the copy is unmerged.
"""

import copy as copying
from collections import defaultdict

from django.db.models import Exists, OuterRef, QuerySet

from screening import prepared
from screening.actions import events
from screening.actions.deciding import changes, undoing
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind
from screening.models.duplicates import Carried
from screening.models.projects import Project
from screening.queries.deciding.acts import RULING, standing_acts, whose
from screening.queries.duplicates.carried import competes, inclusiveness, is_later
from screening.queries.duplicates.clusters import Cluster, clusters
from screening.queries.duplicates.work import work_on
from screening.rules.chunks import chunks
from screening.rules.consensus import Label
from screening.stages import Stage

Decisions = dict[int, BaseDecision]  # each member's vote under the member's id, and the ruling under RULING


def after_decisions(stage: Stage, project: Project, statuses: dict[int, str]) -> None:
    """A decision can arrive late for a copy, and an undo on a primary can uncover a copy's decision."""
    rows = _merges(stage, list(statuses))
    if merged := [pk for pk, primary, has_copies in rows if primary or has_copies]:
        carry(stage, project, clusters(merged), set())


@prepared.select
def _merges(stage: Stage, citation_ids: list[int]) -> QuerySet[Citation, tuple]:
    # Most copies were merged on arrival and have no decisions, and those must cost a vote nothing more.
    copies = Citation.objects.filter(duplicate_of=OuterRef("pk"))
    decided = Exists(stage.decisions.objects.filter(citation=OuterRef("pk")))
    mattering = copies.filter(decided | Exists(copies))
    return Citation.objects.filter(pk__in=citation_ids).values_list("pk", "duplicate_of", Exists(mattering))


def carry(stage: Stage, project: Project, merged: list[Cluster], just_merged: set[int]) -> int:
    """Needs the project's lock. Returns how many decisions on the just merged gave way to another."""
    rows = list(work_on(merged, stage.decisions.objects.exclude(kind=DecisionKind.MACHINE)))
    own: dict[int, Decisions] = defaultdict(dict)
    for (pk, key), acts in standing_acts(row for row in rows if not row.is_carried).items():
        if acts:
            own[pk][key] = acts[-1]
    right = {}
    set_aside = 0
    for primary, *copies in merged:
        right[primary.pk], overruled = _most_inclusive(primary, copies, own)
        right.update({copy.pk: own[copy.pk] for copy in copies})
        for copy, decision in overruled:
            if copy.pk in just_merged:
                set_aside += 1
                _record(stage, project, primary, decision)
    changes.follow_up(stage, project, _make_current(stage, project, rows, right))
    return set_aside


def _record(stage: Stage, project: Project, primary: Citation, lost: BaseDecision) -> None:
    action = f"{stage.decision_noun} set aside by a merge"
    events.record(project, None, action, citation=primary, subject=lost.member.user, label=lost.word)


def _make_current(
    stage: Stage, project: Project, rows: list[BaseDecision], right: dict[int, Decisions]
) -> set[int]:
    """Make the right decisions stand, reusing rows where it can. Returns the citations that changed."""
    standing = {(row.citation_id, whose(row)): row for row in rows if row.current}
    stored = {(row.citation_id, whose(row), _identity(row)): row for row in reversed(rows)}
    replaced, restored, added, changed = [], [], [], set()
    wanted = {(pk, key): decision for pk, decisions in right.items() for key, decision in decisions.items()}
    for pk, key in sorted(standing.keys() | wanted.keys()):
        old, new = standing.get((pk, key)), wanted.get((pk, key))
        if _identity(old) == _identity(new):
            continue
        changed.add(pk)
        replaced += [old.pk] if old else []
        if new and new.label:
            if again := stored.get((pk, key, _identity(new))):
                restored.append(again.pk)
            else:
                added.append(_repeated(new, pk))
        elif old:
            added.append(undoing.unlabelled(stage, old.member, pk, old.kind))
    for ids, current in ((replaced, False), (restored, True)):
        for chunk in chunks(ids):
            stage.decisions.objects.filter(pk__in=chunk).update(current=current)
    stage.decisions.objects.bulk_create(added)
    [link] = [field.name for field in Carried._meta.fields if field.related_model is stage.decisions]
    Carried.objects.bulk_create(Carried(project=project, **{link: decision}) for decision in added)
    return changed


def _most_inclusive(
    primary: Citation, copies: list[Citation], own: dict[int, Decisions]
) -> tuple[Decisions, list[tuple[Citation, BaseDecision]]]:
    """The decisions that should stand on the primary, and those that lost, each with the copy that caused it.

    Of one person's two decisions the more inclusive stands, unless they decided again after the merge.
    """
    wanted, overruled = dict(own[primary.pk]), []
    for copy in copies:
        for key, theirs in own[copy.pk].items():
            if competes(own[primary.pk].get(key), copy, theirs):
                rivals = [wanted.get(key, theirs), theirs]
                wanted[key], lost = sorted(rivals, key=inclusiveness, reverse=True)
                if lost.label not in ("", wanted[key].label):
                    overruled.append((copy, lost))
    ruling = wanted.get(RULING)
    if ruling and ruling.label == Label.IRRELEVANT:
        # A ruling to exclude must not outrank a vote to include that its maker never saw, unless it was
        # cast on the primary when the ruling already stood there.
        for key, vote in wanted.items():
            if vote.label in (Label.MAYBE, Label.RELEVANT) and not _identity(
                own[vote.citation_id].get(RULING)
            ):
                cause = next((c for c in copies if c.pk in (vote.citation_id, ruling.citation_id)), None)
                if key == RULING or not cause or is_later(own[primary.pk].get(RULING), cause, vote):
                    continue
                if vote.citation_id != primary.pk or not is_later(vote, cause, ruling):
                    overruled.append((cause, wanted.pop(RULING)))
                    break
    return wanted, overruled


def _identity(decision: BaseDecision | None) -> tuple | None:
    """The same for a decision and its repeats, and None for no decision."""
    if decision and decision.label:
        return decision.member_id, decision.created_at, decision.label, decision.reason_id, decision.note
    return None


def _repeated(decision: BaseDecision, citation_id: int) -> BaseDecision:
    """The same judgement, so it keeps its time and origin. The reading time is counted once."""
    repeat = copying.copy(decision)
    repeat.pk, repeat.citation_id, repeat.current = None, citation_id, True
    repeat.seconds = repeat.request_id = None
    return repeat
