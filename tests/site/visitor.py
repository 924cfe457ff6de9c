from copy import deepcopy

from django.db import connection, transaction
from django.utils.encoding import force_str
from rest_framework.test import APIClient

from tests.support import client_of


class Visitor:
    """Sends requests as one person, and takes back whatever they change."""

    def __init__(self, who):
        self.client = client_of(who) if who else APIClient()
        self.client.raise_request_exception = False
        self.cookies = deepcopy(self.client.cookies)

    def send(self, method, url, data=None, **options):
        """The response gains `body`, and `writes`: its statements that changed the database."""
        writes = []

        def watch(execute, sql, *rest):
            if force_str(sql).startswith(("INSERT", "UPDATE", "DELETE")):
                writes.append(sql)
            return execute(sql, *rest)

        self.client.cookies = deepcopy(self.cookies)
        with transaction.atomic(), connection.execute_wrapper(watch):
            response = getattr(self.client, method.lower())(url, data, **options)
            response.body, response.writes = response.getvalue(), writes
            transaction.set_rollback(True)
        return response
