"""PostgreSQL takes longer to compress these large values than to write them. Written by hand."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forward(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE screening_blobpart ALTER COLUMN data SET STORAGE EXTERNAL")
        editor.execute("ALTER TABLE screening_fullorder ALTER COLUMN arrays SET STORAGE EXTERNAL")


class Migration(migrations.Migration):
    dependencies = [("screening", "0002_full_text_index")]
    operations = [migrations.RunPython(forward, migrations.RunPython.noop)]
