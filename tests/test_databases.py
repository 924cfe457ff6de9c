import sqlite3
import threading
from contextlib import closing

import pytest
from django.db import OperationalError, connection, transaction

from screening.config.databases.sqlite import base as sqlite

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
