"""How a worker shares its queue, and the machine."""

import time
from collections.abc import Callable

from screening.actions import jobs
from screening.models.jobs import Job, JobKind, Queue
from screening.models.projects import Project

SECONDS = 5
REST_PER_STEP = 4  # times as long as the step took, at most, so that background work is never starved
_LOOK_EVERY_SECONDS = 0.05


def rest_while(condition: Callable[[], bool], most_seconds: float) -> None:
    ends = time.monotonic() + most_seconds
    while (left := ends - time.monotonic()) > 0 and condition():
        time.sleep(min(left, _LOOK_EVERY_SECONDS))


class Turn:
    """Lets a long job, which can carry on from where it stopped, share its queue."""

    def __init__(
        self, kind: JobKind, project: Project, seconds: float | None = None, target: int = 0
    ) -> None:
        self.kind, self.project, self.target = kind, project, target
        self.step_began = time.monotonic()
        self.ends = self.step_began + (SECONDS if seconds is None else seconds)

    def gives_way(self, *, rests: bool = True) -> bool:
        """True once its time is up and another job waits. It is then asked for again, and must return.

        Call it between steps. Background work rests here while a ranking is wanted: the two together would
        leave a small machine no core for requests. A step that mostly waits for the network needs no rest.
        """
        if rests and self.kind.queue == Queue.BACKGROUND:
            rest_while(_a_ranking_is_wanted, REST_PER_STEP * (time.monotonic() - self.step_began))
            self.step_began = time.monotonic()
        if time.monotonic() < self.ends or not Job.objects.due().filter(queue=self.kind.queue).exists():
            return False
        jobs.request(self.kind, self.project.pk, self.target)
        return True


def _a_ranking_is_wanted() -> bool:
    return Job.objects.pending().filter(queue=Queue.RANKING, error="").exists()
