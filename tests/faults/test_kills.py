"""SIGKILL at the worst moments, on the embedded install."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.install import Install, wait_for
from tests.review import Review

pytestmark = pytest.mark.faults

TRAINING = "SELECT count(lease) FROM screening_job WHERE kind = 'rank'"
TRAINED = "SELECT done >= wanted FROM screening_job WHERE kind = 'rank'"


def worker_of(server, queue):
    children = psutil.Process(server.pid).children
    return wait_for(f"the {queue} worker", lambda: [c for c in children() if queue in c.cmdline()])[0]


def ask(folder, query):
    with closing(sqlite3.connect(folder / "winnow.sqlite3")) as database:
        return database.execute(query).fetchone()[0]


def freeze_between_writes(worker, folder):
    """Stopped in the middle of one, it would keep everyone else from writing."""
    worker.resume()
    with closing(sqlite3.connect(folder / "winnow.sqlite3", timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        worker.suspend()
        wait_for("the worker to stop", lambda: worker.status() == psutil.STATUS_STOPPED, pause=0.002)


def freeze_when(worker, condition):
    """Let the worker run in short steps, and leave it stopped at the first at which the condition holds."""

    def caught():
        worker.suspend()
        return condition() or worker.resume()

    wait_for("the moment to kill", caught, pause=0.002)


@pytest.mark.parametrize("victim", ["worker", "web"])
def test_a_kill_in_mid_import_and_another_in_mid_training_lose_nothing(tmp_path, victim):
    def kill(worker):
        if victim == "worker":
            worker.kill()
            return server
        install.kill()
        return install.serve()

    def caught_training():
        """On a busy machine, a whole fit can pass in one step."""
        freeze_between_writes(trainer, tmp_path)
        review.screen(1)
        freeze_when(trainer, lambda: ask(tmp_path, TRAINING) or ask(tmp_path, TRAINED))
        return ask(tmp_path, TRAINING)

    with Install.migrated(tmp_path) as install:
        server = install.serve()
        review = Review(install.account("lead")).imported(30)
        review.screen(4)

        importer = worker_of(server, "imports")
        freeze_between_writes(importer, tmp_path)
        review.upload(4000)
        freeze_when(importer, lambda: ask(tmp_path, "SELECT count(*) FROM screening_citation") > 30)
        assert review.call("GET")["progress"]["citations"] == 30
        server = kill(importer)
        review.screen(2)
        review.assert_whole()

        trainer = worker_of(server, "ranking")
        wait_for("a fit under way", caught_training)
        kill(trainer)
        review.assert_whole()
