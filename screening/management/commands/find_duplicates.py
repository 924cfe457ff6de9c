import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from screening import formats
from screening.rules.duplicates import find_duplicates


class Command(BaseCommand):
    help = "Print each group of duplicates in search exports as one line of JSON. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        records, ids = [], []
        for file in files:
            for record in self.read(file):
                records.append(record)
                ids.append(record.source_id or f"{file.name}:{record.line}")
        groups = find_duplicates(records)
        try:
            for group in groups:
                members = [ids[index] for index in group.indices]
                self.stdout.write(
                    json.dumps({"ids": members, "certain": group.certain, "reason": group.reason})
                )
        except BrokenPipeError:
            return

    def read(self, file: Path) -> list[formats.Record]:
        try:
            with file.open("rb") as stream:
                reading = formats.read(stream, file.name)
                records = list(reading)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror or error}") from error
        except formats.FormatError as error:
            raise CommandError(f"{file.name}: {error}") from error
        for problem in reading.problems:
            self.stderr.write(f"{file.name}: skipped. {problem}")
        return records
