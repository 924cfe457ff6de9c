"""A whole project as one file: gzipped lines of JSON. docs/archive.md gives the format."""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Q

from learning.threads import in_threads
from screening import __version__, access, storage
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.full_texts import FullTextFile
from screening.models.imports import ImportState
from screening.models.notes import Tag
from screening.models.projects import Membership, Project
from screening.queries.archives.tables import Table, archived_tables, columns, references, rows_of
from screening.queries.columns import among, whole_rows
from screening.queries.deciding.withheld import withheld_count
from screening.queries.finishing.machine import is_working
from screening.queries.snapshot import snapshot
from screening.rules.chunks import chunks
from screening.rules.wording import counted

FORMAT = "winnow-project"
VERSION = 3
EXTENSION = "winnow"
PEOPLE = "people"
PERSON_FIELDS = ["id", "name", "email"]
PDFS = "pdfs"
_GZIP = 16 + zlib.MAX_WBITS


def archive_for(lead: Membership) -> Iterator[bytes]:
    """Without other people's private tags, which not even a lead may see."""
    access.require_lead(lead)
    if count := withheld_count(lead):
        raise Refused(
            f"An archive holds every vote, and those on {counted(count, 'citation')} are hidden from you. "
            "Vote on them first, or turn off “Leads are blind too” in the protocol, which the paper "
            "trail records. An admin can also make the archive, with “winnow archive_project”."
        )
    return archive(lead.project, Q(owner=None) | Q(owner=lead))


def archive(project: Project, tags: Q | None = None) -> Iterator[bytes]:
    changing = Q(state=ImportState.RUNNING) | Q(undoing=True) | Q(reconciling=True) | ~Q(next_encoding="")
    inheriting = project.jobs.pending().filter(kind="carry_over").exists()
    if inheriting or project.imports.filter(changing).exists() or is_working(project):
        raise Refused(
            "An import, an exclusion by machine or the draw of a double-check is in progress. "
            "Make the archive when it is done."
        )
    _check_pdfs(project)
    return _packed(project, tags)


def _check_pdfs(project: Project) -> None:
    if lost := storage.attached(project.pk) - storage.present(project.pk):
        file = FullTextFile.with_removed.filter(project=project, digest=min(lost))[0]
        raise Refused(
            f"“{file}”, a PDF of “{file.citation}”, is missing from the server's storage. "
            "Add it again, or remove and erase it, and then make the archive."
        )


def _packed(project: Project, tags: Q | None) -> Iterator[bytes]:
    encode = json.JSONEncoder(
        ensure_ascii=False, check_circular=False, separators=(",", ":"), default=_plain
    ).encode
    with snapshot():
        texts = ("".join(f"{encode(line)}\n" for line in lines) for lines in chunks(_lines(project, tags)))
        yield from _gzipped(texts, zlib.Z_DEFAULT_STRATEGY)
        digests = sorted(storage.attached(project.pk))
    # PDFs are packed already. Looking for repeats in them would take several times as long, for nothing.
    yield from _gzipped((f"{encode(line)}\n" for line in _last_lines(project, digests)), zlib.Z_HUFFMAN_ONLY)


def _gzipped(texts: Iterable[str], strategy: int) -> Iterator[bytes]:
    """Each text is a gzip member, which a thread packs while the next is read."""

    def packed(text: str) -> bytes:
        packer = zlib.compressobj(1, wbits=_GZIP, strategy=strategy)
        return packer.compress(text.encode()) + packer.flush()

    return in_threads(packed, texts)


def _last_lines(project: Project, digests: list[str]) -> Iterator[Any]:
    yield {"table": PDFS, "fields": ["digest", "data"]}
    for digest in digests:
        with storage.open(project.pk, digest) as file:
            while data := file.read(storage.CHUNK_BYTES):
                yield [digest, data]
    yield {"end": True}


def _lines(project: Project, tags: Q | None) -> Iterator[Any]:
    yield {"format": FORMAT, "version": VERSION, "written_by": __version__}
    yield {"table": PEOPLE, "fields": PERSON_FIELDS}
    yield from _people(project)
    withheld: dict[Table, set[int]] = defaultdict(set)
    if tags:
        withheld[Tag].update(project.tags.exclude(tags).values_list("pk", flat=True))
    for table in archived_tables():
        names = list(columns(table))
        yield {"table": table._meta.model_name, "fields": names}
        links = [(names.index(name), withheld[to]) for name, to in references(table).items() if withheld[to]]
        for ids in chunks(
            sorted(set(rows_of(table, project.pk).values_list("pk", flat=True)) - withheld[table])
        ):
            rows = table._base_manager.filter(pk__in=among(ids)).order_by("pk")
            for pk, *row in whole_rows(rows, "pk", *names):
                if links and any(row[position] in gone for position, gone in links):
                    withheld[table].add(pk)
                else:
                    yield row


def _people(project: Project) -> Iterator[list[Any]]:
    ids: set[int] = set()
    for table in archived_tables():
        for name, target in references(table).items():
            if target is User:
                ids.update(rows_of(table, project.pk).order_by().values_list(name, flat=True).distinct())
    for chunk in chunks(sorted(filter(None, ids))):
        for user in User.objects.filter(pk__in=chunk).order_by("pk"):
            yield [user.pk, user.name, user.email if user.is_active else ""]


def _plain(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, UUID):
        return str(value)
    raise TypeError(f"An archive cannot hold a {type(value).__name__}.")
