import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("screening", "0030_read_details_of_older_records"),
    ]

    operations = [
        migrations.AddField(
            model_name="machinerun",
            name="found",
            field=models.PositiveIntegerField(
                blank=True, help_text="Release 1.0.0 did not keep it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="machinerun",
            name="left_out",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Citations of earlier versions of the review, which the evidence is not about.",
            ),
        ),
        migrations.CreateModel(
            name="CommitteeTraining",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("relevant", models.PositiveIntegerField()),
                ("irrelevant", models.PositiveIntegerField()),
                (
                    "kept",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Of the relevant, in a cross-validation. Null with too few for one.",
                        null=True,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="committee_trainings",
                        to="screening.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="committeemark",
            name="training",
            field=models.ForeignKey(
                blank=True,
                help_text="Release 1.0.0 kept none.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="marks",
                to="screening.committeetraining",
            ),
        ),
    ]
