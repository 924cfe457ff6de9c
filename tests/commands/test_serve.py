import os
import uuid

import psutil
import psycopg2
import pytest

from screening.formats import write_csv
from screening.rules import demo_search
from tests.install import Install, wait_for
from tests.support import truth


@pytest.fixture
def services():
    """A database of the test's own, and Redis."""
    server, redis = os.environ.get("WINNOW_TEST_DATABASE_URL"), os.environ.get("WINNOW_TEST_REDIS_URL")
    if not (server and redis):
        pytest.skip("set WINNOW_TEST_DATABASE_URL and WINNOW_TEST_REDIS_URL")
    server, name = server.rpartition("/")[0], f"winnow_{uuid.uuid4().hex}"
    connection = psycopg2.connect(f"{server}/postgres")
    connection.autocommit = True
    connection.cursor().execute(f"CREATE DATABASE {name}")
    yield {"DATABASE_URL": f"{server}/{name}", "REDIS_URL": redis}
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
    connection.close()


def import_screen_and_rerank(lead):
    url = f"projects/{lead.call('POST', 'projects/', json={'name': 'Falls'})['id']}/"
    search = b"".join(write_csv(demo_search.COLUMNS, demo_search.demo_rows()))
    lead.call("POST", f"{url}imports/", files={"file": ("search.csv", search)})
    wait_for("the first ranking", lambda: lead.call("GET", url)["ranking"]["ranked_at"])
    for _ in range(5):
        citation = lead.call("POST", f"{url}next/")
        lead.call(
            "PUT", f"{url}citations/{citation['id']}/decision/", json={"label": truth(citation["title"])}
        )
    wait_for("a fresh ranking", lambda: lead.call("GET", url)["ranking"]["decisions_used"] == 5)


def test_workers_are_restarted_when_they_die_and_end_with_the_server(tmp_path):
    with Install(tmp_path) as install:
        server = psutil.Process(install.serve().pid)
        for worker in wait_for("the workers", server.children):
            worker.kill()
        import_screen_and_rerank(install.account("lead"))
        workers = server.children()
        server.kill()
        wait_for("the workers to end", lambda: not any(map(is_alive, workers)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.services
def test_celery_workers_do_the_work_through_redis(tmp_path, services):
    with Install(tmp_path, **services) as install:
        install.serve("--no-worker")
        install.start("worker")
        install.start("beat")
        import_screen_and_rerank(install.account("lead"))
