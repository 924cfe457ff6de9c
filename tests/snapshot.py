"""Rows that took long to make, kept so that later tests can have them at once."""

from datetime import datetime

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.utils import timezone


class Snapshot:
    """Every row that Winnow's own tables and the accounts' now hold."""

    def __init__(self):
        self.taken_at = timezone.now()
        self.rows = {
            model: list(model._base_manager.values_list(*(f.attname for f in model._meta.concrete_fields)))
            for model in apps.get_models(include_auto_created=True)
            if model._meta.app_label not in ("auth", "contenttypes") and not model._meta.proxy
        }

    def restore(self):
        """Into empty tables, with times moved on as if the rows had just been made."""
        age, quote = timezone.now() - self.taken_at, connection.ops.quote_name

        def stored(field, value):
            return field.get_db_prep_save(value + age if isinstance(value, datetime) else value, connection)

        # Plain SQL, because saving through the model would restamp its automatic dates.
        with connection.cursor() as cursor:
            for model, rows in self.rows.items():
                fields = model._meta.concrete_fields
                columns, slots = ", ".join(quote(f.column) for f in fields), ", ".join(["%s"] * len(fields))
                cursor.executemany(
                    f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})",
                    [list(map(stored, fields, row)) for row in rows],
                )
            filled = [model for model, rows in self.rows.items() if rows]
            for statement in connection.ops.sequence_reset_sql(no_style(), filled):
                cursor.execute(statement)
