"""Winnow as `serve` runs it, on SQLite with its own workers, driven through its API."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.hosting.server import Server, environment, running, unused_ports

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


class Winnow:
    def __init__(self, server: Server) -> None:
        self.server = server
        fields = {"name": "Benchmark", "reviewers_per_citation": 1}
        created = server.send("POST", "/api/v1/projects/", json=fields).json()
        self.project = f"/api/v1/projects/{created['id']}/"
        # An empty install numbers citations from 1, in the order of the file.
        self.ids = {0: 1, 1: 2}

    def import_files(self, files: list[Path]) -> None:
        for import_ in [self._upload(path) for path in files]:
            self.server.wait_for("the import", partial(self._is_imported, import_))
        self.next_row()

    def begin(self, relevant: int, irrelevant: int) -> None:
        self.decide(relevant, True)
        self.decide(irrelevant, False)

    def next_row(self) -> int:
        citation = self.server.send("POST", f"{self.project}next/").json()
        row = int(citation["source_id"])
        self.ids[row] = citation["id"]
        return row

    def decide(self, row: int, relevant: bool) -> None:
        vote = {"label": "relevant" if relevant else "irrelevant"}
        self.server.send("PUT", f"{self.project}citations/{self.ids[row]}/decision/", json=vote)

    def decisions_learned(self) -> int:
        ranking = self.server.send("GET", self.project).json()["ranking"]
        if ranking["error"]:
            raise RuntimeError(f"Winnow could not rank: {ranking['error']}")
        return ranking["decisions_used"] if ranking["basis"] == "model" else 0

    def citations_kept(self) -> int:
        return self.server.send("GET", self.project).json()["progress"]["citations"]

    def export(self, path: Path) -> None:
        response = self.server.send("GET", f"{self.project}export/?type=csv", stream=True)
        with path.open("wb") as file:
            file.writelines(response.iter_content(2**20))

    def _upload(self, path: Path) -> int:
        with path.open("rb") as file:
            return self.server.send("POST", f"{self.project}imports/", files={"file": file}).json()["id"]

    def _is_imported(self, import_: int) -> bool:
        report = self.server.send("GET", f"{self.project}imports/{import_}/").json()
        if report["state"] not in ("waiting", "running", "done"):
            raise RuntimeError(f"The import stopped as “{report['state']}”: {report['error']}")
        return report["state"] == "done"


@contextmanager
def serve(folder: Path) -> Iterator[Winnow]:
    [port] = unused_ports(1)
    settings = environment(WINNOW_DATA_DIR=str(folder / "winnow"))
    command = [*MANAGE, "serve", "--port", str(port), "--no-browser"]
    with running(command, settings, port, "/healthz", folder / "winnow.log") as server:
        account = [*MANAGE, "create_account", "lead@example.org", "--token"]
        token = subprocess.check_output(account, env=settings, text=True).split()[-1]
        server.http.headers["Authorization"] = f"Token {token}"
        yield Winnow(server)
