import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from screening.management.base import WinnowCommand
from screening.management.files import records_of
from screening.pdfs import Inspector
from screening.pdfs.fit import Candidate
from screening.pdfs.matching import Match, Matcher


class Command(WinnowCommand):
    help = "Print the citation that each PDF belongs to as one line of JSON. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("citations", type=Path, metavar="CITATIONS")
        parser.add_argument("pdfs", nargs="+", metavar="PDF")

    def handle(self, *args: Any, citations: Path, pdfs: list[str], **options: Any) -> None:
        records = records_of(citations, self.stderr.write)
        matcher = Matcher(
            Candidate(index, *(getattr(record, name) for name in Candidate._fields[1:]))
            for index, record in enumerate(records)
        )
        with Inspector() as inspector:
            for pdf in pdfs:
                try:
                    match = matcher.match(inspector.inspect(pdf))
                except OSError as error:
                    match = Match(doubt=f"{error.strerror or error}.")
                best = records[match.keys[0]] if match.keys else None
                source_id = best and (best.source_id or f"{best.member or citations.name}:{best.line}")
                found = {"file": pdf, "source_id": source_id, "certain": match.is_certain}
                self.stdout.write(json.dumps(found | {"reason": match.doubt}))
