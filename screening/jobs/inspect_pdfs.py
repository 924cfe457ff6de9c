"""Count the pages of each new PDF, or find why it cannot be read."""

import logging

from screening import storage
from screening.actions.full_text import files
from screening.actions.locking import locked
from screening.pdfs import Inspector
from screening.workers.leases import Lease
from screening.workers.turns import Turn

logger = logging.getLogger(__name__)


def run(lease: Lease) -> None:
    project = lease.job.project
    new = project.full_text_files.filter(pages=None, problem="").order_by("pk")
    turn = Turn(files.INSPECT, project)
    with Inspector() as inspector:
        for digest in dict.fromkeys(new.values_list("digest", flat=True)):
            try:
                with storage.local_copy(project.pk, digest) as path:
                    contents = inspector.inspect(path)
            except FileNotFoundError:
                logger.error("PDF %s of project %d is not in this worker's storage.", digest, project.pk)
                continue
            with locked(project):
                lease.confirm()
                files.record_contents(project, digest, contents)
            if turn.gives_way():
                return
