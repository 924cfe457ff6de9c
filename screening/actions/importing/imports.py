"""Asking for imports, and taking them back. screening.jobs.imports does the work."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import IO, Any

from django.db import transaction

from screening import access, blobs
from screening.actions import events, jobs
from screening.actions.importing import import_files, placing, searches
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats import ENCODINGS, FIELDS, Record, WorkColumn, limits
from screening.formats.source import too_large
from screening.models.accounts import User
from screening.models.imports import Ask, Import, ImportState
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project
from screening.models.searches import Search
from screening.queries.importing.imports import can_be_read_again
from screening.rules.sources import PUBMED

# One job for all of a project's imports, so that no two of them run at once.
IMPORTS = JobKind("imports", Queue.IMPORTS)
FETCH_PUBMED = JobKind("fetch_pubmed", Queue.BACKGROUND)

MAX_QUERY_LENGTH = 20_000


def start_import(
    lead: Membership,
    file: IO[bytes],
    name: str,
    source: str = "",
    ask: str = Ask.IF_UNCLEAR,
    encoding: str = "",
    search: Search | None = None,
    replaces: Import | None = None,
) -> Import:
    """As a part of `search`, in the place of `replaces`, or else as a new search."""
    access.require_lead(lead)
    place = {"source": source, "search": search, "replaces": replaces}
    return import_file(lead.project, lead.user, file, name, **place, ask=ask, chosen_encoding=encoding)


def import_file(project: Project, user: User | None, file: IO[bytes], name: str, **fields: Any) -> Import:
    """For callers that have checked access themselves. `fields` are those of Import, or say where it goes."""
    if file.seek(0, io.SEEK_END) > limits.MAX_FILE_BYTES:
        raise Refused(str(too_large(f"{name} is", limits.MAX_FILE_BYTES)))
    file.seek(0)
    digest = hashlib.sha256()
    while data := file.read(blobs.PART_BYTES):
        digest.update(data)
    file.seek(0)
    with _queued(project, user, name, digest=digest.hexdigest(), **fields) as import_:
        blobs.put(project.pk, import_.file_blob, file)
    return import_


def import_records(
    project: Project,
    user: User | None,
    records: Iterable[Record],
    name: str,
    search: Search | None = None,
    **fields: Any,
) -> Import:
    """Import records that need no parsing. Call it outside a transaction, with access checked.

    They become one more part of `search`, which `searches.log_search` can make, or else a new search.
    With `work`, a list of WorkColumns as dicts, earlier work is taken from each record's `original`.
    """
    with _queued(project, user, name, search=search, **fields) as import_:
        import_files.store_records(import_, records)
    return import_


def import_citations(
    project: Project, user: User, originals: Mapping[int, dict[str, str]], name: str
) -> Import:
    """Inherit another project's citations, with access checked. Each id has its copy's other columns."""
    with _queued(project, user, name, inherited=True) as import_:
        import_files.store_citations(import_, originals)
    return import_


def search_pubmed(project: Project, user: User | None, query: str, *, only_new: bool = False) -> Import:
    """Import what a query finds, with access checked. `only_new` leaves out PMIDs that the project has."""
    query = query.replace("\0", "").strip()
    if not query or len(query) > MAX_QUERY_LENGTH:
        raise Refused(f"A PubMed query needs between 1 and {MAX_QUERY_LENGTH:,} characters.")
    with locked(project):
        import_ = Import.objects.create(
            project=project,
            created_by=user,
            file_name="PubMed search",
            query=query,
            only_new=only_new,
            state=ImportState.FETCHING,
        )
        placing.place(import_, PUBMED)
        jobs.request(FETCH_PUBMED, project.pk, import_.pk)
    return import_


def fetch_pmids(lead: Membership, pmids: Sequence[str]) -> Import:
    if not pmids:
        raise Refused("Give at least one PMID.")
    if wrong := next(
        (pmid for pmid in pmids if not (pmid.isascii() and pmid.isdigit() and len(pmid) < 10)), ""
    ):
        raise Refused(f"“{wrong[:40]}” is not a PMID. A PMID is a number, such as 31234567.")
    return start_import(lead, io.BytesIO("\n".join(pmids).encode()), "List of PMIDs", PUBMED)


def retry_fetch(lead: Membership, import_: Import) -> None:
    """Ask PubMed again now, rather than at the next retry."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if not project.imports.filter(pk=import_.pk, state=ImportState.FETCHING).update(error=""):
            raise Refused("This import is not waiting for PubMed.")
        for job in project.jobs.filter(kind=FETCH_PUBMED.name, target=import_.pk):
            jobs.retry_now(job)
    import_.error = ""


def map_columns(
    lead: Membership, import_: Import, mapping: Mapping[str, str], work: Sequence[WorkColumn]
) -> None:
    """Let an import that stopped to ask go on."""
    access.require_lead(lead)
    if unknown := mapping.keys() - FIELDS:
        raise Refused(f"A citation has no field “{min(unknown)}”. The fields are: {', '.join(FIELDS)}.")
    with locked(lead.project) as project:
        import_.refresh_from_db()
        if import_.state != ImportState.NEEDS_MAPPING or import_.next_encoding:
            raise Refused("This import is not waiting for its columns to be mapped.")
        if import_.preview["work"] is not None:
            # Otherwise the table could not be read, and any earlier work in it is yet to be shown.
            import_.ask = Ask.IF_UNCLEAR
        import_.mapping = import_.mapping | dict(mapping)
        import_.work = [asdict(column) for column in work if column.kind]
        import_.state, import_.error = ImportState.WAITING, ""
        import_.save(update_fields=["ask", "mapping", "work", "state", "error"])
        jobs.request(IMPORTS, project.pk)


def read_again(lead: Membership, import_: Import, encoding: str) -> None:
    """Have the file read in another encoding. Work on its citations stays. Safe to repeat."""
    access.require_lead(lead)
    if encoding not in ENCODINGS:
        raise Refused(f"Choose one of these encodings: {', '.join(ENCODINGS)}.")
    with locked(lead.project) as project:
        import_.refresh_from_db()
        if import_.next_encoding == encoding:
            return
        if import_.is_under_way:
            raise Refused("Winnow is working on this import. Try again when it is done.")
        if not can_be_read_again(import_):
            raise Refused("This import has no text file to read again. Undo it, and import the file again.")
        import_.change(next_encoding=encoding)
        events.record(project, lead.user, "encoding chosen", file=import_.file_name, encoding=encoding)
        jobs.request(IMPORTS, project.pk)


def undo_import(lead: Membership, import_: Import) -> None:
    """Take an import's citations out of the pool, or drop one that has added none. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        import_.refresh_from_db()
        if import_.state == ImportState.RUNNING:
            raise Refused("This import is being read. You can undo it as soon as it is done.")
        if import_.state == ImportState.UNDONE or import_.undoing:
            return
        if import_.state == ImportState.DONE:
            import_.undoing = True
            events.record(project, lead.user, "import undone", file=import_.file_name)
            jobs.request(IMPORTS, project.pk)
        else:
            import_.state, import_.error = ImportState.UNDONE, ""
        import_.next_encoding = ""
        import_.save(update_fields=["state", "error", "undoing", "next_encoding"])
    import_files.discard(import_)


@contextmanager
def _queued(
    project: Project,
    user: User | None,
    name: str,
    source: str = "",
    search: Search | None = None,
    replaces: Import | None = None,
    inherited: bool = False,
    **fields: Any,
) -> Iterator[Import]:
    """An import that counts as failed until the block has stored what it is to read."""
    with locked(project):
        import_ = Import.objects.create(
            project=project,
            created_by=user,
            file_name=searches.label(name[-255:], 255),
            state=ImportState.FAILED,
            error="The upload has not finished.",
            **fields,
        )
        if not inherited:
            placing.place(import_, source, search, replaces)
    try:
        yield import_
        import_.state, import_.error = ImportState.WAITING, ""
        with transaction.atomic():
            import_.save(update_fields=["state", "error"])
            jobs.request(IMPORTS, project.pk)
    except Exception:
        import_files.discard(import_)
        import_.delete()
        searches.drop_empty(project)
        raise
