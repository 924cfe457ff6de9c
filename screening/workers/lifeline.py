"""Ends a worker when its supervisor ends, even by force."""

import os
import sys
from contextlib import suppress


def end_with(supervisor_id: int) -> None:
    """Blocks until then. Elsewhere than on Windows, the supervisor holds our standard input open."""
    if sys.platform == "win32":
        # There, importing numpy hangs while another thread reads a pipe (numpy issue 24290).
        import _winapi

        with suppress(OSError):  # it has ended already
            supervisor = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, supervisor_id)
            _winapi.WaitForSingleObject(supervisor, _winapi.INFINITE)
    else:
        os.read(0, 1)
    os._exit(0)
