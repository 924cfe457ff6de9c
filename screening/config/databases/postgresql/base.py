from django.db.backends.postgresql import base

from screening.config import databases


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        with self.connection.cursor() as cursor:
            # The planner overrates queries with subqueries, and compiling one takes longer than running it.
            cursor.execute("SET jit = off")
            if databases.in_worker:
                cursor.execute("SET synchronous_commit = off")
