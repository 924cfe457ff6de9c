"""The CPU seconds of each of a lead's pages and exports, late in a large review."""

import argparse
import os
import tempfile
import time
from statistics import median

import django

EXPORTS = ["export/?type=csv", "archive/"]


def measure(size: int, only: list[str]) -> None:
    from django.conf import settings
    from django.core.management import call_command
    from django.urls import reverse

    from benchmarks.late_review import late_review
    from screening.actions.deciding.decisions import decide
    from screening.models.projects import Membership
    from screening.rules.consensus import Status
    from screening.stages import ABSTRACTS
    from screening.templatetags.navigation import MENUS
    from tests.support import api, client_of

    settings.ALLOWED_HOSTS.append("testserver")
    call_command("migrate", verbosity=0)
    lead = Membership.objects.order_by("pk").first() or late_review(size)
    client, project = client_of(lead), lead.project

    reviewers = project.members.exclude(pk=lead.pk)[:2]
    unscreened = iter(project.citations.filter(status=Status.UNSCREENED)[:200])

    def seconds(url: str) -> float:
        citation = next(unscreened)  # screening goes on, so that no page is the same twice
        for reviewer in reviewers:
            decide(ABSTRACTS, reviewer, citation, "irrelevant")
        began = time.process_time()
        response = client.get(url)
        if response.status_code != 200:
            raise SystemExit(f"{url} answered {response.status_code}.")
        for _ in response:
            pass
        return time.process_time() - began

    urls = {name: reverse(name, args=[project.pk]) for _, pages in MENUS for name, _, _ in pages}
    included = project.full_texts.filter(status=Status.RELEVANT)[0].pk
    urls |= {name: reverse(name, args=[project.pk, included]) for name in ("citation", "full_text")}
    urls["report_records"] = reverse("report_records", args=[project.pk])
    urls |= {route: api(project, route) for route in EXPORTS}
    print(f"{project.citations.count():,} citations, {project.decisions.count():,} votes")
    print(f"{'':28}{'first':>8}{'again':>8}")
    for name in only or urls:
        first, *again = (seconds(urls[name]) for _ in range(2 if name in EXPORTS else 4))
        print(f"{name:28}{first:8.2f}{median(again):8.2f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="the names of some routes")
    parser.add_argument("--size", type=int, default=50_000, help="citations (default: %(default)s)")
    parser.add_argument("--folder", help="keeps the review for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "screening.config.settings",
            "WINNOW_DATA_DIR": options.folder or scratch,
            "DATABASE_URL": "",  # with SQLite, this process's time includes the database's
            "REDIS_URL": "",
        }
        django.setup()
        measure(options.size, options.only)
