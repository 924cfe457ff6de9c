"""Adding, choosing and removing PDFs. Any member may, since all but erasing can be undone.

Nothing here parses a PDF: screening.jobs.inspect_pdfs does.
"""

import io
from pathlib import PureWindowsPath
from typing import IO

from django.utils import timezone

from screening import access, storage
from screening.actions import events, jobs
from screening.actions.full_text import articles, carried_states, seeking
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.full_texts import MAX_FILE_NAME_LENGTH, FullTextFile, FullTextState
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project
from screening.pdfs.contents import Contents, Problem, evident_problem
from screening.queries.duplicates.clusters import clusters

INSPECT = JobKind("inspect_pdfs", Queue.BACKGROUND)
SWEEP = JobKind("sweep_pdfs", Queue.BACKGROUND)
END_BYTES = 2**16  # in which a whole PDF has its closing mark


def attach(
    project: Project,
    user: User | None,
    citation: Citation,
    file: IO[bytes],
    name: str,
    *,
    supplement: bool = False,
) -> FullTextFile:
    """Store a seekable file, and make it the article or a supplement. Call it outside a transaction."""
    problem = evident_problem(file)
    replaces = not supplement and project.full_texts.filter(pk=citation.pk, article__isnull=False).exists()
    # A parser may yet make sense of such a file, but part of a PDF must not replace a whole one.
    if not problem and replaces and _is_cut_short(file):
        problem = Problem.DAMAGED
    if problem:
        raise Refused(f"“{tidy_name(name)}” was not added. {problem.message}")
    return attach_stored(project, user, citation, storage.put(project.pk, file), name, supplement=supplement)


def attach_stored(
    project: Project,
    user: User | None,
    citation: Citation,
    stored: storage.Stored,
    name: str,
    *,
    supplement: bool = False,
    contents: Contents | None = None,
) -> FullTextFile:
    """For bytes that `storage.put` has. Give `contents` if they have been inspected already.

    An earlier article is kept beside it. The same bytes again are the same file, so it is safe to repeat.
    """
    with locked(project):
        if not storage.hold(project.pk, stored.digest):
            raise Refused(f"“{tidy_name(name)}” is no longer on the server. Add it again.")
        if file := FullTextFile.with_removed.filter(citation=citation, digest=stored.digest).last():
            _use(project, user, citation, file, supplement)
        else:
            file = new_file(user, citation.pk, stored, name, contents)
            file.is_supplement = supplement
            add_all(project, [file])
    return file


def new_file(
    user: User | None, citation_id: int, stored: storage.Stored, name: str, contents: Contents | None
) -> FullTextFile:
    """For `add_all`."""
    return FullTextFile(
        citation_id=citation_id,
        digest=stored.digest,
        size=stored.size,
        name=tidy_name(name),
        pages=contents.pages if contents else None,
        problem=(contents and contents.problem) or "",
        added_by=user,
    )


def add_all(project: Project, new: list[FullTextFile]) -> None:
    """Many take hardly longer than one. Needs the lock, and bytes that the sweep will leave."""
    for file in new:
        file.project = project
    FullTextFile.objects.bulk_create(new)
    events.record_many(
        {
            "project_id": project.pk,
            "actor_id": file.added_by_id,
            "action": "supplement added" if file.is_supplement else "PDF added",
            "citation_id": file.citation_id,
            "details": {"file": file.name},
        }
        for file in new
    )
    _follow_up(project, {file: file.added_by for file in new})


def record_contents(project: Project, digest: str, contents: Contents) -> None:
    """Only now can it replace an article. Needs the lock."""
    same = FullTextFile.with_removed.filter(project=project, digest=digest)
    same.update(pages=contents.pages, problem=contents.problem or "")
    for file in same:
        if not contents.is_readable:
            events.record(project, None, "PDF found unreadable", citation=file.citation, file=file.name)
        _follow_up(project, {file: file.added_by})


def choose(member: Membership, citation: Citation, file: FullTextFile, *, supplement: bool = False) -> None:
    """Make one of the citation's files its article or a supplement, even one that was removed."""
    with locked(member.project) as project:
        _reload(file)
        if not supplement and not file.is_readable:
            raise Refused(f"“{file}” cannot be the article. {file.problem_text}")
        _use(project, member.user, citation, file, supplement)


def detach(project: Project, user: User | None, file: FullTextFile) -> None:
    """It is kept, so that `put_back` can undo this. An article gives way to the one before it."""
    with locked(project):
        _reload(file)
        if not file.removed_at:
            file.removed_at = timezone.now()
            _changed(project, user, file, "PDF removed")


def put_back(member: Membership, file: FullTextFile) -> None:
    with locked(member.project) as project:
        _reload(file)
        if file.removed_at:
            file.removed_at = None
            _changed(project, member.user, file, "PDF put back")


def erase(lead: Membership, file: FullTextFile) -> None:
    """For good, as for a private document that was added by mistake."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        _reload(file)
        if not file.removed_at:
            raise Refused(f"“{file}” is in use. Remove it first.")
        events.record(project, lead.user, "PDF erased", citation=file.citation, file=file.name)
        file.delete()
        release(project)


def release(project: Project) -> None:
    """Have the bytes that no row names any longer deleted."""
    jobs.request(SWEEP, project.pk)


def tidy_name(name: str) -> str:
    """Without its folders, or anything that cannot be shown."""
    shown = "".join(letter if letter.isprintable() else " " for letter in PureWindowsPath(name).name)
    return " ".join(shown.split())[:MAX_FILE_NAME_LENGTH] or "article.pdf"


def _is_cut_short(file: IO[bytes]) -> bool:
    file.seek(max(0, file.seek(0, io.SEEK_END) - END_BYTES))
    return b"%%EOF" not in file.read()


def _use(
    project: Project, user: User | None, citation: Citation, file: FullTextFile, supplement: bool
) -> None:
    is_article = project.full_texts.filter(pk=citation.pk, article=file).exists()
    if file.removed_at or file.is_supplement != supplement or not (supplement or is_article):
        file.removed_at, file.is_supplement, file.chosen_at = None, supplement, timezone.now()
        _changed(project, user, file, "PDF made a supplement" if supplement else "PDF chosen as the article")


def _changed(project: Project, user: User | None, file: FullTextFile, action: str) -> None:
    file.save(update_fields=["removed_at", "is_supplement", "chosen_at"])
    events.record(project, user, action, citation=file.citation, file=file.name)
    _follow_up(project, {file: user})


def _follow_up(project: Project, changed_by: dict[FullTextFile, User | None]) -> None:
    merged = clusters(file.citation_id for file in changed_by)
    articles.after_merge(project, merged)
    carried_states.after_merge(project, merged)
    if any(file.awaits_inspection for file in changed_by):
        jobs.request(INSPECT, project.pk)
    # A report that arrives late must not stay hidden among those that were not retrieved.
    inspected = {file.pk: file for file in changed_by if not file.awaits_inspection}
    given_up = project.full_texts.filter(article__in=inspected, state=FullTextState.NOT_RETRIEVED)
    for full_text in given_up.order_by("pk"):
        file = inspected[full_text.article_id or 0]
        if not (full_text.marked_at and full_text.marked_at > file.chosen_at):
            seeking.mark(project, changed_by[file], full_text.citation, FullTextState.TO_ASSESS)


def _reload(file: FullTextFile) -> None:
    try:
        file.refresh_from_db()
    except FullTextFile.DoesNotExist:
        raise Refused(f"“{file}” has been erased.") from None
