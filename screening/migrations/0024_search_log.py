import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("screening", "0023_deciding_together"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="found",
            field=models.PositiveIntegerField(default=0, help_text="By its query, whether fetched or not."),
        ),
        migrations.AddField(
            model_name="import",
            name="replaced_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="replaces",
                to="screening.import",
            ),
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(help_text="From 1.")),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "previous_studies",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(10000000)],
                        verbose_name="studies included in the previous version",
                    ),
                ),
                (
                    "previous_reports",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(10000000)],
                        verbose_name="reports of those studies",
                    ),
                ),
                (
                    "previous_counted",
                    models.BooleanField(
                        default=False,
                        help_text="Those two were counted from full-text decisions, and not typed.",
                    ),
                ),
                (
                    "previous_boxes",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="The full-text counts that were typed for the round before.",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="screening.project",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="PreviousOutcome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("included", "Included"),
                            ("sought", "Sought"),
                            ("ongoing", "Ongoing"),
                            ("awaiting_classification", "Awaiting classification"),
                            ("unassessed", "Unassessed"),
                            ("not_retrieved", "Not retrieved"),
                            ("excluded", "Excluded"),
                            ("undecided", "Undecided"),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "citation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="screening.citation"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="previous_outcomes",
                        to="screening.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Search",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("database", "Database"),
                            ("register", "Register"),
                            ("citation_searching", "Citation searching"),
                            ("website", "Website"),
                            ("organisation", "Organisation"),
                            ("other", "Other"),
                        ],
                        default="database",
                        max_length=20,
                    ),
                ),
                ("source", models.CharField(blank=True, help_text="Such as Embase.", max_length=100)),
                ("platform", models.CharField(blank=True, help_text="Such as Ovid.", max_length=100)),
                (
                    "searched_on",
                    models.DateField(
                        blank=True,
                        help_text="The last day on which it was run.",
                        null=True,
                        verbose_name="date searched",
                    ),
                ),
                (
                    "strategy",
                    models.TextField(
                        blank=True, help_text="Exactly as it was run, with any limits.", max_length=100000
                    ),
                ),
                (
                    "translation",
                    models.TextField(
                        blank=True,
                        help_text="How PubMed read the query.",
                        max_length=100000,
                        verbose_name="PubMed's translation",
                    ),
                ),
                (
                    "duplicates_removed",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(10000000)],
                        verbose_name="duplicates removed before import",
                    ),
                ),
                (
                    "removed_for_other_reasons",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(10000000)],
                        verbose_name="removed before import for other reasons",
                    ),
                ),
                (
                    "by_hand",
                    models.BooleanField(default=False, help_text="A lead logged it, so it needs no import."),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="searches",
                        to="screening.project",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="searches",
                        to="screening.round",
                    ),
                ),
            ],
            options={
                "db_table": "screening_search_log",
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="import",
            name="search",
            field=models.ForeignKey(
                blank=True,
                help_text="Null for what was inherited from an earlier project.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="imports",
                to="screening.search",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_round_a_number"),
        ),
    ]
