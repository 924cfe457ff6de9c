"""How a long job shares its queue."""

import time

from screening.actions import jobs
from screening.models.jobs import Job, JobKind
from screening.models.projects import Project

SECONDS = 5


class Turn:
    """Lets a long job, which can carry on from where it stopped, share its queue."""

    def __init__(
        self, kind: JobKind, project: Project, seconds: float | None = None, target: int = 0
    ) -> None:
        self.kind, self.project, self.target = kind, project, target
        self.ends = time.monotonic() + (SECONDS if seconds is None else seconds)

    def gives_way(self) -> bool:
        """True once its time is up and another job waits. It is then asked for again, and must return."""
        if time.monotonic() < self.ends or not Job.objects.due().filter(queue=self.kind.queue).exists():
            return False
        jobs.request(self.kind, self.project.pk, self.target)
        return True
