from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from screening.database.backups import back_up
from screening.management.base import WinnowCommand


class Command(WinnowCommand):
    help = "Write the whole install, as it is at one moment, to a new file. People can go on screening."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if lacking := back_up(file):
            cause = f"Backed up to {file}, but without these PDFs, which are missing from storage or damaged:"
            raise CommandError("\n".join([cause, *lacking]))
        self.stdout.write(f"Backed up to {file}.")
