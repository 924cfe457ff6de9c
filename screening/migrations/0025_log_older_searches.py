from typing import Any

from django.db import migrations

from screening.database.older_imports import log_searches


def log_all(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    imports = apps.get_model("screening", "Import").objects.using(alias)
    for project_id in set(imports.values_list("project", flat=True)):
        sources = dict(imports.filter(project=project_id).values_list("pk", "source"))
        log_searches(apps, project_id, sources, alias)


class Migration(migrations.Migration):
    dependencies = [("screening", "0024_search_log")]

    operations = [migrations.RunPython(log_all, migrations.RunPython.noop)]
