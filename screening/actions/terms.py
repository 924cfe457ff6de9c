"""Labelling terms. Any member may; the whole team shares one list."""

from learning.terms import term_key
from screening.actions import events, jobs
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.projects import Membership
from screening.models.terms import LabelledTerm


def label_term(member: Membership, text: str, level: int) -> LabelledTerm:
    """Add the term, or move it to this level if the project has it already."""
    text = " ".join(text.split())
    key = term_key(text)
    if not key:
        raise Refused("A term needs at least one letter or digit.")
    with locked(member.project) as project:
        term, _ = LabelledTerm.objects.update_or_create(
            project=project,
            key=key,
            defaults={"level": level},
            create_defaults={"level": level, "text": text, "created_by": member},
        )
        events.record(project, member.user, "term labelled", term=term.text, level=level)
        jobs.request(jobs.RANK, project.pk)
    return term


def remove_term(member: Membership, term: LabelledTerm) -> None:
    with locked(member.project) as project:
        term.delete()
        events.record(project, member.user, "term removed", term=term.text)
        jobs.request(jobs.RANK, project.pk)
