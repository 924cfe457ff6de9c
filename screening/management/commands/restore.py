from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from screening.database.backups import restore
from screening.management.base import WinnowCommand


class Command(WinnowCommand):
    help = "Fill an empty install, on SQLite or PostgreSQL, from a file that `backup` wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if lacking := restore(file):
            cause = f"Restored {file}, but without these PDFs, which are missing from it or damaged:"
            raise CommandError("\n".join([cause, *lacking]))
        self.stdout.write(f"Restored {file}.")
