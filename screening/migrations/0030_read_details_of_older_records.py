from typing import Any

from django.db import migrations

from screening.database.older_records import fill_in_details


def fill_in_all(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for project_id in (
        apps.get_model("screening", "Project").objects.using(alias).values_list("pk", flat=True)
    ):
        fill_in_details(apps, project_id, alias)


class Migration(migrations.Migration):
    dependencies = [("screening", "0029_details_of_records")]

    operations = [migrations.RunPython(fill_in_all, migrations.RunPython.noop)]
