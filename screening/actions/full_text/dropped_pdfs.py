"""What becomes of a dropped PDF. Any member may answer for any, and each answer can be taken back."""

from screening import storage
from screening.actions import bulk_sql
from screening.actions.full_text import files
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.full_texts import FullTextFile, sought
from screening.models.pdf_drops import NOT_SOUGHT, DroppedFile, DroppedState
from screening.models.projects import Membership, Project
from screening.pdfs import Contents, Problem
from screening.pdfs.matching import Match
from screening.queries.full_text.drops import with_article
from screening.rules.chunks import chunks

MAX_HEADING_LENGTH = 400
_SETTLED_FIELDS = ["pages", "is_scanned", "heading", "suggestions", "state", "doubt", "file_id"]


def settle(project: Project, matched: list[tuple[DroppedFile, Contents, Match]]) -> None:
    """Attach each if that is certain and replaces nothing. Otherwise ask. Needs the lock."""
    for dropped, contents, match in matched:
        dropped.pages, dropped.is_scanned = contents.pages, contents.problem == Problem.SCANNED
        dropped.heading, dropped.suggestions = match.heading[:MAX_HEADING_LENGTH], match.keys
        dropped.state, dropped.doubt = DroppedState.DOUBTFUL, match.doubt
    _note_obstacles(project, [dropped for dropped, _, _ in matched])
    new = {
        dropped: files.new_file(dropped.drop.user, match.keys[0], _stored(dropped), dropped.name, contents)
        for dropped, contents, match in matched
        if not dropped.doubt
    }
    files.add_all(project, list(new.values()))
    for dropped, file in new.items():
        dropped.state, dropped.file = DroppedState.ATTACHED, file
    bulk_sql.update(DroppedFile, _SETTLED_FIELDS, [vars(dropped) for dropped, _, _ in matched])


def match_early_ones_again(project: Project) -> None:
    """Those whose citations have settled as relevant since they came."""
    early = project.dropped_files.filter(state=DroppedState.DOUBTFUL, doubt=NOT_SOUGHT)
    wanted = set(project.full_texts.filter(sought()).values_list("pk", flat=True))
    if due := [pk for pk, suggested in early.values_list("pk", "suggestions") if suggested[0] in wanted]:
        with locked(project):
            for chunk in chunks(due):
                early.filter(pk__in=chunk).update(state=DroppedState.WAITING)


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
            _note_obstacles(project, [dropped])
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


def _note_obstacles(project: Project, all_dropped: list[DroppedFile]) -> None:
    """Give as its doubt whatever keeps even a certain match from being attached unasked."""
    certain = [dropped for dropped in all_dropped if not dropped.doubt]
    ids = [pk for dropped in certain for pk in dropped.suggestions[:1]]
    same = FullTextFile.with_removed.filter(project=project, digest__in=[each.digest for each in certain])
    attached_before = set(same.values_list("digest", flat=True))
    wanted = set(project.full_texts.filter(sought(), pk__in=ids).values_list("pk", flat=True))
    supplied = with_article(project, ids)
    for dropped in certain:
        if dropped.was_undone or dropped.digest in attached_before:
            dropped.doubt = "It has been attached before."
        elif dropped.suggestions[0] not in wanted:
            dropped.doubt = NOT_SOUGHT
        elif dropped.suggestions[0] in supplied:
            dropped.doubt = "Its citation has another PDF already."
        else:
            supplied.add(dropped.suggestions[0])


def _attach(
    project: Project, user: User | None, dropped: DroppedFile, citation: Citation, supplement: bool
) -> None:
    contents = Contents(dropped.pages, problem=Problem.SCANNED if dropped.is_scanned else None)
    dropped.state = DroppedState.ATTACHED
    dropped.file = files.attach_stored(
        project, user, citation, _stored(dropped), dropped.name, supplement=supplement, contents=contents
    )


def _stored(dropped: DroppedFile) -> storage.Stored:
    return storage.Stored(dropped.digest, dropped.size)


def _reload(dropped: DroppedFile) -> None:
    try:
        dropped.refresh_from_db()
    except DroppedFile.DoesNotExist:
        raise Refused(f"“{dropped}” has been deleted.") from None
    if dropped.state == DroppedState.WAITING:
        raise Refused(f"“{dropped}” is still being matched. Try again in a moment.")
