"""Moves fields to the bases that stages share. No table changes."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("screening", "0004_early_lots"),
    ]

    operations = [
        migrations.AlterField(
            model_name="assignment",
            name="citation",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="screening.citation",
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="member",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="screening.membership",
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="screening.project"
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="served_at",
            field=models.DateTimeField(blank=True, help_text="Set while it is being served.", null=True),
        ),
        migrations.AlterField(
            model_name="citation",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="screening.project",
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="citation",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="%(class)ss",
                to="screening.citation",
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="member",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="%(class)ss",
                to="screening.membership",
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="screening.project",
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="reason",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="%(class)ss",
                to="screening.exclusionreason",
            ),
        ),
    ]
