"""Taking in many files at once. screening.jobs.match_pdfs then unpacks, parses and matches them."""

import io
import re
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from screening import storage
from screening.actions import jobs
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats.archives import is_wanted
from screening.formats.limits import MAX_FILE_BYTES
from screening.formats.source import ZIP_SIGNATURE
from screening.models.jobs import JobKind, Queue
from screening.models.pdf_drops import MAX_PATH_LENGTH, DroppedFile, DroppedKind, DroppedState, PdfDrop
from screening.models.projects import Membership
from screening.pdfs import Problem, evident_problem, limits

MATCH = JobKind("match_pdfs", Queue.IMPORTS)
_ENDINGS = {".zip": DroppedKind.ZIP, **dict.fromkeys([".xml", ".ris", ".txt"], DroppedKind.EXPORT)}
_MAX_BYTES = {DroppedKind.ZIP: limits.MAX_ZIP_BYTES, DroppedKind.EXPORT: MAX_FILE_BYTES}


class Arrival(NamedTuple):
    """A file that is in storage, or else the cause of its refusal."""

    path: str
    stored: storage.Stored | None = None
    kind: DroppedKind = DroppedKind.PDF
    cause: str = ""


def receive(member: Membership, files: list[tuple[str, IO[bytes]]], drop: PdfDrop | None = None) -> PdfDrop:
    """Start a drop or add to one, given each file's path and content. Call it outside a transaction."""
    project = member.project
    wanted = [(tidy_path(path), file) for path, file in files if is_wanted(tidy_path(path))]
    if not files:
        raise Refused("Choose some PDFs, a folder or a zip.")
    check_room(drop or PdfDrop(), len(wanted), sum(file.seek(0, io.SEEK_END) for _, file in wanted))
    arrivals = store(project.pk, wanted)
    with locked(project):
        drop = drop or project.pdf_drops.create(user=member.user)
        record(drop, arrivals)
        jobs.request(MATCH, project.pk)
    return drop


def check_room(drop: PdfDrop, count: int, size: int) -> None:
    if drop.received + count > limits.MAX_FILES_IN_DROP:
        raise Refused(
            f"That is more than the limit of {limits.MAX_FILES_IN_DROP:,} files at once. Drop it in parts."
        )
    if drop.size + size > limits.MAX_DROP_BYTES:
        limit = limits.MAX_DROP_BYTES // limits.MEGABYTE
        raise Refused(f"That is more than the limit of {limit:,} MB at once. Drop it in parts.")


def size_refusal(path: str, size: int) -> str:
    if (kind := _ENDINGS.get(PurePosixPath(path).suffix.lower())) is None:
        return Problem.TOO_LARGE.message if size > limits.MAX_PDF_BYTES else ""
    limit = _MAX_BYTES[kind] // limits.MEGABYTE
    return f"This {kind} is larger than the limit of {limit:,} MB." if size > _MAX_BYTES[kind] else ""


def store(project_id: int, files: list[tuple[str, IO[bytes]]]) -> list[Arrival]:
    """Call it outside a transaction."""
    examined = [(_examine(path, file), file) for path, file in files]
    stored = iter(storage.put_all(project_id, [file for arrival, file in examined if not arrival.cause]))
    return [arrival if arrival.cause else arrival._replace(stored=next(stored)) for arrival, _ in examined]


def record(drop: PdfDrop, arrivals: list[Arrival]) -> None:
    """Needs the project's lock."""
    drop.refresh_from_db(fields=["received", "size", "repeats"])
    _enter(drop, [(arrival, arrival.stored) for arrival in arrivals if arrival.stored])
    for arrival in arrivals:
        if arrival.cause:
            refuse(drop, arrival.path, arrival.cause)
    drop.received += len(arrivals)
    drop.save(update_fields=["received", "size", "repeats"])


def refuse(drop: PdfDrop, path: str, cause: str) -> None:
    drop.project.refused_files.update_or_create(path=path, defaults={"drop": drop, "cause": cause})


def tidy_path(path: str) -> str:
    """It is shown and compared, and never opened."""
    shown = "".join(letter if letter.isprintable() else " " for letter in path)
    parts = [part for part in re.split(r"[/\\]", shown) if part.strip() not in ("", ".", "..")]
    return "/".join(parts)[-MAX_PATH_LENGTH:] or "article.pdf"


def _examine(path: str, file: IO[bytes]) -> Arrival:
    """A PDF may have any name."""
    if cause := size_refusal(path, file.seek(0, io.SEEK_END)):
        return Arrival(path, cause=cause)
    problem = evident_problem(file)
    kind = _ENDINGS.get(PurePosixPath(path).suffix.lower()) if problem else DroppedKind.PDF
    if problem and not kind and file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE and path.endswith(".pdf"):
        kind = DroppedKind.ZIP  # as some publishers send an article with its supplements
    if problem and (not kind or problem in (Problem.EMPTY, Problem.WEB_PAGE)):
        return Arrival(path, cause=problem.message)
    return Arrival(path, kind=kind or DroppedKind.PDF)


def _enter(drop: PdfDrop, arrivals: list[tuple[Arrival, storage.Stored]]) -> None:
    """Bytes that the project has already are counted as repeats."""
    project, digests = drop.project, [stored.digest for _, stored in arrivals]
    project.refused_files.filter(path__in=[arrival.path for arrival, _ in arrivals]).delete()
    dropped = project.dropped_files.filter(digest__in=digests).select_related("file")
    known = {each.digest: each for each in dropped}
    seen = set(project.full_text_files.filter(digest__in=digests).values_list("digest", flat=True))
    new = []
    for arrival, (digest, size) in arrivals:
        drop.size += size
        if digest in known:
            is_taken = _reopen(known.pop(digest), drop, arrival.path)
        elif is_taken := digest not in seen:
            fields = {"path": arrival.path, "kind": arrival.kind, "digest": digest, "size": size}
            new.append(DroppedFile(project=project, drop=drop, **fields))
        seen.add(digest)
        drop.repeats += not is_taken and arrival.kind == DroppedKind.PDF
    DroppedFile.objects.bulk_create(new)


def _reopen(known: DroppedFile, drop: PdfDrop, path: str) -> bool:
    """Whether it is matched again, since there may be new citations or links for it by now."""
    if was_removed := bool(known.file and known.file.removed_at):  # from its citation
        known.state, known.file, known.was_undone = DroppedState.DOUBTFUL, None, True
    if is_open := known.state == DroppedState.DOUBTFUL and known.drop_id != drop.pk:
        known.state, known.drop, known.path = DroppedState.WAITING, drop, path
    if was_removed or is_open:
        known.save()
    return is_open
