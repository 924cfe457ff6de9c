"""Settings for a PostgreSQL session."""

from typing import Any

from screening.config import databases


def tune(connection: Any, **signal: Any) -> None:
    """Handles `connection_created`."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        # A pooler such as PgBouncer makes up the process id that it gives its client. It also passes
        # sessions from client to client, so a worker's settings would reach the requests.
        cursor.execute("SELECT pg_backend_pid()")
        if cursor.fetchone() != (connection.connection.info.backend_pid,):
            return
        # The planner overrates queries with subqueries, and compiling one takes longer than running it.
        cursor.execute("SET jit = off")
        if databases.in_worker:
            cursor.execute("SET synchronous_commit = off")
