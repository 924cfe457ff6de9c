import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from screening import formats
from screening.management.base import WinnowCommand
from screening.management.files import add_column_option, add_encoding_option, column_mapping, opened, remarks


class Command(WinnowCommand):
    help = "Print each citation in a search export as one line of JSON. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        add_column_option(parser)
        add_encoding_option(parser)

    def handle(self, *args: Any, file: Path, column: list[str], encoding: str, **options: Any) -> None:
        with opened(file) as stream:
            reading = formats.read(stream, file.name, mapping=column_mapping(column), encoding=encoding)
            for record in reading:
                values = {name: getattr(record, name) for name in (*formats.FIELDS, *formats.DETAILS)}
                self.stdout.write(json.dumps(values))
        for line in remarks(reading.problems, reading.warnings):
            self.stderr.write(line)
