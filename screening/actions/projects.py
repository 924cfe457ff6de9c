"""Creating, changing and deleting projects."""

from typing import Any

from django.db import transaction

from screening import access
from screening.actions import events, jobs, status
from screening.actions.locking import locked
from screening.models.accounts import User
from screening.models.projects import Membership, Project, Role


@transaction.atomic
def create_project(user: User, **fields: Any) -> Membership:
    project = Project.objects.create(**fields)
    events.record(project, user, "project created", name=project.name)
    return Membership.objects.create(project=project, user=user, role=Role.LEAD, expertise=user.reviews_done)


def change_settings(lead: Membership, **fields: Any) -> None:
    access.require_lead(lead)
    with locked(lead.project) as project:
        changes = {name: value for name, value in fields.items() if getattr(project, name) != value}
        for name, value in changes.items():
            events.record(
                project, lead.user, "setting changed", setting=name, old=getattr(project, name), new=value
            )
            setattr(project, name, value)
        project.save(update_fields=changes)
        if "reviewers_per_citation" in changes:
            status.refresh_soon(project, project.citations.started().values_list("pk", flat=True))
        if "description" in changes:
            jobs.request(jobs.RANK, project.pk)
