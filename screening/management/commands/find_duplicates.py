import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from screening.management.base import WinnowCommand
from screening.management.files import records_of
from screening.rules.duplicates import find_duplicates


class Command(WinnowCommand):
    help = "Print each group of duplicates in search exports as one line of JSON. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        records, ids = [], []
        for file in files:
            for record in records_of(file, self.stderr.write):
                records.append(record)
                place = f"{file.name}/{record.member}" if record.member else file.name
                ids.append(record.source_id or f"{place}:{record.line}")
        for group in find_duplicates(records):
            members = [ids[index] for index in group.indices]
            self.stdout.write(json.dumps({"ids": members, "certain": group.certain, "reason": group.reason}))
