"""Keeps one child process running for each role."""

import logging
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence

from django.conf import settings

from screening.workers.process import GREW

logger = logging.getLogger(__name__)

RESTART_AFTER_SECONDS = 1
REPLACE_AFTER_SECONDS = 4  # a large import's first ranking is being made, and wants every core


def supervise(roles: Iterable[str], page_address: str = "", sockets: Sequence[socket.socket] = ()) -> None:
    """Start the children and return. They end when this process does: any job can be cut off safely."""
    descriptors = [each.fileno() for each in sockets]
    for role in roles:
        threading.Thread(target=_keep_running, args=[role, page_address, descriptors], daemon=True).start()


def run_apart(command: str) -> int:
    """Run one of Winnow's commands to its end, and return its exit code."""
    arguments = [sys.executable, "-m", "screening.cli", command]
    return subprocess.call(arguments, cwd=settings.PACKAGE_DIR.parent, env=_environment())


def _environment() -> dict[str, str]:
    return os.environ | {"WINNOW_DATA_DIR": str(settings.DATA_DIR), "CELERY_SKIP_CHECKS": "1"}


def _keep_running(role: str, page_address: str, descriptors: list[int]) -> None:
    # The child must find this copy of Winnow, from any working directory.
    command = [sys.executable, "-m", "screening.workers.process", role, str(os.getpid())]
    command += [page_address, *map(str, descriptors)] if page_address else []
    environment = _environment()
    # A fit that took every core would slow the pages, and its matrices are too small to gain from that.
    environment.setdefault("OPENBLAS_NUM_THREADS", "1")
    environment.setdefault("MALLOC_ARENA_MAX", "1")  # or glibc would keep what each thread has freed
    while True:
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            cwd=settings.PACKAGE_DIR.parent,
            env=environment,
            pass_fds=descriptors,
        ) as child:
            code = child.wait()
        if code != GREW:
            logger.warning("The %s process ended with code %d; starting it again", role, code)
        time.sleep(REPLACE_AFTER_SECONDS if code == GREW else RESTART_AFTER_SECONDS)
