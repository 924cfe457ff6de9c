import os
import sqlite3
import subprocess
import threading
from contextlib import closing, nullcontext, suppress
from pathlib import Path

import pytest
from django.db import OperationalError, connection, connections, transaction

from screening.config import databases
from screening.config.databases.sqlite import base as sqlite
from screening.config.databases.sqlite import checkpoints
from screening.models.accounts import User
from tests.faults.servers import program
from tests.install import free_port, wait_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def rival():
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has one write lock.")
    with closing(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def test_a_transaction_waits_for_the_write_lock_and_then_holds_it(rival):
    release = threading.Timer(0.05, rival.rollback)
    release.start()
    with transaction.atomic():
        release.join()
        rival.execute("PRAGMA busy_timeout = 0")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            rival.execute("BEGIN IMMEDIATE")


def test_the_wait_ends_in_an_error_and_later_statements_still_wait(rival, monkeypatch):
    monkeypatch.setattr(sqlite, "WAIT_SECONDS", 0.01)
    with pytest.raises(OperationalError, match="locked"), transaction.atomic():
        pass
    assert connection.cursor().execute("PRAGMA busy_timeout").fetchone() == (20_000,)


@pytest.fixture
def log(rival, monkeypatch):
    """The write-ahead log of a worker that can write to a table of files."""
    rival.rollback()
    monkeypatch.setattr(databases, "in_worker", True)
    connection.cursor().execute("CREATE TABLE files (data)")
    yield Path(f"{connection.settings_dict['NAME']}-wal")
    rival.rollback()
    connection.cursor().execute("DROP TABLE files")


def write_megabytes(count, around=nullcontext):
    for _ in range(count):
        with around():
            connection.cursor().execute("INSERT INTO files VALUES (zeroblob(1024 * 1024))")


@pytest.mark.parametrize("around", [nullcontext, transaction.atomic])
def test_the_log_stays_small(log, around):
    write_megabytes(12, around)
    assert log.stat().st_size < 6 * 2**20


def test_a_long_read_holds_up_no_write_and_the_log_shrinks_after_it(log, rival):
    rival.execute("BEGIN")
    rival.execute("SELECT count(*) FROM files")
    write_megabytes(18)
    assert log.stat().st_size > 18 * 2**20
    rival.rollback()
    write_megabytes(2)
    assert log.stat().st_size < 6 * 2**20


def test_others_can_write_during_a_checkpoint_but_cannot_restart_the_log(log, rival, monkeypatch):
    def restarts():
        with log.open("rb") as file:
            return file.read(24)[16:]  # the header's salts, which a restart changes

    def with_a_rival(database):
        done, before = real(database), restarts()
        with rival:
            rival.execute("INSERT INTO files VALUES (1)")
        restarted.append(restarts() != before)
        return done

    real, restarted = checkpoints._checkpoint, []
    monkeypatch.setattr(checkpoints, "_checkpoint", with_a_rival)
    write_megabytes(6)
    assert set(restarted) == {False}
    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)


@pytest.fixture
def pooler(tmp_path):
    """The port of a PgBouncer that lends one session to all its clients, a transaction at a time."""
    if connection.vendor != "postgresql":
        pytest.skip("set WINNOW_TEST_DATABASE_URL to run this test")
    port = free_port()
    server = " ".join(
        f"{name.lower()}={value}"
        for name in ("HOST", "PORT", "USER", "PASSWORD")
        if (value := connection.settings_dict[name])
    )
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = {server}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
        "unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
    )
    user = ["--user=nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
    with subprocess.Popen([program("pgbouncer"), *user, tmp_path / "pgbouncer.ini"]) as process:
        yield port
        process.kill()


def ask(port, question):
    """As a new client."""
    with closing(connections.create_connection("default")) as client, suppress(OperationalError):
        client.settings_dict = client.settings_dict | {"HOST": "127.0.0.1", "PORT": port}
        cursor = client.cursor()
        cursor.execute(question)
        return cursor.fetchone()


def test_a_workers_settings_never_reach_a_request_through_a_pooler(pooler, monkeypatch):
    question = "SELECT current_setting('synchronous_commit')"
    monkeypatch.setattr(databases, "in_worker", True)
    assert ask(connection.settings_dict["PORT"], question) == ("off",)
    wait_for("PgBouncer", lambda: ask(pooler, question), seconds=20)
    monkeypatch.setattr(databases, "in_worker", False)
    assert ask(pooler, question) == ("on",)


def test_no_query_leaves_a_cursor_on_the_server(outsider):
    if connection.vendor != "postgresql":
        pytest.skip("Only PostgreSQL keeps cursors.")
    rows = User.objects.iterator()
    next(rows)
    cursor = connection.cursor()
    cursor.execute("SELECT name FROM pg_cursors")
    assert cursor.fetchall() == []
