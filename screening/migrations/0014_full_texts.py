"""The second stage."""

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("screening", "0013_replaced_addresses"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="reviewers_per_full_text",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="Choose 2 to have each full text assessed independently twice.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(10),
                ],
            ),
        ),
        migrations.CreateModel(
            name="FullTextDecision",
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
                        choices=[("vote", "Vote"), ("ruling", "Ruling"), ("machine", "Machine")],
                        default="vote",
                        max_length=10,
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        blank=True,
                        choices=[("relevant", "Relevant"), ("maybe", "Maybe"), ("irrelevant", "Irrelevant")],
                        max_length=10,
                    ),
                ),
                ("current", models.BooleanField(default=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("served", "Served"),
                            ("picked", "Picked"),
                            ("imported", "Imported"),
                            ("routed", "Routed"),
                            ("recheck", "Recheck"),
                            ("check", "Check"),
                            ("withdrawn", "Withdrawn"),
                            ("taken_back", "Taken Back"),
                            ("undo", "Undo"),
                        ],
                        default="picked",
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                (
                    "seconds",
                    models.FloatField(blank=True, help_text="Time spent on the citation.", null=True),
                ),
                (
                    "score",
                    models.FloatField(
                        blank=True, help_text="The model's score when it was served.", null=True
                    ),
                ),
                (
                    "request_id",
                    models.UUIDField(blank=True, help_text="Makes a repeated request count once.", null=True),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "passage",
                    models.TextField(
                        blank=True, help_text="The words of the report that an exclusion rests on."
                    ),
                ),
                (
                    "page",
                    models.PositiveIntegerField(blank=True, help_text="Of the passage, from 1.", null=True),
                ),
                (
                    "citation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="%(class)ss",
                        to="screening.citation",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="%(class)ss",
                        to="screening.membership",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="screening.project",
                    ),
                ),
                (
                    "reason",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="%(class)ss",
                        to="screening.exclusionreason",
                    ),
                ),
                (
                    "stands_in_for",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="screening.membership",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="carried",
            name="full_text_decision",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="screening.fulltextdecision",
            ),
        ),
        migrations.CreateModel(
            name="FullTextFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(help_text="The file's SHA-256.", max_length=64)),
                ("name", models.CharField(help_text="As it was uploaded.", max_length=255)),
                ("size", models.PositiveBigIntegerField()),
                ("pages", models.PositiveIntegerField(blank=True, null=True)),
                ("is_supplement", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "added_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "citation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="full_text_files",
                        to="screening.citation",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="full_text_files",
                        to="screening.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studies",
                        to="screening.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FullTextStatus",
            fields=[
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("unscreened", "Unscreened"),
                            ("awaiting_vote", "Awaiting a vote"),
                            ("maybe", "Maybe"),
                            ("conflict", "Conflict"),
                            ("relevant", "Relevant"),
                            ("irrelevant", "Irrelevant"),
                            ("machine_excluded", "Excluded by machine"),
                        ],
                        default="unscreened",
                        max_length=20,
                    ),
                ),
                ("votes", models.PositiveSmallIntegerField(default=0)),
                ("training_label", models.SmallIntegerField(default=0)),
                (
                    "citation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="full_text",
                        serialize=False,
                        to="screening.citation",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("to_assess", "To Assess"),
                            ("not_retrieved", "Not retrieved"),
                            ("awaiting_classification", "Awaiting classification"),
                            ("ongoing", "Ongoing"),
                        ],
                        default="to_assess",
                        max_length=30,
                    ),
                ),
                (
                    "article",
                    models.ForeignKey(
                        blank=True,
                        help_text="The PDF that is read.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="screening.fulltextfile",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="full_texts",
                        to="screening.project",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="screening.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FullTextAssignment",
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
                            ("lease", "Lease"),
                            ("assigned", "Assigned"),
                            ("pilot", "Pilot"),
                            ("maybe", "Maybe"),
                            ("conflict", "Conflict"),
                            ("recheck", "Recheck"),
                            ("machine_check", "Machine Check"),
                        ],
                        default="lease",
                        max_length=20,
                    ),
                ),
                (
                    "score",
                    models.FloatField(
                        blank=True, help_text="The model's score when it was handed out.", null=True
                    ),
                ),
                ("due", models.DateField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "served_at",
                    models.DateTimeField(blank=True, help_text="Set while it is being served.", null=True),
                ),
                ("skipped_at", models.DateTimeField(blank=True, null=True)),
                ("expires_at", models.DateTimeField(blank=True, null=True)),
                (
                    "active",
                    models.BooleanField(default=True, help_text="Null while it is suspended.", null=True),
                ),
                (
                    "citation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="screening.citation",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="screening.membership",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="screening.project",
                    ),
                ),
                (
                    "stands_in_for",
                    models.ForeignKey(
                        blank=True,
                        help_text="Whose maybe it is.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="screening.membership",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        fields=["member", "active", "served_at", "kind"], name="fulltextassignments_by_member"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("citation", "member", "active"), name="one_fulltextassignment_each"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="fulltextdecision",
            index=models.Index(
                fields=["citation", "member", "kind", "current", "label", "origin"],
                name="fulltextdecisions_by_citation",
            ),
        ),
        migrations.AddIndex(
            model_name="fulltextdecision",
            index=models.Index(fields=["project", "current", "kind"], name="fulltextdecisions_by_project"),
        ),
        migrations.AddIndex(
            model_name="fulltextdecision",
            index=models.Index(
                fields=["member", "current", "kind", "created_at", "label", "seconds"],
                name="fulltextdecisions_by_member",
            ),
        ),
        migrations.AddConstraint(
            model_name="fulltextdecision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True), ("kind", "vote")),
                fields=("citation", "member"),
                name="full_text_one_vote_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="fulltextdecision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True), models.Q(("kind", "vote"), _negated=True)),
                fields=("citation", "kind"),
                name="full_text_one_ruling",
            ),
        ),
        migrations.AddConstraint(
            model_name="fulltextdecision",
            constraint=models.UniqueConstraint(
                fields=("request_id", "member"), name="full_text_one_decision_a_request"
            ),
        ),
        migrations.AddIndex(
            model_name="fulltextstatus",
            index=models.Index(fields=["project", "status"], name="full_texts_by_status"),
        ),
    ]
