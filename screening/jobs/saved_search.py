"""Run a project's saved PubMed query when it is due, and tell the leads what came of it."""

from datetime import timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from screening.actions import jobs, mail
from screening.actions.importing.imports import search_pubmed
from screening.actions.locking import locked
from screening.models.imports import Import, ImportState
from screening.models.projects import Project, Role
from screening.models.updates import COMMITTEE, SavedSearch
from screening.workers.leases import Lease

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


def _tell_leads(project: Project, import_: Import) -> None:
    link = settings.PUBLIC_URL and settings.PUBLIC_URL + reverse("update", args=[project.pk])
    body = render_to_string("updates/news.txt", {"project": project, "import": import_, "link": link})
    leads = project.members.active().filter(role=Role.LEAD, user__is_active=True)
    for address in leads.values_list("user__email", flat=True):
        mail.send(address, f"Your saved PubMed search for {project}", body)
