"""A server on 127.0.0.1 in a process group of its own, and the memory that the group takes."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import requests

HOST = "127.0.0.1"
PATIENCE_SECONDS = 3600
SAMPLE_SECONDS = 0.2
QUIET_SECONDS = 3
QUIET_CORES = 0.25
# Settings of the caller's own installs, which a benchmark must neither use nor touch.
OWN_SETTINGS = ("WINNOW_", "ASREVIEW_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


def unused_ports(count: int) -> list[int]:
    probes = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


def environment(**settings: str) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(OWN_SETTINGS)} | settings


class Server:
    def __init__(self, process: subprocess.Popen[bytes], port: int) -> None:
        self.process = process
        self.url = f"http://{HOST}:{port}"
        self.http = requests.Session()
        self.http.trust_env = False  # no proxy
        self.peak_pss = self.peak_rss = 0

    def send(self, method: str, path: str, **options: Any) -> requests.Response:
        response = self.http.request(method, self.url + path, timeout=PATIENCE_SECONDS, **options)
        if not response.ok:
            raise RuntimeError(f"{method} {path} answered {response.status_code}: {response.text[:500]}")
        return response

    def wait_for(self, what: str, condition: Callable[[], object]) -> None:
        began = time.monotonic()
        while not condition():
            waited = time.monotonic() - began
            if self.process.poll() is not None:
                raise RuntimeError(f"The server ended before {what}.")
            if waited > PATIENCE_SECONDS:
                raise TimeoutError(f"Waited {waited:.0f} s for {what}.")
            # Asking takes processor time from the work, so be content with 50 ms or 2% of the wait.
            time.sleep(max(0.05, waited / 50))

    def wait_until_quiet(self) -> None:
        """Let background work finish, so that its memory counts too."""

        def is_quiet() -> bool:
            before = self._processor_seconds()
            time.sleep(QUIET_SECONDS)
            return self._processor_seconds() - before < QUIET_CORES * QUIET_SECONDS

        self.wait_for("the end of background work", is_quiet)

    def answers(self, path: str) -> bool:
        with suppress(requests.ConnectionError):
            return self.http.get(self.url + path, timeout=PATIENCE_SECONDS).ok
        return False

    def sample_memory(self, ended: threading.Event) -> None:
        while not ended.wait(SAMPLE_SECONDS):
            sizes = self._ask_each(psutil.Process.memory_full_info)
            self.peak_pss = max(self.peak_pss, sum(size.pss for size in sizes))
            self.peak_rss = max(self.peak_rss, sum(size.rss for size in sizes))

    def _processor_seconds(self) -> float:
        return sum(
            times.user + times.system + times.children_user + times.children_system
            for times in self._ask_each(psutil.Process.cpu_times)
        )

    def _ask_each(self, question: Callable[[psutil.Process], Any]) -> list[Any]:
        answers = []
        with suppress(psutil.NoSuchProcess):
            first = psutil.Process(self.process.pid)
            for process in [first, *first.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess, psutil.AccessDenied):  # it has just ended
                    answers.append(question(process))
        return answers


@contextmanager
def running(
    command: Sequence[str], settings: Mapping[str, str], port: int, ready_path: str, log: Path
) -> Iterator[Server]:
    """End every process of the server afterwards, and show its last words if anything fails."""
    with log.open("wb") as output:
        # Beside the log, since ASReview leaves a cache in the folder that it starts in.
        process = subprocess.Popen(
            command, cwd=log.parent, env=settings, stdout=output, stderr=output, start_new_session=True
        )
    server, ended = Server(process, port), threading.Event()
    try:
        threading.Thread(target=server.sample_memory, args=[ended], daemon=True).start()
        server.wait_for("its first answer", lambda: server.answers(ready_path))
        yield server
    except Exception:
        print(log.read_text(errors="replace")[-3000:], file=sys.stderr)
        raise
    finally:
        ended.set()
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
