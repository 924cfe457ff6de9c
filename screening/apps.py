from django.apps import AppConfig
from django.db.backends.signals import connection_created

from screening.config.databases import postgresql


class ScreeningConfig(AppConfig):
    name = "screening"

    def ready(self) -> None:
        connection_created.connect(postgresql.tune)
