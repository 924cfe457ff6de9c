"""This install's PubMed client, and asking for the abstracts that a project lacks."""

from functools import partial

from django.conf import settings

from screening import access
from screening.actions import jobs, pacing
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.imports import AbstractSearch
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership
from screening.pubmed import PubMed
from screening.queries.importing.imports import without_abstract

FILL_ABSTRACTS = JobKind("fill_abstracts", Queue.BACKGROUND)
MAX_ATTEMPTS = 8  # in a row with no progress, which with the waits between them take half an hour


def client() -> PubMed:
    pace = partial(pacing.reserve, "pubmed")
    return PubMed(settings.PUBMED_URL, settings.PUBMED_API_KEY, email=settings.PUBMED_EMAIL, pace=pace)


def given_up(cause: str) -> str:
    return f"{cause} Winnow gave up after {MAX_ATTEMPTS} tries."


def fill_abstracts(lead: Membership) -> AbstractSearch:
    """Start the search, or retry at once one that is waiting for PubMed."""
    access.require_lead(lead)
    if not without_abstract(lead.project).exists():
        raise Refused("No citation both lacks an abstract and has a PMID or DOI to look it up by.")
    with locked(lead.project) as project:
        search = AbstractSearch.objects.filter(project=project, finished_at=None).first()
        search = search or AbstractSearch(project=project)
        search.asked_by, search.error = lead.user, ""
        search.save()
        jobs.request(FILL_ABSTRACTS, project.pk)
        jobs.retry_now(project.jobs.get(kind=FILL_ABSTRACTS.name))
    return search
