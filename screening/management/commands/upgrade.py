from typing import Any

from screening.management.base import WinnowCommand


class Command(WinnowCommand):
    help = "Bring the database up to date, as `winnow serve` does when it starts."

    def handle(self, **options: Any) -> None:
        self.migrate()
