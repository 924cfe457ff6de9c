"""Supplying what a citation came without, and correcting what it came with."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils import timezone

from screening.actions import events, pool
from screening.actions.citations.clashes import require_seen
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats.fields import bare_doi, bare_pmid, items, one_line, paragraphs
from screening.formats.syntax.names import bare_names
from screening.formats.writers.cells import cell_value
from screening.models.citations import CORRECTABLE, Citation
from screening.models.projects import Membership, Project

MAX_ABSTRACT_LENGTH = 50_000
MAX_FIELD_LENGTH = 2000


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


def correct(member: Membership, citation: Citation, **values: Any) -> None:
    """Any member may. `values` are among `CORRECTABLE`, and the imported ones are kept."""
    with locked(member.project) as project:
        citation.refresh_from_db()
        # What was imported is not held to the checks on what is typed.
        typed = {
            name: value for name, value in values.items() if value != cell_value(getattr(citation, name))
        }
        changed = {n: value for n, value in clean_reference(typed).items() if value != getattr(citation, n)}
        if changed.get("title") == "":
            raise Refused("A citation needs a title.")
        for name, value in changed.items():
            old, new = (cell_value(each) for each in (getattr(citation, name), value))
            events.record(
                project, member.user, f"{CORRECTABLE[name]} corrected", citation=citation, old=old, new=new
            )
        if changed:
            supply(project, citation, changed)
            pool.changed(project)


def clean_reference(values: Mapping[str, Any]) -> dict[str, Any]:
    """Typed fields, as an import would store them."""
    cleaners: dict[str, Callable[[Any], Any]] = {
        "doi": bare_doi,
        "pmid": bare_pmid,
        "abstract": paragraphs,
        "authors": lambda names: bare_names(items(names.splitlines() if isinstance(names, str) else names)),
    }
    clean = {
        name: cleaners.get(name, one_line)(value) if isinstance(value, str | list) else value
        for name, value in values.items()
    }
    for name, example in [("doi", "10.1000/xyz123"), ("pmid", "31234567")]:
        if (typed := values.get(name, "").strip()) and not clean[name]:
            raise Refused(f"“{typed[:80]}” is not a {name.upper()}. One looks like {example}.")
    if (year := clean.get("year")) is not None and not 1500 <= year <= timezone.now().year + 2:
        raise Refused(f"{year} cannot be the year of publication.")
    return clean


def supply(project: Project, citation: Citation, values: Mapping[str, object]) -> None:
    """Set fields that merges must leave alone. Needs the project's lock, and `pool.changed` afterwards."""
    for name, value in values.items():
        citation.set_field(name, value)
    citation.edited = sorted({*citation.edited, *values} & citation.as_imported.keys())
    citation.edited_in = project.pool_version + 1
    citation.save(update_fields=[*values, "as_imported", "edited", "edited_in"])
