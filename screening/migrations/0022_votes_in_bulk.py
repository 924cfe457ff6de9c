"""Votes that were cast in bulk are marked, since they do not show that anyone read the citation."""

from typing import Any

from django.db import migrations, models

from screening.rules import bulk_votes

HELP = "Cast on a whole list, by a member who had not voted on this citation alone."


def mark(apps: Any, schema_editor: Any) -> None:
    for name in ("Decision", "FullTextDecision"):
        decisions = apps.get_model("screening", name).objects.using(schema_editor.connection.alias)
        votes = decisions.filter(kind="vote").exclude(origin="imported").exclude(label="")
        for project in list(votes.values_list("project", flat=True).distinct()):
            ids = bulk_votes.recognised(votes.filter(project=project).values_list(*bulk_votes.COLUMNS))
            for start in range(0, len(ids), 500):
                decisions.filter(pk__in=ids[start : start + 500]).update(in_bulk=True)


class Migration(migrations.Migration):
    dependencies = [("screening", "0021_model_periods")]

    operations = [
        migrations.AddField("decision", "in_bulk", models.BooleanField(default=False, help_text=HELP)),
        migrations.AddField(
            "fulltextdecision", "in_bulk", models.BooleanField(default=False, help_text=HELP)
        ),
        migrations.RunPython(mark, migrations.RunPython.noop),
    ]
