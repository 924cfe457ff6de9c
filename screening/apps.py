import gc

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from screening.config.databases import postgresql

# At Python's own 700, a page that reads many rows keeps stopping to look for cycles among them.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


class ScreeningConfig(AppConfig):
    name = "screening"

    def ready(self) -> None:
        connection_created.connect(postgresql.tune)
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
