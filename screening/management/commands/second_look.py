import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import numpy as np

from learning.evidence import Evidence
from learning.second_look import likeliest_mistakes, reach
from learning.text.features import Features
from screening.management.base import WinnowCommand
from screening.management.simulation.review import read_review
from screening.rules.wording import counted


class Command(WinnowCommand):
    help = (
        "List the exclusions in a file of screened citations, the likeliest mistake first. Needs no database."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--label-column",
            required=True,
            metavar="NAME",
            help="the column that holds 1 for relevant and 0 for excluded",
        )
        parser.add_argument("--json", action="store_true", help="print only the ids, as JSON")

    def handle(self, *args: Any, file: Path, label_column: str, **options: Any) -> None:
        review = read_review(file, label_column)
        for warning in review.warnings:
            self.stderr.write(warning)
        told = Evidence(np.where(review.relevant, 1, -1).astype(np.int8))
        rows = likeliest_mistakes(Features(review.documents), told, np.flatnonzero(told.labels < 0)).tolist()
        if options["json"]:
            self.stdout.write(json.dumps({"order": [review.ids[row] for row in rows]}))
            return
        first = reach(np.zeros(len(rows), bool)).depth
        self.stderr.write(
            f"{counted(len(rows), 'exclusion')}, the likeliest mistake first. "
            f"Read at least the first {first:,} again, and go on while you find mistakes."
        )
        for row in rows:
            self.stdout.write(f"{review.ids[row]}\t{' '.join(review.documents[row].title.split())}")
