import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from screening import formats
from screening.management.base import WinnowCommand
from screening.management.files import opened


class Command(WinnowCommand):
    help = "Print each citation in a search export as one line of JSON. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="FIELD=COLUMN",
            help=f"a table's column for one of: {', '.join(formats.FIELDS)}",
        )

    def handle(self, *args: Any, file: Path, column: list[str], **options: Any) -> None:
        if any("=" not in choice for choice in column):
            raise CommandError("Write --column as FIELD=COLUMN, such as title=Name.")
        mapping = dict(choice.split("=", 1) for choice in column)
        with opened(file) as stream:
            reading = formats.read(stream, file.name, mapping=mapping)
            for record in reading:
                self.stdout.write(json.dumps({name: getattr(record, name) for name in formats.FIELDS}))
        for problem in reading.problems:
            self.stderr.write(f"Skipped. {problem}")
        for warning in reading.warnings:
            self.stderr.write(warning)
