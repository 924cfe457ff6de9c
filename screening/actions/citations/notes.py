from typing import Any

from django.utils import timezone

from screening.actions.citations.clashes import require_seen
from screening.actions.duplicates import carried_notes
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.duplicates import Carried
from screening.models.notes import MAX_NOTE_LENGTH, Note, NoteKind
from screening.models.projects import Membership


def save_note(member: Membership, citation: Citation, kind: str, text: str, seen: str | None = None) -> None:
    """Set the member's note of this kind; empty text removes it. Safe to repeat."""
    if kind not in NoteKind.values:
        raise Refused(f"A note's kind is one of: {', '.join(NoteKind.values)}.")
    text = text.replace("\r\n", "\n").strip()
    if len(text) > MAX_NOTE_LENGTH:
        raise Refused(f"A note can have at most {MAX_NOTE_LENGTH:,} characters.")
    which: dict[str, Any] = {"citation": citation, "member": member, "kind": kind}
    with locked(member.project):
        stored = Note.objects.filter(**which).values_list("text", flat=True).first() or ""
        require_seen(stored, seen, text)
        if not text:
            Note.objects.filter(**which).delete()
        elif text != stored:
            note, _ = Note.objects.update_or_create(
                **which, defaults={"text": text, "saved_at": timezone.now()}
            )
            Carried.objects.filter(note=note).delete()  # all of it is theirs now, whatever a merge had added
        carried_notes.after_change(member.project, [citation.pk])
