from typing import Any

from django.db import migrations, models


def move_the_search_index(apps: Any, schema_editor: Any) -> None:
    apps.get_model("screening", "Job").objects.using(schema_editor.connection.alias).filter(
        kind="search_index"
    ).update(queue="imports")


class Migration(migrations.Migration):
    dependencies = [
        ("screening", "0036_second_look"),
    ]

    operations = [
        migrations.CreateModel(
            name="CacheEntry",
            fields=[
                ("cache_key", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("value", models.TextField()),
                ("expires", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="doublecheck",
            name="is_drawn",
            field=models.BooleanField(
                default=True, help_text="False until every draw is stored and assigned."
            ),
        ),
        migrations.RunPython(move_the_search_index, migrations.RunPython.noop),
    ]
