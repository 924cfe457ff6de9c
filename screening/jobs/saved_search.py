"""Run a project's saved PubMed query when it is due, and tell the leads what came of it."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mass_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from screening.actions import jobs
from screening.actions.imports import search_pubmed
from screening.actions.locking import locked
from screening.models.imports import Import, ImportState
from screening.models.projects import Project, Role
from screening.models.updates import COMMITTEE, SavedSearch
from screening.workers.leases import Lease

logger = logging.getLogger(__name__)

WAIT = timedelta(seconds=10)


def run(lease: Lease) -> None:
    with locked(lease.job.project) as project:
        lease.confirm()
        if not (search := SavedSearch.objects.filter(project=project).first()):
            return
        finished, now = None, timezone.now()
        if search.latest and search.latest.is_under_way:
            wait = WAIT
        elif not search.reported:
            finished, search.reported, wait = search.latest, True, search.next_run_at - now
            jobs.request(COMMITTEE, project.pk)
        elif search.next_run_at <= now:
            search.latest = search_pubmed(project, None, search.query, only_new=True)
            search.reported, search.next_run_at, wait = False, now + timedelta(days=search.every_days), WAIT
        else:
            wait = search.next_run_at - now
        search.save()
        lease.run_again_after(wait)
    if finished and (finished.added or finished.state == ImportState.FAILED):
        _tell_leads(project, finished)


def _tell_leads(project: Project, batch: Import) -> None:
    if not settings.MAIL_IS_SET_UP:
        return
    link = settings.PUBLIC_URL and settings.PUBLIC_URL + reverse("update", args=[project.pk])
    body = render_to_string("updates/news.txt", {"project": project, "batch": batch, "link": link})
    subject = " ".join(f"[Winnow] Your saved PubMed search for {project}".split())
    leads = project.members.active().filter(role=Role.LEAD, user__is_active=True)
    try:
        send_mass_mail(
            (subject, body, None, [email]) for email in leads.values_list("user__email", flat=True)
        )
    except OSError as error:
        # The project's pages say the same, so the schedule goes on.
        logger.warning("Could not tell the leads of project %s of their search: %s", project.pk, error)
