"""Supplying what a citation came without."""

from collections.abc import Mapping

from screening.actions import events, pool
from screening.actions.citations.clashes import require_seen
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats.fields import paragraphs
from screening.models.citations import Citation
from screening.models.projects import Membership, Project

MAX_ABSTRACT_LENGTH = 50_000


def set_abstract(member: Membership, citation: Citation, text: str, seen: str | None = None) -> None:
    """Any member may paste or mend an abstract. Empty text brings back the one that was imported."""
    text = paragraphs(text.replace("\0", ""))
    if len(text) > MAX_ABSTRACT_LENGTH:
        raise Refused(f"An abstract can have at most {MAX_ABSTRACT_LENGTH:,} characters.")
    with locked(member.project) as project:
        citation.refresh_from_db()
        old = citation.abstract
        new = text or citation.as_imported.get("abstract", old)
        require_seen(old, seen, new)
        if new != old:
            supply(project, citation, {"abstract": new})
            events.record(project, member.user, "abstract edited", citation=citation, old=old)
            pool.changed(project)


def supply(project: Project, citation: Citation, values: Mapping[str, object]) -> None:
    """Set fields that merges must leave alone. Needs the project's lock, and `pool.changed` afterwards."""
    for name, value in values.items():
        citation.set_field(name, value)
    citation.edited = sorted({*citation.edited, *values} & citation.as_imported.keys())
    citation.edited_in = project.pool_version + 1
    citation.save(update_fields=[*values, "as_imported", "edited", "edited_in"])
