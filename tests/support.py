"""Made-up people and citations, and ways to act as them."""

import io
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from screening.actions import pool
from screening.actions.importing.imports import start_import
from screening.actions.importing.searches import open_round
from screening.actions.locking import locked
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.imports import Import, ImportState
from screening.models.jobs import Job, Queue
from screening.queries.team.to_do import to_do
from screening.rules import demo_search
from screening.workers.runner import run_due

PASSWORD = "a long passphrase"


def make_user(name, **fields):
    user = User(email=f"{name}@example.org", name=name.capitalize(), **fields)
    user.set_password(PASSWORD)
    user.save()
    return user


def add_citations(project, count, rows=None, **fields):
    """The first of the demo's citations, put straight into the pool."""
    search = project.searches.create(round=open_round(project))
    import_ = Import.objects.create(
        project=project, search=search, file_name="search.csv", state=ImportState.DONE, added=count
    )
    made = Citation.objects.bulk_create(
        Citation(
            project=project,
            batch=import_,
            **{"source_id": row[0], "title": row[1], "abstract": row[2]} | fields,
        )
        for row in islice(rows or demo_search.demo_rows(), count)
    )
    with locked(project):
        pool.changed(project)
    return made


def truth(title):
    """The right label for one of the demo's citations."""
    parts = (demo_search.TREATMENTS, demo_search.PEOPLE, demo_search.OUTCOMES)
    return "relevant" if all(any(phrase in title for phrase in fits) for fits, _ in parts) else "irrelevant"


def import_text(lead, text, name="search.txt"):
    import_ = start_import(lead, io.BytesIO(text.encode()), name)
    run_jobs()
    import_.refresh_from_db()
    lead.project.refresh_from_db()
    return import_


def run_jobs(*, may_fail=False):
    """Do what the workers would, until nothing is due."""
    while sum(run_due(queue) for queue in Queue.values):
        pass
    assert may_fail or not list(Job.objects.exclude(error="").values_list("kind", "error"))


def status_of(citation):
    return Citation.objects.get(pk=citation.pk).status


def client_of(who):
    """A signed-in client for pages and the API, given a user or a membership."""
    client = APIClient()
    client.force_login(getattr(who, "user", who))
    return client


def api(project, route=""):
    return f"/api/v1/projects/{project.pk}/{route}"


def at_once(work, arguments):
    """Run work(argument) for each argument, each in its own thread and connection."""

    def run(argument):
        try:
            return work(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(run, arguments))


def navigation_queries(member):
    """How many of a page's queries count what waits. tests/queries/team/test_to_do.py bounds them."""
    with CaptureQueriesContext(connection) as made:
        to_do(member)
    return len(made)
