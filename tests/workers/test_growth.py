from unittest import mock

import pytest
from celery.signals import task_postrun

from screening.tasks import run_due_jobs
from screening.workers import process


@pytest.mark.parametrize(("growth", "exits"), [(2**40, []), (-(2**40), [mock.call(process.GREW)])])
def test_a_worker_that_has_grown_ends_once_its_jobs_are_done(db, monkeypatch, growth, exits):
    monkeypatch.setattr(process, "MAX_GROWTH_BYTES", growth)
    monkeypatch.setattr(process, "os", mock.Mock())
    monkeypatch.setattr(task_postrun, "receivers", list(task_postrun.receivers))
    process._end_once_grown()
    assert not process.os._exit.called
    run_due_jobs.apply(["imports"], throw=True)
    assert process.os._exit.call_args_list == exits
