"""A real install in child processes, on 127.0.0.1, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests

from tests.migrated import copy_migrated_database

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


def free_port():
    """Left in TIME_WAIT, in which a server can ask for it but the system gives it to no one else."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def wait_for(what, condition, seconds=120, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(pause)
    return result


class Install:
    # Linux weighs a low priority only within a session, so other tests cannot starve a server's workers.
    in_own_session = True

    def __init__(self, data_dir, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "screening.config.settings",
            "WINNOW_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
            **environment,
        }
        self.processes = []

    @classmethod
    def migrated(cls, data_dir, **environment):
        """One that is spared its first migration, for a test that is not about the first start."""
        data_dir.mkdir(exist_ok=True)
        copy_migrated_database(data_dir / "winnow.sqlite3")
        return cls(data_dir, **environment)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def run(self, *arguments):
        return subprocess.run(
            [*MANAGE, *map(str, arguments)], env=self.environment, capture_output=True, text=True
        )

    def start(self, *arguments):
        apart = {"start_new_session": True} if self.in_own_session else {"process_group": 0}
        self.processes.append(subprocess.Popen([*MANAGE, *arguments], env=self.environment, **apart))
        return self.processes[-1]

    def serve(self, *flags):
        process = self.start("serve", "--port", str(self.port), "--no-browser", *flags)
        wait_for("the server", lambda: process.poll() is not None or self.answers())
        assert process.poll() is None, "the server ended"
        return process

    def answers(self):
        with suppress(requests.ConnectionError):
            return Api(self.url).get(f"{self.url}/healthz").ok

    def kill(self):
        while self.processes:
            process = self.processes.pop()
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def account(self, name):
        made = self.run("create_account", f"{name}@example.org", "--token")
        assert made.returncode == 0, made.stderr
        return Api(self.url, made.stdout.split()[-1])


class Api(requests.Session):
    def __init__(self, url, token=""):
        super().__init__()
        self.root, self.trust_env = f"{url}/api/v1/", False
        self.headers["Authorization"] = f"Token {token}"

    def call(self, method, route, **options):
        response = self.request(method, self.root + route, timeout=120, **options)
        response.raise_for_status()
        return response.json() if "json" in response.headers.get("Content-Type", "") else response.content
