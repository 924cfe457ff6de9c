"""Creating, changing and deleting projects."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from learning.fitted import Fitted
from screening import access
from screening.actions import events, jobs
from screening.actions.deciding import changes
from screening.actions.locking import locked
from screening.actions.ranking import model_periods
from screening.actions.team import digests
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.assignments import RECHECKS
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project, Role
from screening.stages import STAGES

DELETE = JobKind("delete_project", Queue.BACKGROUND)


@transaction.atomic
def create_project(user: User, **fields: Any) -> Membership:
    project = Project.objects.create(**fields)
    events.record(project, user, "project created", name=project.name)
    model_periods.record(project, Fitted())  # so that the version is known for the very first decision
    digests.schedule(project.pk)
    return Membership.objects.create(project=project, user=user, role=Role.LEAD, expertise=user.reviews_done)


def change_settings(lead: Membership, **fields: Any) -> None:
    access.require_lead(lead)
    with locked(lead.project) as project:
        needed_before = {stage: stage.votes_needed(project) for stage in STAGES}
        changed = {name: value for name, value in fields.items() if getattr(project, name) != value}
        for name, value in changed.items():
            events.record(
                project, lead.user, "setting changed", setting=name, old=getattr(project, name), new=value
            )
            setattr(project, name, value)
        project.save(update_fields=changed)
        for stage in STAGES:
            if stage.votes_needed(project) != needed_before[stage]:
                changes.follow_up_soon(stage, project, changes.under_way(stage, project))
        if changed.keys() & {"description", "inclusion_criteria"}:
            jobs.request(jobs.RANK, project.pk)
        if changed.keys() & {"rechecks", "second_look"} or (
            project.second_look and "reviewers_per_citation" in changed
        ):
            jobs.request(RECHECKS, project.pk)


def delete_project(lead: Membership, name: str) -> None:
    """`name` must repeat the project's. It is gone for everyone at once, and erased in the background."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if name.split() != project.name.split():
            raise Refused("That is not this project's name, so nothing was deleted.")
        project.members.active().update(left_at=timezone.now())
        project.invitations.all().delete()
        project.jobs.all().delete()
        jobs.request(DELETE, project.pk)
