import time
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from screening import formats
from screening.actions.importing.imports import import_file
from screening.management.base import WinnowCommand
from screening.management.files import add_column_option, add_encoding_option, column_mapping, opened, remarks
from screening.models.imports import Import, ImportState
from screening.models.jobs import Queue
from screening.models.projects import Project
from screening.rules.work_proposals import proposals
from screening.workers.runner import run_due


class Command(WinnowCommand):
    help = "Import files into any project, and print the report. Winnow may be running or not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("project", type=int, help="its number, as in the address of its pages")
        add("files", nargs="+", type=Path, metavar="file")
        add("--source", default="", help="the database that was searched")
        add("--parts", action="store_true", help="the files are parts of one search")
        add_column_option(parser)
        add_encoding_option(parser)
        add(
            "--earlier-work",
            action="store_true",
            help="take the decisions, notes and tags that are recognised",
        )

    def handle(self, *, project: int, files: list[Path], **options: Any) -> None:
        self.migrate()
        if not (target := Project.objects.filter(pk=project).first()):
            raise CommandError(f"There is no project {project}.")
        mapping, encoding = column_mapping(options["column"]), options["encoding"]
        search = None
        for path in files:
            with opened(path) as file:
                # Read here first, so that an unclear table is an error and not a question left waiting.
                reading = formats.read(file, path.name, mapping=mapping, encoding=encoding)
                offered = proposals(formats.Survey(reading)) if options["earlier_work"] else []
                work = [asdict(proposal.column) for proposal in offered if proposal.column.kind]
                import_ = import_file(
                    target,
                    None,
                    file,
                    path.name,
                    source=options["source"],
                    search=search,
                    mapping=mapping,
                    work=work,
                    chosen_encoding=encoding,
                )
            self._finish(import_)
            search = import_.search if options["parts"] else None

    def _finish(self, import_: Import) -> None:
        while import_.reconciling or import_.state in (ImportState.WAITING, ImportState.RUNNING):
            if not run_due(Queue.IMPORTS):
                time.sleep(0.2)  # another worker has it
            import_.refresh_from_db()
        if import_.state == ImportState.FETCHING:
            self.stdout.write(f"{import_}: Winnow will fetch these PMIDs from PubMed while it runs.")
            return
        if import_.state != ImportState.DONE:
            raise CommandError(f"{import_}: {import_.error or 'The import was cancelled.'}")
        for line in remarks(import_.skipped, import_.warnings):
            self.stderr.write(f"{import_}: {line}")
        counts = {"added": import_.added, "merged": import_.merged, "skipped": len(import_.skipped)}
        counts |= {"possible duplicates": import_.suggested, **import_.earlier_work}
        self.stdout.write(
            f"{import_} ({import_.format}): {', '.join(f'{n:,} {k}' for k, n in counts.items())}"
        )
