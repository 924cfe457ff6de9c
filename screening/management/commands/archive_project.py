from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from screening.management.base import WinnowCommand
from screening.models.projects import Project
from screening.queries.archives.writing import archive


class Command(WinnowCommand):
    help = "Write a whole project to one file, which restore_project reads on any install."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project", type=int, help="its number, as in the address of its pages")
        parser.add_argument("file", type=Path, help="a new file, such as review.winnow")

    def handle(self, *, project: int, file: Path, **options: Any) -> None:
        self.migrate()
        if not (found := Project.objects.filter(pk=project).first()):
            raise CommandError(f"There is no project {project}.")
        content = archive(found)
        file.touch(exist_ok=False)
        try:
            with file.open("wb") as written:
                written.writelines(content)
        except BaseException:
            file.unlink()  # half an archive could be taken for a whole one
            raise
        self.stdout.write(f"Wrote “{found}” to {file}.")
