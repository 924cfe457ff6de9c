import sys
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from screening.actions import jobs
from screening.actions.team.projects import create_project
from screening.models.jobs import Job, JobKind, Queue
from screening.workers.leases import LeaseLost, claim
from screening.workers.runner import MAX_ATTEMPTS, run_due
from tests.install import free_port

CHORE = JobKind("chore", Queue.BACKGROUND)


@pytest.fixture
def chore(monkeypatch):
    """A kind of job whose work the test supplies."""
    handler = SimpleNamespace(runs=[])
    handler.run = lambda lease: handler.runs.append(lease.job.project_id)
    monkeypatch.setitem(sys.modules, "screening.jobs.chore", handler)
    return handler


def crash(lease):
    raise ArithmeticError("no convergence")


def test_a_burst_of_requests_is_one_run(project, chore):
    for _ in range(20):
        jobs.request(CHORE, project.pk)
    assert run_due(CHORE.queue) == 1
    assert run_due(CHORE.queue) == 0


def test_a_request_during_a_run_is_kept_and_a_busy_project_starves_no_other(project, outsider, chore):
    quiet = create_project(outsider, name="Quiet").project

    def run(lease):
        chore.runs.append(lease.job.project_id)
        if len(chore.runs) < 4 and lease.job.project == project:
            jobs.request(CHORE, project.pk)

    chore.run = run
    jobs.request(CHORE, project.pk)
    jobs.request(CHORE, quiet.pk)
    run_due(CHORE.queue)
    assert chore.runs == [project.pk, quiet.pk, project.pk, project.pk]


def test_a_delayed_job_waits_and_later_requests_do_not_put_it_off(project, chore):
    jobs.request(CHORE, project.pk, delay=timedelta(minutes=1))
    start = Job.objects.get().not_before
    jobs.request(CHORE, project.pk, delay=timedelta(minutes=1))
    assert (run_due(CHORE.queue), Job.objects.get().not_before) == (0, start)


def test_a_dead_workers_job_is_taken_over_and_it_can_write_no_more(project):
    jobs.request(CHORE, project.pk)
    dead = claim(CHORE.queue)
    assert claim(CHORE.queue) is None
    Job.objects.update(leased_until=timezone.now())
    claim(CHORE.queue).confirm()
    with pytest.raises(LeaseLost):
        dead.confirm()


def test_a_crashing_job_backs_off_however_often_it_is_requested(project, chore):
    chore.run = crash
    jobs.request(CHORE, project.pk)
    assert run_due(CHORE.queue) == 1
    jobs.request(CHORE, project.pk)
    assert run_due(CHORE.queue) == 0
    assert Job.objects.get().error == "ArithmeticError: no convergence"
    jobs.retry_now(Job.objects.get())
    assert run_due(CHORE.queue) == 1


def test_a_job_that_can_be_given_up_is_after_its_last_attempt(project, chore):
    chore.run, chore.give_up = crash, lambda job: chore.runs.append(job.error)
    jobs.request(CHORE, project.pk)
    for _ in range(MAX_ATTEMPTS + 2):
        Job.objects.update(not_before=timezone.now())
        run_due(CHORE.queue)
    assert chore.runs == ["ArithmeticError: no convergence"]
    assert not Job.objects.pending().exists()


def test_work_is_kept_when_redis_is_down(
    project, settings, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    monkeypatch.setenv("CELERY_BROKER_URL", settings.REDIS_URL)
    with django_capture_on_commit_callbacks(execute=True):
        jobs.request(CHORE, project.pk)
    assert "the next sweep will" in caplog.text
    assert Job.objects.due().count() == 1


def test_a_running_job_can_schedule_its_next_run(project, chore):
    chore.run = lambda lease: lease.run_again_after(timedelta(days=1))
    jobs.request(CHORE, project.pk)
    assert run_due(CHORE.queue) == 1
    assert Job.objects.pending().get().not_before > timezone.now() + timedelta(hours=23)
    jobs.request(CHORE, project.pk)
    assert run_due(CHORE.queue) == 1


@pytest.fixture
def rests(monkeypatch):
    """A clock that moves only when it is slept on, and the sleeps."""
    slept = []
    clock = SimpleNamespace(monotonic=lambda: sum(slept), sleep=slept.append)
    monkeypatch.setattr("screening.workers.runner.time", clock)
    monkeypatch.setattr("screening.workers.runner.LOOK_EVERY_SECONDS", 0.125)  # adds up without rounding
    return slept


@pytest.mark.parametrize(("another_waits", "rest"), [(False, 0.5), (True, 0)])
def test_a_ranking_rests_before_it_repeats_unless_another_waits(lead, chore, rests, another_waits, rest):
    kind, other = JobKind("chore", Queue.RANKING), create_project(lead.user, name="Other").project

    def run(lease):
        chore.runs.append(lease.job.project_id)
        if len(chore.runs) == 1:
            rests.append(0.25)  # its work
            for project in [lead.project, *[other] * another_waits]:
                jobs.request(kind, project.pk)

    chore.run = run
    Job.objects.all().delete()
    jobs.request(kind, lead.project_id)
    assert run_due(Queue.RANKING) == 2 + another_waits
    assert sum(rests[1:]) == rest


def test_only_a_request_that_finds_no_work_waiting_wakes_a_worker(
    project, chore, django_capture_on_commit_callbacks
):
    for _ in range(2):
        with django_capture_on_commit_callbacks() as wakes:
            jobs.request(CHORE, project.pk)
            jobs.request(CHORE, project.pk)
        assert len(wakes) == 1
        run_due(Queue.BACKGROUND)
