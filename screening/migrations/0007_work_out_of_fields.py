"""Blind reviewers could read the work that a file held in its keywords or abstracts. Written by hand."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from screening.formats.work.blinding import set_work_aside

FIELDS = ["abstract", "keywords", "as_imported", "original"]
ROWS_A_TURN = 1000


def forward(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    citations = apps.get_model("screening", "Citation").objects
    for project in apps.get_model("screening", "Project").objects.all():
        version = project.pool_version + 1
        ids = sorted(citations.filter(project=project).values_list("pk", flat=True))
        for start in range(0, len(ids), ROWS_A_TURN):
            rows = citations.filter(pk__in=ids[start : start + ROWS_A_TURN]).values("pk", *FIELDS)
            for row in filter(set_work_aside, rows):
                pk = row.pop("pk")
                citations.filter(pk=pk).update(**row, edited_in=version)
                apps.get_model("screening", "SearchText").objects.filter(pk=pk).delete()
                project.pool_version = version
        project.save(update_fields=["pool_version"])


class Migration(migrations.Migration):
    dependencies = [("screening", "0006_suspended_assignments")]
    operations = [migrations.RunPython(forward, migrations.RunPython.noop)]
