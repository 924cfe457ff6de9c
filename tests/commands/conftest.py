import os
import uuid

import psycopg2
import pytest


@pytest.fixture
def services():
    """A database of the test's own, and Redis."""
    server, redis = os.environ.get("WINNOW_TEST_DATABASE_URL"), os.environ.get("WINNOW_TEST_REDIS_URL")
    if not (server and redis):
        pytest.skip("set WINNOW_TEST_DATABASE_URL and WINNOW_TEST_REDIS_URL")
    server, name = server.rpartition("/")[0], f"winnow_{uuid.uuid4().hex}"
    connection = psycopg2.connect(f"{server}/postgres")
    connection.autocommit = True
    connection.cursor().execute(f"CREATE DATABASE {name}")
    yield {"DATABASE_URL": f"{server}/{name}", "REDIS_URL": redis}
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
    connection.close()
