"""One supervised process: a worker for a queue, beat, the page process or a further web process.

Its arguments are its role and its supervisor's process id. The last two also get the page process's address,
and a web process then the file descriptors of the sockets to listen on.
"""

import logging
import os
import signal
import socket
import sys
import threading
import time
from importlib import import_module

import django
import psutil
from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection

from screening.config import databases
from screening.workers.lifeline import end_with

logger = logging.getLogger(__name__)

BEAT, PAGES, WEB = "beat", "pages", "web"
POLL_SECONDS = 0.1
MAX_GROWTH_BYTES = 96 * 2**20
GREW = 75  # an exit code
SWEEP_SECONDS = 5
# Decisions come first. What takes a project's lock must not be too slow to give it back. At 10, long work
# still gets a tenth of a busy core.
NICENESS = {PAGES: 8, "ranking": 5, "imports": 5, "background": 10, "assistant": 10}
# So that the first import and the first decisions do not wait for libraries to load.
PRELOADED = {"ranking": ["rank"], "imports": ["imports", "features"]}


def main(role: str, supervisor_id: int, *arguments: str) -> None:
    threading.Thread(target=end_with, args=[supervisor_id], daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the supervisor's to handle
    if role in NICENESS:
        _give_way(NICENESS[role])
    if role in (PAGES, WEB):
        _answer_requests(role, *arguments)
        return
    databases.in_worker = True
    django.setup()
    if role == BEAT:
        sweep()
        return
    for kind in PRELOADED.get(role, []):
        import_module(f"screening.jobs.{kind}")
    if role == "imports":
        _end_once_grown()
    if role == "background":
        from screening.actions.team import digests

        digests.schedule_all()
    if settings.REDIS_URL:
        _consume(role)
    else:
        _poll(role)


def _give_way(niceness: int) -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


def _end_once_grown() -> None:
    """Python cannot give back what a large import took, so the worker ends when idle, and is replaced."""
    from celery.signals import task_postrun

    limit = psutil.Process().memory_info().rss + MAX_GROWTH_BYTES

    def check(**_: object) -> None:
        if psutil.Process().memory_info().rss > limit:
            os._exit(GREW)

    task_postrun.connect(check, weak=False)


def _answer_requests(role: str, page_address: str, *descriptors: str) -> None:
    from screening.web import page_process, server

    if role == PAGES:
        page_process.serve(server.loaded_application(), page_address)
    else:
        server.web_server([socket.socket(fileno=int(each)) for each in descriptors], page_address).run()


def sweep() -> None:
    """Run Celery beat, which wakes every queue now and then, to find what a lost message left."""
    from screening.config.celery import RUN_DUE_JOBS, app
    from screening.models.jobs import Queue

    app.conf.beat_schedule = {
        queue: {
            "task": RUN_DUE_JOBS,
            "args": [queue],
            "schedule": SWEEP_SECONDS,
            "options": {"queue": queue, "expires": 60},
        }
        for queue in Queue.in_use()
    }
    app.Beat(scheduler_cls="celery.beat:Scheduler", loglevel="WARNING", quiet=True).run()


def _consume(queue: str) -> None:
    from screening.config.celery import app

    options = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", f"--queues={queue}", f"--hostname={queue}-{os.getpid()}@%h", *options])


def _poll(queue: str) -> None:
    from screening.models.jobs import Job
    from screening.tasks import run_due_jobs
    from screening.workers.leases import release_all

    if connection.vendor == "sqlite":
        release_all(queue)
    while True:
        try:
            if Job.objects.due().filter(queue=queue).exists():
                run_due_jobs.apply([queue], throw=True)
        except DatabaseError as error:
            logger.warning("The %s worker cannot use the database: %s", queue, error)
            close_old_connections()
            time.sleep(1)
        time.sleep(POLL_SECONDS)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), *sys.argv[3:])
