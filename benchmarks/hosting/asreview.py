"""ASReview LAB with its default model and logins on, driven by the requests that its pages make."""

import secrets
import sqlite3
import subprocess
import venv
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.hosting.report import announce
from benchmarks.hosting.server import HOST, Server, environment, running, unused_ports

VERSION = "3.0.8"


class ASReview:
    """Its record ids are row numbers."""

    def __init__(self, server: Server, projects: Path) -> None:
        self.server, self.projects = server, projects
        self.project_id = ""
        self.learned = 0

    @property
    def project(self) -> str:
        return f"/api/projects/{self.project_id}/"

    def import_files(self, files: list[Path]) -> None:
        """The one request also groups duplicates."""
        [path] = files
        with path.open("rb") as file:
            form = {"mode": "oracle"}
            created = self.server.send("POST", "/api/projects/create", data=form, files={"file": file})
        self.project_id = created.json()["id"]

    def begin(self, relevant: int, irrelevant: int) -> None:
        """As prior knowledge, which is its quickest way to a model: it then writes no random order first."""
        self._label(relevant, True)
        self._label(irrelevant, False)
        self.server.send("PUT", f"{self.project}review", data={"status": "review", "trigger_model": "true"})

    def next_row(self) -> int:
        record = self.server.send("GET", f"{self.project}get_record").json()["result"]
        if record["state"]["training_set"] < self.learned:
            raise RuntimeError("ASReview served from an older ranking than its database shows.")
        return record["record_id"]

    def decide(self, row: int, relevant: bool) -> None:
        self._label(row, relevant, retrain_model=1)

    def decisions_learned(self) -> int:
        """Its API tells this only by handing out a record, so read the table that it serves from."""
        if (error := self.projects / self.project_id / "error.json").exists():
            raise RuntimeError(f"ASReview could not rank: {error.read_text()}")
        try:
            self.learned = self._read("SELECT MAX(training_set) FROM (SELECT * FROM last_ranking LIMIT 1)")
        except sqlite3.OperationalError as failure:
            if failure.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        return self.learned

    def citations_kept(self) -> int:
        return self._read("SELECT COUNT(DISTINCT group_id) FROM record")

    def _label(self, row: int, relevant: bool, **fields: int) -> None:
        form = {"record_id": row, "label": int(relevant), **fields}
        self.server.send("POST", f"{self.project}record/{row}", data=form)

    def _read(self, query: str) -> int:
        database = self.projects / self.project_id / "results.db"
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=0)) as connection:
            return connection.execute(query).fetchone()[0] or 0


def install(folder: Path, scratch: Path) -> Path:
    """Return its command. The folder is a virtual environment, made once and kept."""
    if not (folder / "pyvenv.cfg").exists():
        if folder.exists() and any(folder.iterdir()):
            raise SystemExit(f"{folder} is neither empty nor a virtual environment.")
        venv.create(folder, with_pip=True)
    if not any(folder.glob(f"lib/*/site-packages/asreview-{VERSION}.dist-info")):
        announce(f"Installing ASReview LAB {VERSION} into {folder}")
        pip = [str(folder / "bin/python"), "-m", "pip", "install", "--quiet", f"asreview=={VERSION}"]
        if subprocess.run(pip, env=environment(TMPDIR=str(scratch))).returncode:
            raise SystemExit("ASReview could not be installed.")
    return folder / "bin/asreview"


@contextmanager
def serve(program: Path, folder: Path) -> Iterator[ASReview]:
    port, task_port = unused_ports(2)
    projects = folder / "asreview"
    settings = environment(
        ASREVIEW_PATH=str(projects),
        ASREVIEW_LAB_ALLOW_ACCOUNT_CREATION="true",
        # On its fixed default port it would hand its tasks to any other ASReview that is running.
        ASREVIEW_LAB_TASK_MANAGER_ENDPOINT=f"{HOST}:{task_port}",
    )
    command = [str(program), "lab", "--host", HOST, "--port", str(port), "--no-browser"]
    command += ["--enable-auth", "--secret-key", secrets.token_hex(), "--salt", secrets.token_hex()]
    command += ["--skip-update-check"]  # the one outside request that it makes unasked
    with running(command, settings, port, "/signin", folder / "asreview.log") as server:
        account = {"email": "lead@example.org", "name": "Lead", "password": f"Aa1{secrets.token_hex()}"}
        server.send("POST", "/auth/signup", data=account)
        yield ASReview(server, projects)
