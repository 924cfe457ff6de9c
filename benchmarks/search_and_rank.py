"""The list, search and re-ranking on a large project: python -m benchmarks.search_and_rank [SIZE].

It works in a throw-away database, on PostgreSQL when WINNOW_TEST_DATABASE_URL is set. Each step is
timed alone in one process, which shows where the time goes.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

import django

from benchmarks.large_project import TERMS, rows

if TYPE_CHECKING:
    from screening.models.projects import Membership
    from screening.stages import ABSTRACTS

DECISIONS = 2000
LISTS = [
    "",
    "sort=title&page=500",
    "sort=probability",
    "abstract=missing&year_from=2000",
    "mine=none&source=search&sort=newest",
    "q=asthma",
    "q=the",
    'q="of the"&sort=title',
    'q="blood pressure" AND (random* OR trial) NOT rats&sort=probability',
    "q=NOT asthma",
]


def report(name: str, work: Callable[[], object], repeats: int = 5) -> None:
    wall, cpu = [], []
    for _ in range(repeats):
        started, used = time.perf_counter(), time.process_time()
        work()
        wall.append(time.perf_counter() - started)
        cpu.append(time.process_time() - used)
    print(f"{statistics.median(wall) * 1000:8.0f} {statistics.median(cpu) * 1000:8.0f}  {name}", flush=True)


def fill(size: int) -> tuple["Membership", dict[int, bool]]:
    """A project's lead, and whether each of its citations is relevant."""
    from screening.actions import bulk_sql, pool
    from screening.actions.team.projects import create_project
    from screening.models.accounts import User
    from screening.models.citations import Citation
    from screening.models.imports import ImportState
    from screening.rules.chunks import chunks

    lead = create_project(User.objects.create(email="lead@example.org"), name="Large")
    import_ = lead.project.imports.create(file_name="search", state=ImportState.DONE)
    texts = list(islice(rows(), size))
    for chunk in chunks(enumerate(texts)):
        shared = {"project_id": lead.project_id, "batch_id": import_.pk}
        bulk_sql.insert(Citation, [asdict(text) | shared | {"year": 1990 + n % 30} for n, (text, _) in chunk])
    bulk_sql.analyse(Citation)
    pool.changed(lead.project)
    ids = lead.project.citations.order_by("pk").values_list("pk", flat=True)
    return lead, {pk: row.relevant for pk, row in zip(ids, texts, strict=True)}


def measure(size: int) -> None:
    from django.test import Client

    from screening.actions.deciding import decisions
    from screening.actions.ranking import terms
    from screening.models.jobs import Queue
    from screening.workers.runner import run_due

    lead, relevant = fill(size)
    print(" wall ms   CPU ms  (medians; CPU leaves out a PostgreSQL server's)")
    report("features", partial(run_due, Queue.IMPORTS), 1)
    report("first ranking", partial(run_due, Queue.RANKING), 1)
    report("search index and other background work", partial(run_due, Queue.BACKGROUND), 1)
    sample = list(relevant)[:: max(1, size // DECISIONS)][:DECISIONS]
    for label, wanted in (("relevant", True), ("irrelevant", False)):
        decisions.decide_many(ABSTRACTS, lead, [pk for pk in sample if relevant[pk] == wanted], label)

    def label_a_term() -> None:
        terms.label_term(lead, *next(unlabelled))
        run_due(Queue.RANKING)

    def decide() -> None:
        decisions.decide(ABSTRACTS, lead, next(undecided), "irrelevant")
        run_due(Queue.RANKING)

    unlabelled, undecided = iter(TERMS.items()), iter(lead.project.citations.filter(status="unscreened")[:5])
    report("new term to fresh ranking", label_a_term, len(TERMS))
    report(f"decision to fresh ranking, after {len(sample)}", decide)
    client = Client(SERVER_NAME="localhost")
    client.force_login(lead.user)

    def get(route: str) -> None:
        if (status := client.get(f"/projects/{lead.project_id}/citations/{route}").status_code) != 200:
            raise SystemExit(f"{route} answered {status}")

    for route in [*(f"?{query}" for query in LISTS), f"{sample[0]}/"]:
        report(f"citations/{route}", partial(get, route))


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.test.utils import setup_databases, teardown_databases

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        measure(int(sys.argv[1]) if sys.argv[1:] else 50_000)
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
