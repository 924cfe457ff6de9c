"""Have the language model read what it is wanted for, one request at a time."""

from datetime import timedelta

from screening.actions import jobs
from screening.actions.assistant import voting
from screening.actions.batches import paced
from screening.actions.locking import locked
from screening.actions.ranking.retraining import request_rechecks
from screening.jobs.assistant import abstracts, passages, trial
from screening.jobs.assistant.asking import Asker, Interrupted
from screening.models.assistant import ASSIST, Assistant
from screening.models.jobs import Job
from screening.queries.assistant import unread
from screening.workers.leases import Lease
from screening.workers.turns import Turn

LOOK_AGAIN_AFTER = timedelta(minutes=1)  # for new citations and PDFs
RANK_AFTER = timedelta(seconds=30)


def run(lease: Lease) -> None:
    try:
        asker = Asker(lease, Turn(ASSIST, lease.job.project))
        while _work(asker):
            lease.made_progress()
    except Interrupted as interruption:
        if interruption.wait:
            lease.run_again_after(interruption.wait)
    else:
        if asker.assistant.reads_all or asker.assistant.points_to_passages or asker.assistant.votes:
            lease.run_again_after(LOOK_AGAIN_AFTER)


def _work(asker: Asker) -> bool:
    """Do a little of each kind of work. False if there was none."""
    project, assistant = asker.project, asker.reloaded()
    trial.conclude(project, assistant.setup)
    if assistant.votes:
        for chunk in paced(list(voting.agreeing(project, assistant).values_list("citation", flat=True))):
            with locked(project):
                voting.confirm(project, chunk)
    citations = unread.next_citations(project, assistant)
    for citation in citations:
        abstracts.read(asker, citation)
        jobs.request(jobs.RANK, project.pk, delay=RANK_AFTER)
        request_rechecks(project)
    if assistant.points_to_passages and (article := unread.unsearched(project, assistant.setup).first()):
        passages.search(asker, article)
        return True
    return bool(citations)


def give_up(job: Job) -> None:
    problem = "Winnow failed while it was working with the model. An admin can find the cause in its log."
    Assistant.objects.filter(project=job.project_id).update(paused=True, problem=problem)
