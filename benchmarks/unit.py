"""A whole unit on PostgreSQL and Redis: ten projects screening, while a lead imports and exports.

It starts both servers, the web processes, and workers that share no folder with those or with each other.
"""

import argparse
import csv
import io
import json
import random
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path

import numpy as np
import psutil

from benchmarks.large_project import LargeProject, Row, as_csv, rows
from screening.workers.process import WEB
from tests.faults.servers import own_postgres, own_redis
from tests.install import Api, Install, wait_for

PAUSE_SECONDS = 10
MAKE_ACCOUNTS = """
import json
from screening.actions.team.accounts import issue_token
from screening.models.accounts import User
users = [User.objects.create(email=f"reviewer{{number}}@example.org") for number in range({count})]
print(json.dumps({{user.email: issue_token(user, "Benchmark") for user in users}}))
"""


class Team:
    def __init__(self, install: Install, lead: Api, listed: list[Row], tokens: dict[str, str]) -> None:
        made = lead.call("POST", "projects/", json={"name": "One of ten", "reviewers_per_citation": 1})
        self.project = LargeProject(install, Api(install.url), made["id"], listed)
        self.project.api.headers.update(lead.headers)
        self.project.call("POST", "imports/", files={"file": ("search.csv", as_csv(listed))})
        for email in tokens:
            self.project.call("POST", "members/", json={"email": email, "role": "reviewer"})
        self.tokens = tokens
        self.votes: list[tuple[str, str, str]] = []  # each one's reviewer, source id and label
        self.times: list[float] = []  # at which they were acknowledged

    def screen(self, email: str, ends: float, rng: random.Random) -> list[float]:
        """Returns each wait for a decision and the next citation."""
        api, route = Api(self.project.install.url, self.tokens[email]), f"projects/{self.project.id}/"
        time.sleep(rng.uniform(0, PAUSE_SECONDS))
        citation, waits = api.call("POST", f"{route}next/"), []
        while time.monotonic() + (pause := rng.uniform(0.5, 1.5) * PAUSE_SECONDS) < ends:
            time.sleep(pause)
            label = "relevant" if self.project.rows[int(citation["source_id"])].relevant else "irrelevant"
            began = time.monotonic()
            api.call("PUT", f"{route}citations/{citation['id']}/decision/", json={"label": label})
            self.votes.append((email, citation["source_id"], label))
            self.times.append(time.monotonic())
            citation = api.call("POST", f"{route}next/")
            waits.append(time.monotonic() - began)
        return waits

    def age_of_ranking(self) -> float:
        """Seconds since the oldest decision that it has not learnt from."""
        asked = time.monotonic()
        unused = self.times[self.project.call("GET")["ranking"]["decisions_used"] or 0 :]
        return max(0, asked - unused[0]) if unused else 0

    def stored_votes(self) -> set[tuple[str, str, str]]:
        export = self.project.api.call("GET", f"projects/{self.project.id}/export/?type=csv")
        return {
            (email, row["source_id"], row[f"decision: {email}"])
            for row in csv.DictReader(io.StringIO(export.decode("utf-8-sig"), newline=""))
            for email in self.tokens
            if row[f"decision: {email}"]
        }


def import_until(done: threading.Event, install: Install, lead: Api, listed: list[Row]) -> list[float]:
    """Returns the seconds from each upload until it could be searched."""
    file, seconds = as_csv(listed).getvalue(), []
    while not done.is_set():
        route = f"projects/{lead.call('POST', 'projects/', json={'name': 'New'})['id']}/"
        began = time.monotonic()
        lead.call("POST", f"{route}imports/", files={"file": ("search.csv", file)})

        def is_found(route: str = route) -> bool:
            found = lead.get(f"{lead.root}{route}citations/", params={"q": "patients"})
            return found.ok and found.json()["count"] > 0

        wait_for("the search index", is_found, 600, pause=1)
        seconds.append(time.monotonic() - began)
    return seconds


def export_until(done: threading.Event, lead: Api, project_id: int) -> int:
    count = 0
    while not done.is_set():
        count += bool(lead.call("GET", f"projects/{project_id}/export/?type=csv"))
    return count


def cpu_seconds() -> Counter[str]:
    """By role, of this process, what it started, and the database, which leaves its parent."""
    own, found = psutil.Process(), Counter[str]()
    found["clients"] = sum(own.cpu_times()[:2])
    databases = (each for each in psutil.process_iter() if each.name() == "postgres")
    for process in (*own.children(recursive=True), *databases):
        with suppress(psutil.NoSuchProcess):
            words = process.cmdline()
            role = (
                words[3]
                if "screening.workers.process" in words
                else WEB
                if "serve" in words
                else process.name()
            )
            found[role] += sum(process.cpu_times()[:2])
    return found


def measure(install: Install, options: argparse.Namespace) -> None:
    lead, source = install.account("lead"), rows()
    made = install.run("shell", "--no-imports", "-c", MAKE_ACCOUNTS.format(count=options.reviewers))
    tokens = list(json.loads(made.stdout or made.stderr).items())
    teams = [
        Team(install, lead, list(islice(source, options.size)), dict(tokens[number :: options.projects]))
        for number in range(options.projects)
    ]
    for team in teams:
        wait_for(
            "a ranking", lambda team=team: team.project.call("GET")["ranking"]["ranked_at"], 900, pause=1
        )
    exporter = Api(install.url)
    exporter.headers.update(lead.headers)
    done, ages, extra = threading.Event(), [], list(islice(source, options.size))
    with ThreadPoolExecutor(options.reviewers + 2) as threads:
        ends, before = time.monotonic() + options.seconds, cpu_seconds()
        screening: list[Future[list[float]]] = [
            threads.submit(team.screen, email, ends, random.Random(email))
            for team in teams
            for email in team.tokens
        ]
        imports = threads.submit(import_until, done, install, lead, extra)
        exports = threads.submit(export_until, done, exporter, teams[0].project.id)
        try:
            while time.monotonic() < ends:
                for team in teams:
                    ages.append(team.age_of_ranking())
                    time.sleep(0.3)
            spent = cpu_seconds() - before
        finally:
            done.set()
    waits = [wait for each in screening for wait in each.result()]
    median, p95 = np.percentile(waits, [50, 95]) * 1000
    print(f"{len(waits):,} decisions, each with the next citation: median {median:.0f} ms, p95 {p95:.0f} ms")
    print(f"Votes lost or extra: {sum(len(team.stored_votes() ^ set(team.votes)) for team in teams)}")
    print(f"Age of a ranking: median {np.median(ages):.1f} s, at most {max(ages):.1f} s")
    print(f"{len(imports.result())} imports, each searchable within {max(imports.result()):.0f} s")
    print(f"{exports.result()} exports")
    print(
        "Cores used:",
        ", ".join(f"{role} {each / options.seconds:.2f}" for role, each in spent.most_common(8)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {
        "reviewers": 200,
        "projects": 10,
        "size": 5000,
        "seconds": 120,
        "processes": 2,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=default, help="default: %(default)s")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        services = {
            "DATABASE_URL": stack.enter_context(own_postgres()).url,
            "REDIS_URL": stack.enter_context(own_redis()).url,
        }
        web, one, two = (stack.enter_context(Install(folder / name, **services)) for name in "abc")
        web.in_own_session = one.in_own_session = two.in_own_session = False  # so that workers give way
        web.serve("--no-worker", "--processes", str(options.processes))
        web.start("beat")
        for worker in (
            one.start("worker", "--queue", "ranking"),
            two.start("worker", "--queue", "imports", "--queue", "background"),
        ):
            psutil.Process(worker.pid).nice(10)  # as docs/deployment.md advises where they share a machine
        measure(web, options)


if __name__ == "__main__":
    main()
