from unittest import mock

from django.core.management import call_command
from django.db import OperationalError

from screening.management.commands import worker


def test_workers_start_only_once_the_database_is_up_and_migrated(monkeypatch, capsys):
    is_current = mock.Mock(side_effect=[OperationalError, False, True])
    supervise = mock.Mock(side_effect=KeyboardInterrupt)
    for name, value in {"is_current": is_current, "supervise": supervise}.items():
        monkeypatch.setattr(worker, name, value)
    for name in ("time", "signal", "connection"):
        monkeypatch.setattr(worker, name, mock.Mock())
    call_command("worker")
    assert (is_current.call_count, supervise.call_count) == (3, 1)
    assert "Waiting until the database" in capsys.readouterr().err
