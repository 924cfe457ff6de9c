"""The language model as second reviewer. It can only agree with a person, or leave the vote to another."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from screening import access
from screening.actions import events, jobs
from screening.actions.assistant import control
from screening.actions.deciding import changes
from screening.actions.locking import locked
from screening.models.assignments import QUEUED, Assignment
from screening.models.assistant import ASSIST, Answer, Assistant, Confirmation
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.projects import Membership, Project
from screening.queries.assistant import setups
from screening.rules.consensus import SIGNS, Status
from screening.stages import ABSTRACTS, Stage


def after_decisions(stage: Stage, project: Project, statuses: dict[int, str]) -> None:
    if not settings.LLM_URL or project.reviewers_per_citation != 2:
        return
    waiting = [pk for pk, status in statuses.items() if status == Status.AWAITING_VOTE]
    if waiting and (voting := Assistant.objects.filter(project=project, votes=True, paused=False).first()):
        confirm(project, waiting)
        if not voting.failures:  # or the job is waiting for the server
            jobs.request(ASSIST, project.pk)


def confirm(project: Project, citation_ids: Iterable[int]) -> None:
    """Cast the model's vote on those of a few hundred citations where it may. Needs the project's lock."""
    assistant = setups.assistant_of(project)
    if not (assistant and assistant.votes and not assistant.paused and project.reviewers_per_citation == 2):
        return
    if not (trial := setups.passed_trial(assistant, project)):
        return
    agreed = agreeing(project, assistant).filter(citation__in=list(citation_ids))
    votes = [
        Confirmation(
            citation_id=citation,
            member_id=member,
            label=label,
            answer_id=answer,
            trial=trial,
            threshold=assistant.threshold,
        )
        for answer, citation, label, member in agreed.values_list("pk", "citation", "label", "voter")
    ]
    if ids := [vote.citation_id for vote in votes]:
        Confirmation.objects.filter(citation__in=ids, withdrawn_at=None).update(withdrawn_at=timezone.now())
        Confirmation.objects.bulk_create(votes)
        changes.follow_up(ABSTRACTS, project, ids)


def agreeing(project: Project, assistant: Assistant) -> QuerySet:
    """The answers that match a citation's only vote, each with its `voter`."""
    history = Decision.objects.filter(citation=OuterRef("citation"), kind=DecisionKind.VOTE)
    read = history.filter(current=True, in_bulk=False, label=OuterRef("label")).exclude(
        origin=Origin.IMPORTED
    )
    # Whoever has voted can see the answer, and might change their vote to match it.
    differing = history.exclude(label="").exclude(label=OuterRef("label"))
    promised = Assignment.objects.filter(citation=OuterRef("citation"), kind__in=QUEUED)
    waiting = project.citations.in_pool().filter(status=Status.AWAITING_VOTE)
    answers = Answer.objects.on_present_text().filter(
        ~Exists(differing), ~Exists(promised), setup=assistant.setup_id, label__in=SIGNS, citation__in=waiting
    )
    return answers.annotate(voter=Subquery(read.values("member")[:1])).filter(voter__isnull=False)


def withdraw_votes(lead: Membership) -> int:
    """End the model's voting, and give each citation that it settled to a second person."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if Assistant.objects.filter(project=project, on=True).exists():
            control.configure(lead, votes=False)
        now, votes = timezone.now(), Confirmation.objects.filter(trial__setup__project=project)
        if count := votes.filter(withdrawn_at=None).update(withdrawn_at=now):
            events.record(project, lead.user, "language model's votes withdrawn", votes=count)
            withdrawn = votes.filter(withdrawn_at=now).values_list("citation", flat=True)
            changes.follow_up_soon(ABSTRACTS, project, withdrawn)
        return count
