"""The daily e-mail of what waits for a person, in all their projects."""

from datetime import datetime, time, timedelta

from django.conf import settings
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from screening.actions import jobs, mail
from screening.models.accounts import User
from screening.models.discussions import Comment
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project
from screening.queries.team.to_do import ToDo, to_do
from screening.stages import STAGES

DIGEST = JobKind("digest", Queue.BACKGROUND)
SENT_AT = time(6)
# A review that stopped early leaves citations unscreened for ever, and must not be mailed about for ever.
DORMANT_AFTER = timedelta(days=30)


def schedule(project_id: int) -> None:
    """For the next morning. Jobs belong to projects, so each project's job writes to its members."""
    if settings.MAIL_IS_SET_UP:
        now = timezone.localtime()
        day = now.date() + timedelta(days=now.time() >= SENT_AT)
        morning = timezone.make_aware(datetime.combine(day, SENT_AT))
        jobs.request(DIGEST, project_id, delay=morning - timezone.now())


def schedule_all() -> None:
    """Mail may have been set up since the projects were made."""
    if settings.MAIL_IS_SET_UP:
        for project_id in set(Membership.objects.able().values_list("project", flat=True)):
            schedule(project_id)


def send(user: User) -> None:
    """At most once a day. One that the mail server refuses is not tried again, since it may have gone."""
    midnight = timezone.make_aware(datetime.combine(timezone.localdate(), time()))
    not_yet = Q(digest_sent_at=None) | Q(digest_sent_at__lt=midnight)
    due = User.objects.filter(not_yet, pk=user.pk, wants_digest=True)
    # The update succeeds for one worker alone.
    if due.exists() and (waiting := _waiting(user)) and due.update(digest_sent_at=timezone.now()):
        body = render_to_string("team/digest.txt", {"waiting": waiting, "site": settings.PUBLIC_URL})
        where = waiting[0][0] if len(waiting) == 1 else f"{len(waiting)} projects"
        mail.send(user.email, f"Work waits for you in {where}", body)


def _waiting(user: User) -> list[tuple[Project, list[ToDo]]]:
    members = user.memberships.able().filter(project__is_demo=False).select_related("project", "user")
    found = [
        (member.project, [each for each in to_do(member) if not each.is_with_others])
        for member in members.order_by("project")
        if not _is_dormant(member.project)
    ]
    return [(project, own) for project, own in found if own]


def _is_dormant(project: Project) -> bool:
    decisions = (stage.decisions.objects.filter(project=project) for stage in STAGES)
    acts = (project.events.all(), *decisions, Comment.objects.filter(member__project=project))
    return not any(rows.filter(created_at__gt=timezone.now() - DORMANT_AFTER).exists() for rows in acts)
