"""Which reports are sought, and which of them can be assessed."""

from django.utils import timezone

from screening.actions import events
from screening.actions.deciding import changes
from screening.actions.full_text import articles, carried_states
from screening.actions.locking import locked
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.full_texts import FullTextState, FullTextStatus
from screening.models.projects import Membership, Project
from screening.queries.duplicates.clusters import clusters
from screening.rules.consensus import Status
from screening.stages import FULL_TEXTS, Stage


def after_decisions(stage: Stage, project: Project, citation_ids: list[int]) -> None:
    """A citation that has settled as relevant goes on to the second stage at once."""
    # By id alone, and judged afterwards, so that no planner's choice can read the whole project.
    rows = Citation.objects.filter(pk__in=citation_ids).values_list("pk", "status", "full_text")
    if new := [pk for pk, status, full_text in rows if status == Status.RELEVANT and not full_text]:
        FullTextStatus.objects.bulk_create(FullTextStatus(project=project, citation_id=pk) for pk in new)
        articles.refresh(project, new)
        changes.follow_up(FULL_TEXTS, project, new)  # a merge may have carried votes here already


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
