"""Which reports are sought, and which of them can be assessed."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from screening import prepared
from screening.actions import events, jobs
from screening.actions.deciding import changes
from screening.actions.full_text import articles, carried_states, drops
from screening.actions.locking import locked
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.full_texts import FullTextDecision, FullTextFile, FullTextState, FullTextStatus
from screening.models.pdf_drops import NOT_SOUGHT, DroppedFile, DroppedState
from screening.models.projects import Membership, Project
from screening.queries.duplicates.clusters import clusters, in_a_cluster
from screening.rules.consensus import Status
from screening.stages import FULL_TEXTS, Stage


def after_decisions(stage: Stage, project: Project, statuses: dict[int, str]) -> None:
    """A citation that has settled as relevant goes on to the second stage at once."""
    rows = _full_text_work([pk for pk, status in statuses.items() if status == Status.RELEVANT])
    # The status is read again, since a decision that was carried from a copy may have changed it.
    new = {pk: work for pk, status, full_text, work, _ in rows if status == Status.RELEVANT and not full_text}
    FullTextStatus.objects.bulk_create(FullTextStatus(project=project, citation_id=pk) for pk in new)
    if worked_on := [pk for pk, has_work in new.items() if has_work]:
        articles.refresh(project, worked_on)
        changes.follow_up(FULL_TEXTS, project, worked_on)
    if any(pdfs_came_early for *_, pdfs_came_early in rows):
        jobs.request(drops.MATCH, project.pk)


@prepared.select
def _full_text_work(citation_ids: list[int]) -> QuerySet[Citation, tuple]:
    """A PDF, an import or a merge may have brought some before the citation settled."""
    has_work = in_a_cluster()
    for model in (FullTextFile, FullTextDecision):
        has_work |= Q(Exists(model.objects.filter(citation=OuterRef("pk"))))
    early = DroppedFile.objects.filter(
        project=OuterRef("project"), state=DroppedState.DOUBTFUL, doubt=NOT_SOUGHT
    )
    found = Citation.objects.filter(pk__in=citation_ids).annotate(has_work=has_work, early=Exists(early))
    return found.values_list("pk", "status", "full_text", "has_work", "early")


def set_state(member: Membership, citation: Citation, state: str) -> None:
    """Its votes are kept, and count again when it is to be assessed. Safe to repeat."""
    with locked(member.project) as project:
        mark(project, member.user, citation, state)


def mark(project: Project, user: User | None, citation: Citation, state: str) -> None:
    """Needs the project's lock."""
    other = project.full_texts.filter(pk=citation.pk).exclude(state=state)
    if other.update(state=state, own_state="", marked_at=timezone.now()):
        wording = FullTextState(state).label.lower()
        events.record(project, user, "full text marked", citation=citation, state=wording)
        carried_states.after_merge(project, clusters([citation.pk]))
