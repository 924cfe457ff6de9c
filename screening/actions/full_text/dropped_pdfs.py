"""What becomes of a dropped PDF. Any member may answer for any, and each answer can be taken back."""

from screening import storage
from screening.actions.full_text import files
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.full_texts import FullTextFile, sought
from screening.models.pdf_drops import DroppedFile, DroppedState
from screening.models.projects import Membership, Project
from screening.pdfs import Contents, Problem
from screening.pdfs.matching import Match
from screening.queries.full_text.drops import with_article

MAX_HEADING_LENGTH = 400


def settle(project: Project, dropped: DroppedFile, contents: Contents, match: Match) -> None:
    """Attach it if that is certain and replaces nothing. Otherwise ask. Needs the lock."""
    dropped.pages, dropped.is_scanned = contents.pages, contents.problem == Problem.SCANNED
    dropped.heading, dropped.suggestions = match.heading[:MAX_HEADING_LENGTH], match.keys
    dropped.state, dropped.doubt = DroppedState.DOUBTFUL, match.doubt or _obstacle(project, dropped)
    if not dropped.doubt:
        _attach(project, dropped.drop.user, dropped, project.citations.get(pk=match.keys[0]))
    dropped.save()


def confirm(
    member: Membership,
    dropped: DroppedFile,
    citation_id: int,
    *,
    supplement: bool = False,
    replace: bool = False,
) -> None:
    """Safe to repeat."""
    with locked(member.project) as project:
        _reload(dropped)
        if not (citation := project.citations.in_pool().filter(pk=citation_id).first()):
            raise Refused("That citation is not in the project, or has been merged into another.")
        if dropped.file and not dropped.file.removed_at:
            if (dropped.file.citation_id, dropped.file.is_supplement) == (citation.pk, supplement):
                return
            raise Refused(
                f"“{dropped}” has been attached to “{dropped.file.citation}” already. Undo that first."
            )
        if not (supplement or replace) and with_article(project, [citation.pk]):
            raise Refused(f"“{citation}” has a PDF already. Replace it, or add this one as a supplement.")
        _attach(project, member.user, dropped, citation, supplement)
        dropped.save()


def ask_again(member: Membership, dropped: DroppedFile) -> None:
    """Undoes attaching or discarding."""
    with locked(member.project) as project:
        _reload(dropped)
        if dropped.file:
            files.detach(project, member.user, dropped.file)
            dropped.file, dropped.was_undone = None, True
            dropped.doubt = dropped.doubt or _obstacle(project, dropped)
        dropped.state = DroppedState.DOUBTFUL
        dropped.save()


def discard(member: Membership, dropped: DroppedFile) -> None:
    with locked(member.project):
        _reload(dropped)
        if dropped.file and not dropped.file.removed_at:
            raise Refused(f"“{dropped}” has been attached to “{dropped.file.citation}”. Undo that first.")
        dropped.state, dropped.file = DroppedState.DISCARDED, None
        dropped.save()


def clear_discarded(member: Membership) -> None:
    with locked(member.project) as project:
        project.dropped_files.filter(state=DroppedState.DISCARDED).delete()
        files.release(project)


def clear_refused(member: Membership) -> None:
    with locked(member.project) as project:
        project.refused_files.all().delete()


def _obstacle(project: Project, dropped: DroppedFile) -> str:
    """What keeps even a certain match from being attached unasked."""
    citation_ids = dropped.suggestions[:1]
    if (
        dropped.was_undone
        or FullTextFile.with_removed.filter(project=project, digest=dropped.digest).exists()
    ):
        return "It has been attached before."
    if not project.full_texts.filter(sought(), pk__in=citation_ids).exists():
        return "It fits a citation whose full text was not sought when it came."
    return "Its citation has another PDF already." if with_article(project, citation_ids) else ""


def _attach(
    project: Project, user: User | None, dropped: DroppedFile, citation: Citation, supplement: bool = False
) -> None:
    stored = storage.Stored(dropped.digest, dropped.size)
    contents = Contents(dropped.pages, problem=Problem.SCANNED if dropped.is_scanned else None)
    dropped.state = DroppedState.ATTACHED
    dropped.file = files.attach_stored(
        project, user, citation, stored, dropped.name, supplement=supplement, contents=contents
    )


def _reload(dropped: DroppedFile) -> None:
    try:
        dropped.refresh_from_db()
    except DroppedFile.DoesNotExist:
        raise Refused(f"“{dropped}” has been deleted.") from None
    if dropped.state == DroppedState.WAITING:
        raise Refused(f"“{dropped}” is still being matched. Try again in a moment.")
