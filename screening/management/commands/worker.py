import signal
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, connection

from screening.database.upgrades import is_current
from screening.management.base import WinnowCommand
from screening.models.jobs import Queue
from screening.workers.supervisor import supervise


class Command(WinnowCommand):
    help = "Run background jobs, one process a queue: Celery workers when REDIS_URL is set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue", action="append", choices=Queue.values, help="only this queue; may be repeated"
        )

    def handle(self, *, queue: list[str] | None, **options: Any) -> None:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with suppress(KeyboardInterrupt):
            if not _is_migrated():
                self.stderr.write("Waiting until the database answers, and `winnow serve` has migrated it.")
                while not _is_migrated():
                    time.sleep(2)
            supervise(queue or Queue.in_use())
            while True:
                time.sleep(60)


def _is_migrated() -> bool:
    try:
        return is_current()
    except DatabaseError:
        return False
    finally:
        connection.close()
