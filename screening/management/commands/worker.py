import signal
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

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
        supervise(queue or Queue.values)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(60)
