import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from screening.actions.archives.restores import start_restore
from screening.actions.team.members import account_of
from screening.management.base import WinnowCommand
from screening.models.jobs import Queue
from screening.models.restores import RestoreState
from screening.workers.runner import run_due


class Command(WinnowCommand):
    help = "Restore a project archive as a new project, and print its number."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--lead", required=True, metavar="EMAIL", help="the account that will lead it")
        parser.add_argument(
            "--link-accounts",
            action="store_true",
            help="give people's work and roles to the accounts that have their addresses; trusted files only",
        )

    def handle(self, *, file: Path, lead: str, link_accounts: bool, **options: Any) -> None:
        self.migrate()
        if not (user := account_of(lead)):
            raise CommandError(f"No account has the address {lead}. Make it with create_account.")
        with file.open("rb") as archive:
            restore = start_restore(user, archive, link_accounts=link_accounts)
        while restore.state == RestoreState.RUNNING:
            if not run_due(Queue.IMPORTS):
                time.sleep(0.2)  # another worker has it
            restore.refresh_from_db()
        if restore.error:
            raise CommandError(restore.error)
        self.stdout.write(f"Restored “{restore.project}” as project {restore.pk}")
