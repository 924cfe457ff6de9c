"""Citations that were relevant already go on to the second stage."""

from typing import Any

from django.db import migrations


def seek(apps: Any, schema_editor: Any) -> None:
    database, FullTextStatus = schema_editor.connection.alias, apps.get_model("screening", "FullTextStatus")
    relevant = apps.get_model("screening", "Citation").objects.using(database).filter(status="relevant")
    FullTextStatus.objects.using(database).bulk_create(
        (
            FullTextStatus(citation_id=pk, project_id=project)
            for pk, project in relevant.values_list("pk", "project")
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("screening", "0014_full_texts")]

    operations = [migrations.RunPython(seek, migrations.RunPython.noop)]
