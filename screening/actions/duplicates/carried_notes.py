"""Which tags and notes a primary shows, given those on it and on its copies.

A copy keeps its own. They are repeated on the primary, and marked as Carried so that an unmerge can
remove them.
"""

from collections import defaultdict
from typing import Any

from django.db.models import F

from screening.models.citations import Citation
from screening.models.duplicates import Carried
from screening.models.notes import Note, Tagging
from screening.models.projects import Project
from screening.queries.duplicates.clusters import Cluster, clusters
from screening.queries.duplicates.work import still_counts, work_on
from screening.rules.chunks import chunks

BETWEEN_NOTES = "\n\n"


def carry(project: Project, merged: list[Cluster]) -> None:
    """Needs the project's lock."""
    _carry_tags(project, merged)
    _carry_notes(project, merged)


def after_change(project: Project, citation_ids: list[int]) -> None:
    """A tag or note can arrive for a citation that was merged while it was on screen. Needs the lock."""
    links = Citation.objects.filter(pk__in=citation_ids).values_list("pk", "duplicate_of")
    if copies := [pk for pk, primary in links if primary]:
        carry(project, clusters(copies))


def _carry_tags(project: Project, merged: list[Cluster]) -> None:
    own: dict[int, set[tuple[int, int]]] = defaultdict(set)
    carried = {}
    for tagging in work_on(merged, Tagging.objects.all()):
        if tagging.is_carried:
            carried[tagging.citation_id, tagging.tag_id, tagging.member_id] = tagging.pk
        else:
            own[tagging.citation_id].add((tagging.tag_id, tagging.member_id))
    wanted = {
        (primary.pk, tag, member)
        for primary, *copies in merged
        for copy in copies
        # A tag has no date, but all those on a copy that was merged on arrival came from its file.
        if still_counts(copy, copy.merged_at)
        for tag, member in own[copy.pk] - own[primary.pk]
    }
    for chunk in chunks(pk for key, pk in carried.items() if key not in wanted):
        Tagging.objects.filter(pk__in=chunk).delete()
    added = Tagging.objects.bulk_create(
        Tagging(citation_id=pk, tag_id=tag, member_id=member) for pk, tag, member in wanted - carried.keys()
    )
    Carried.objects.bulk_create(Carried(project=project, tagging=tagging) for tagging in added)


def _carry_notes(project: Project, merged: list[Cluster]) -> None:
    notes: dict[int, dict[tuple[int, str], Any]] = defaultdict(dict)
    for note in work_on(merged, Note.objects.annotate(added=F("carried__text"))):
        note.own = note.text.removesuffix(note.added or "")
        notes[note.citation_id][note.member_id, note.kind] = note
    for primary, *copies in merged:
        wanted = {key: note.own for key, note in notes[primary.pk].items()}
        for copy in copies:
            for key, note in notes[copy.pk].items():
                if still_counts(copy, note.saved_at) and note.own not in wanted.get(key, ""):
                    wanted[key] = BETWEEN_NOTES.join(filter(None, [wanted.get(key), note.own]))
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
