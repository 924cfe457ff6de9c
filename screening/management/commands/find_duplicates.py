import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from screening import formats
from screening.management.base import WinnowCommand
from screening.management.files import opened, remarks
from screening.rules.duplicates import find_duplicates


class Command(WinnowCommand):
    help = "Print each group of duplicates in search exports as one line of JSON. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        records, ids = [], []
        for file in files:
            for record in self.read(file):
                records.append(record)
                place = f"{file.name}/{record.member}" if record.member else file.name
                ids.append(record.source_id or f"{place}:{record.line}")
        for group in find_duplicates(records):
            members = [ids[index] for index in group.indices]
            self.stdout.write(json.dumps({"ids": members, "certain": group.certain, "reason": group.reason}))

    def read(self, file: Path) -> list[formats.Record]:
        with opened(file) as stream:
            try:
                reading = formats.read(stream, file.name)
            except formats.UnclearTableError as unclear:
                raise formats.FormatError(unclear.without_choice()) from unclear
            records = list(reading)
        for line in remarks(reading.problems, reading.warnings):
            self.stderr.write(f"{file.name}: {line}")
        return records
