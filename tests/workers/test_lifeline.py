import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from screening.workers import lifeline


@pytest.mark.parametrize("has_ended", [False, True])
def test_on_windows_a_worker_waits_on_its_supervisor_and_reads_no_pipe(monkeypatch, has_ended):
    windows, system = mock.Mock(), mock.Mock()
    windows.OpenProcess.side_effect = OSError if has_ended else None
    monkeypatch.setitem(sys.modules, "_winapi", windows)
    monkeypatch.setattr(lifeline, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(lifeline, "os", system)
    lifeline.end_with(77)
    windows.OpenProcess.assert_called_once_with(windows.SYNCHRONIZE, False, 77)
    assert windows.WaitForSingleObject.called != has_ended
    assert system.mock_calls == [mock.call._exit(0)]
