from typing import Any

from django.conf import settings
from django.core.management import CommandError

from screening.management.base import WinnowCommand
from screening.workers.process import sweep


class Command(WinnowCommand):
    help = "Run Celery beat, which wakes the workers for scheduled jobs and for any whose message was lost."

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("REDIS_URL is not set. Without Redis, workers find their jobs by themselves.")
        sweep()
