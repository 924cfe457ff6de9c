"""Adding what the searches missed: by identifier, by typing, or by citation searching."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django.utils import timezone

from screening import access
from screening.actions.citations.editing import clean_reference
from screening.actions.importing import imports, searches
from screening.actions.locking import locked
from screening.actions.lookups import running
from screening.errors import Refused
from screening.formats import Record
from screening.formats.details import add_details
from screening.formats.details.publication_types import (
    ARTICLE,
    BOOK,
    CHAPTER,
    CONFERENCE_ABSTRACT,
    CONFERENCE_PAPER,
    REPORT,
    THESIS,
    TRIAL_REGISTRATION,
)
from screening.models.accounts import User
from screening.models.imports import Import
from screening.models.lookups import ADDED_BY_HAND, Lookup, LookupKind
from screening.models.projects import Membership, Project
from screening.models.searches import MAX_SOURCE_LENGTH, Search, SearchKind
from screening.queries.lookups.seeds import seeds
from screening.rules import identifiers

MAX_IDENTIFIERS = 1000
TYPES = [
    ARTICLE,
    CONFERENCE_ABSTRACT,
    CONFERENCE_PAPER,
    CHAPTER,
    BOOK,
    THESIS,
    REPORT,
    TRIAL_REGISTRATION,
    "Preprint",
]


def add_identifiers(lead: Membership, text: str, kind: str = SearchKind.OTHER, source: str = "") -> Lookup:
    """Look the DOIs and PMIDs up, and import what is found. `kind` and `source` say how they were come by."""
    access.require_lead(lead)
    found, wrong = identifiers.in_list(text)
    problems = [f"“{each[:120]}” is not a DOI or a PMID." for each in wrong[:MAX_IDENTIFIERS]]
    if not found:
        raise Refused(" ".join([*problems[:3], "Give at least one DOI or PMID."]))
    if len(found) > MAX_IDENTIFIERS:
        raise Refused(f"The list has {len(found):,} identifiers. Add at most {MAX_IDENTIFIERS:,} at a time.")
    options = {"kind": kind, "source": source}
    return running.start(lead, LookupKind.IDENTIFIERS, found, options=options, problems=problems)


def add_reference(lead: Membership, kind: str = SearchKind.OTHER, source: str = "", **values: Any) -> Import:
    """`values` are fields of a Record. Nothing is sent anywhere."""
    access.require_lead(lead)
    values = clean_reference(values)
    if not values.get("title"):
        raise Refused("A citation needs a title.")
    kept = {name: text for name in ("url", "type") if (text := values.pop(name, ""))}
    record = Record(**values, original=kept)
    add_details(record)
    return import_by_hand(lead.project, lead.user, [record], f"Typed: {record.title[:60]}", kind, source)


def import_by_hand(
    project: Project, user: User, records: Sequence[Record], name: str, kind: str, source: str
) -> Import:
    """Whatever is added from one source in one round is one search."""
    source = searches.label(source, MAX_SOURCE_LENGTH)
    source = source or ("" if kind == SearchKind.CITATION_SEARCHING else ADDED_BY_HAND)
    same = project.searches.filter(round=project.rounds.last(), kind=kind, source=source, strategy="")
    return import_as(project, user, records, name, same.first(), by_hand=True, kind=kind, source=source)


def import_as(
    project: Project,
    user: User,
    records: Sequence[Record],
    name: str,
    search: Search | None,
    *,
    by_hand: bool = False,
    **logged: Any,
) -> Import:
    """`logged` are fields of its search. The same records again replace the first, as a file would."""
    content = repr([logged, *map(asdict, records)])
    digest = hashlib.sha256(content.encode(errors="replace")).hexdigest()
    twin = project.imports.filter(digest=digest, search__round=project.rounds.last()).first()
    numbered = (replace(record, line=line) for line, record in enumerate(records, 1))
    import_ = imports.import_records(
        project, user, numbered, name, None if twin else search, digest=digest, added_by_hand=by_hand
    )
    with locked(project):
        project.searches.filter(imports=import_).update(**logged, searched_on=timezone.localdate())
    return import_


def search_citations(
    lead: Membership, *, references: bool = True, citing: bool = True, again: bool = False
) -> Lookup:
    """From the included reports that have not been searched from, or `again` from all of them."""
    access.require_lead(lead)
    if not references and not citing:
        raise Refused("Choose the references, the citing papers or both.")
    found = seeds(lead)
    if not found.all:
        raise Refused("No study is included yet, so there is nothing to search from.")
    if not (wanted := found.all if again else found.new):
        raise Refused("Every included report has been searched from. You can search from all of them again.")
    options = {"references": references, "citing": citing, "included": found.are_included}
    return running.start(lead, LookupKind.CITATION_SEARCH, wanted, options=options)
