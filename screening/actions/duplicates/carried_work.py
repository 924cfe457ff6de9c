"""Shows the decisions, tags and notes of a cluster's copies on the citation that stands for them.

Every citation keeps the work that was done on it. What a merge adds is marked as Carried, so that it is
never taken for the citation's own, and goes when the copy does.
"""

import copy as copying
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import F, Model, QuerySet

from screening import prepared
from screening.actions import events
from screening.actions.deciding import status
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.duplicates import Carried
from screening.models.imports import ImportState
from screening.models.notes import Note, Tagging
from screening.models.projects import Project
from screening.queries.duplicates.clusters import Cluster, among
from screening.queries.duplicates.clusters import clusters as clusters_of
from screening.rules.chunks import chunks
from screening.rules.consensus import Label

M = TypeVar("M", bound=Model)
Slots = dict[int, Decision]  # each member's vote by the member's id, and the ruling

RULING = 0
INCLUSIVENESS = ["", Label.IRRELEVANT, Label.MAYBE, Label.RELEVANT]
BETWEEN_NOTES = "\n\n"


def carry(project: Project, clusters: list[Cluster], just_merged: set[int]) -> int:
    """Needs the project's lock. Returns how many decisions on the just merged met a different one."""
    clusters = _with_work(clusters)
    _carry_tags(project, clusters)
    _carry_notes(project, clusters)
    return _carry_decisions(project, clusters, just_merged)


def decisions_changed(project: Project, citation_ids: list[int]) -> None:
    """Call after people's decisions on these citations were made or taken back. Needs the project's lock."""
    status.refresh(project, citation_ids)
    carry_late(project, citation_ids)


def carry_late(project: Project, citation_ids: list[int]) -> None:
    """Call after work on citations that may have been merged away since they were shown.

    Needs the project's lock.
    """
    if copies := [pk for pk, primary in _primaries(citation_ids) if primary]:
        carry(project, clusters_of(copies), set())


@prepared.select
def _primaries(citation_ids: list[int]) -> QuerySet[Citation, tuple]:
    return Citation.objects.filter(pk__in=citation_ids).values_list("pk", "duplicate_of")


def _with_work(clusters: list[Cluster]) -> list[Cluster]:
    worked_on: set[int] = set()
    for chunk in chunks(citation.pk for cluster in clusters for citation in cluster):
        for model in (Decision, Note, Tagging):
            rows = model._default_manager.filter(citation__in=among(chunk))
            worked_on.update(rows.values_list("citation", flat=True))
    return [cluster for cluster in clusters if any(citation.pk in worked_on for citation in cluster)]


def _carry_decisions(project: Project, clusters: list[Cluster], just_merged: set[int]) -> int:
    own: dict[int, Slots] = defaultdict(dict)
    standing: dict[int, Slots] = defaultdict(dict)
    for decision in _on(clusters, Decision.objects.exclude(kind=DecisionKind.MACHINE)):
        slot = decision.member_id if decision.kind == DecisionKind.VOTE else RULING
        if decision.current:
            standing[decision.citation_id][slot] = decision
        if not decision.mark:
            own[decision.citation_id][slot] = decision
    replaced, added, clashes = [], [], 0
    for primary, *copies in clusters:
        wanted, overruled = _most_inclusive(primary, copies, own)
        for citation, slots in [(primary, wanted), *((copy, own[copy.pk]) for copy in copies)]:
            for slot in sorted(slots.keys() | standing[citation.pk].keys()):
                old, new = standing[citation.pk].get(slot), slots.get(slot)
                if _says(old) != _says(new):
                    replaced += [old.pk] if old else []
                    added.append(_repeated(new, citation) if new and new.label else _withdrawal(old))
        for copy, decision in overruled:
            if copy.pk in just_merged:
                clashes += 1
                subject, label = decision.member.user, decision.label
                events.record(
                    project,
                    None,
                    "decision set aside by a merge",
                    citation=primary,
                    subject=subject,
                    label=label,
                )
    for chunk in chunks(replaced):
        Decision.objects.filter(pk__in=chunk).update(current=False)
    if added:
        Decision.objects.bulk_create(added)
        Carried.objects.bulk_create(Carried(project=project, decision=decision) for decision in added)
        status.refresh(project, {decision.citation_id for decision in added})
    return clashes


def _most_inclusive(
    primary: Citation, copies: list[Citation], own: dict[int, Slots]
) -> tuple[Slots, list[tuple[Citation, Decision]]]:
    """The decisions that should stand on the primary, and those that lost, each with the copy that caused it.

    Of one person's two decisions the more inclusive stands, unless they decided on the merged citation.
    """
    wanted, overruled = dict(own[primary.pk]), []
    for copy in copies:
        for slot, theirs in own[copy.pk].items():
            if (
                theirs.label
                and _counts(copy, theirs.created_at)
                and not _since(own[primary.pk].get(slot), copy, theirs)
            ):
                rivals = [wanted.get(slot, theirs), theirs]
                wanted[slot], lost = sorted(rivals, key=lambda d: -INCLUSIVENESS.index(d.label))
                if lost.label not in ("", wanted[slot].label):
                    overruled.append((copy, lost))
    ruling = wanted.get(RULING)
    if ruling and ruling.label == Label.IRRELEVANT:
        # An exclusion must not bury a vote to include that its maker never saw.
        for slot, vote in wanted.items():
            if vote.label in (Label.MAYBE, Label.RELEVANT) and not _says(own[vote.citation_id].get(RULING)):
                cause = next((c for c in copies if c.pk in (vote.citation_id, ruling.citation_id)), None)
                if slot != RULING and cause and not _since(own[primary.pk].get(RULING), cause, vote):
                    overruled.append((cause, wanted.pop(RULING)))
                    break
    return wanted, overruled


def _since(on_primary: Decision | None, copy: Citation, other: Decision) -> bool:
    """Whether a decision on the primary came after both the merge and the other decision."""
    return bool(
        on_primary and on_primary.created_at > max(copy.merged_at or other.created_at, other.created_at)
    )


def _says(decision: Decision | None) -> tuple[str, int | None, str] | None:
    return (decision.label, decision.reason_id, decision.note) if decision and decision.label else None


def _repeated(decision: Decision, citation: Citation) -> Decision:
    """The same judgement, so it keeps its time and origin. The reading time is counted once."""
    repeat = copying.copy(decision)
    repeat.pk, repeat.citation_id, repeat.current = None, citation.pk, True
    repeat.seconds = repeat.request_id = None
    return repeat


def _withdrawal(decision: Any) -> Decision:
    kept = {name: getattr(decision, name) for name in ("project_id", "citation_id", "member_id", "kind")}
    return Decision(**kept, current=False)


def _carry_tags(project: Project, clusters: list[Cluster]) -> None:
    own: dict[int, set[tuple[int, int]]] = defaultdict(set)
    carried = {}
    for tagging in _on(clusters, Tagging.objects.all()):
        if tagging.mark:
            carried[tagging.citation_id, tagging.tag_id, tagging.member_id] = tagging.pk
        else:
            own[tagging.citation_id].add((tagging.tag_id, tagging.member_id))
    wanted = {
        (primary.pk, tag, member)
        for primary, *copies in clusters
        for copy in copies
        # A tag has no date, but all those on a copy that was merged on arrival came from its file.
        if _counts(copy, copy.merged_at)
        for tag, member in own[copy.pk] - own[primary.pk]
    }
    for chunk in chunks(pk for key, pk in carried.items() if key not in wanted):
        Tagging.objects.filter(pk__in=chunk).delete()
    added = Tagging.objects.bulk_create(
        Tagging(citation_id=pk, tag_id=tag, member_id=member) for pk, tag, member in wanted - carried.keys()
    )
    Carried.objects.bulk_create(Carried(project=project, tagging=tagging) for tagging in added)


def _carry_notes(project: Project, clusters: list[Cluster]) -> None:
    notes: dict[int, dict[tuple[int, str], Any]] = defaultdict(dict)
    for note in _on(clusters, Note.objects.annotate(added=F("carried__text"))):
        note.own = note.text.removesuffix(note.added or "")
        notes[note.citation_id][note.member_id, note.kind] = note
    for primary, *copies in clusters:
        wanted = {slot: note.own for slot, note in notes[primary.pk].items()}
        for copy in copies:
            for slot, note in notes[copy.pk].items():
                if _counts(copy, note.saved_at) and note.own not in wanted.get(slot, ""):
                    wanted[slot] = BETWEEN_NOTES.join(filter(None, [wanted.get(slot), note.own]))
                _rewrite(project, note, note.own, note.own)
        for (member, kind), text in wanted.items():
            note = notes[primary.pk].get((member, kind)) or Note(
                citation=primary, member_id=member, kind=kind
            )
            _rewrite(project, note, getattr(note, "own", ""), text)


def _rewrite(project: Project, note: Note, own: str, text: str) -> None:
    if text == note.text:
        return
    if not text:
        note.delete()
        return
    note.text = text
    note.save()
    Carried.objects.update_or_create(project=project, note=note, defaults={"text": text.removeprefix(own)})


def _counts(copy: Citation, made_at: datetime | None) -> bool:
    """Work that came in a file goes when its import is undone. What people did afterwards stays."""
    import_ = copy.batch
    return not (
        import_.state == ImportState.UNDONE
        and made_at
        and import_.finished_at
        and made_at <= import_.finished_at
    )


def _on(clusters: list[Cluster], work: QuerySet[M]) -> Iterator[Any]:
    """Each citation's rows, oldest first. Those that a merge made have a `mark`."""
    for chunk in chunks(citation.pk for cluster in clusters for citation in cluster):
        yield from work.filter(citation__in=among(chunk)).annotate(mark=F("carried")).order_by("pk")
