"""Labelling terms. Any member may; the whole team shares one list."""

from collections.abc import Callable
from typing import BinaryIO

from learning.text.terms import term_key
from screening.actions import events, jobs
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats import FormatError, read_terms
from screening.models.projects import Membership
from screening.models.terms import MAX_TERM_LENGTH, MAX_TERMS, LabelledTerm


def label_term(member: Membership, text: str, level: int) -> LabelledTerm:
    """Add the term, or move it to this level if the project has it already."""
    term = _unsaved(member, text, level)
    with locked(member.project) as project:
        if _store(member, [term]):
            _changed(member, "term labelled", term=term.text, level=level)
        return project.terms.get(key=term.key)


def edit_term(
    member: Membership, term: LabelledTerm, text: str | None = None, level: int | None = None
) -> LabelledTerm:
    edited = _unsaved(member, term.text if text is None else text, level or term.level)
    with locked(member.project) as project:
        if twin := project.terms.filter(key=edited.key).exclude(pk=term.pk).first():
            raise Refused(f"“{twin}” is in the list already.")
        if not project.terms.filter(pk=term.pk).update(text=edited.text, key=edited.key, level=edited.level):
            raise Refused(f"“{term}” has just been removed.")
        if (edited.text, edited.level) != (term.text, term.level):
            _changed(member, "term edited", term=term.text, to=edited.text, level=edited.level)
        return project.terms.get(pk=term.pk)


def remove_term(member: Membership, term: LabelledTerm) -> None:
    with locked(member.project):
        if term.delete()[0]:
            _changed(member, "term removed", term=term.text)


def import_terms(member: Membership, file: BinaryIO, warn: Callable[[str], object]) -> int:
    """Label every term of a list, or none. Returns how many were added or changed level."""
    try:
        listed = [_unsaved(member, text, level) for text, level in read_terms(file, warn)]
    except FormatError as error:
        raise Refused(str(error)) from error
    by_key: dict[str, LabelledTerm] = {}
    for term in listed:
        if (twin := by_key.setdefault(term.key, term)).level != term.level:
            raise Refused(f"“{twin}” and “{term}” match the same text, but have different levels.")
    with locked(member.project):
        if changed := _store(member, list(by_key.values())):
            _changed(member, "terms imported", count=changed)
    return changed


def _unsaved(member: Membership, text: str, level: int) -> LabelledTerm:
    text = " ".join(text.split())
    if len(text) > MAX_TERM_LENGTH:
        raise Refused(f"“{text[:40]}…” is too long: a term has at most {MAX_TERM_LENGTH} characters.")
    if not (key := term_key(text)):
        raise Refused(f"A term needs at least one letter or digit, and “{text}” has none.")
    return LabelledTerm(project_id=member.project_id, text=text, key=key, level=level, created_by=member)


def _store(member: Membership, terms: list[LabelledTerm]) -> int:
    """A term that the project has keeps its spelling. Needs the project's lock."""
    levels = dict(member.project.terms.values_list("key", "level"))
    if len(levels.keys() | {term.key for term in terms}) > MAX_TERMS:
        raise Refused(f"A project can have at most {MAX_TERMS:,} terms.")
    changed = [term for term in terms if levels.get(term.key) != term.level]
    LabelledTerm.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["project", "key"], update_fields=["level"]
    )
    return len(changed)


def _changed(member: Membership, action: str, **details: str | int) -> None:
    events.record(member.project, member.user, action, citation=None, subject=None, **details)
    jobs.request(jobs.RANK, member.project_id)
