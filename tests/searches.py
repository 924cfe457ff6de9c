"""Small made-up search exports."""

import csv
import io

from django.utils import timezone

from screening.actions.importing.imports import start_import
from screening.models.decisions import Decision
from screening.models.jobs import Job
from tests.support import import_text, run_jobs

TAI_CHI = {"title": "Tai chi and falls in frail older adults", "doi": "10.5555/tai.chi", "year": 2020}
STATINS = {"title": "Statins and bone density in ageing mice", "doi": "10.5555/statins", "year": 2019}
DANCE = {"title": "Dance classes for balance after a stroke", "doi": "10.5555/dance", "year": 2021}


def table(*rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def import_rows(lead, *rows, name="search.csv"):
    return import_text(lead, table(*rows), name)


def import_bytes(lead, data, name="search", **options):
    import_ = start_import(lead, io.BytesIO(data), name, **options)
    return after_jobs(import_)


def after_jobs(import_, **options):
    """Runs the jobs, without waiting out any back-off."""
    Job.objects.exclude(error="").update(not_before=timezone.now())
    run_jobs(**options)
    import_.refresh_from_db()
    return import_


def pool_of(project):
    return list(project.citations.in_pool().order_by("pk"))


def votes_on(citation):
    votes = Decision.objects.votes().filter(citation=citation)
    return dict(votes.values_list("member__user__name", "label"))
