"""Keeps an assignment that a decision ended, so that an undo can bring it back."""

from typing import Any

from django.db import migrations, models


def suspend_for_earlier_votes(apps: Any, schema_editor: Any) -> None:
    """Until now a vote deleted its assignment, so make again those that its undoing would need."""
    Assignment, Decision = (apps.get_model("screening", name) for name in ("Assignment", "Decision"))
    database = schema_editor.connection.alias
    votes = Decision.objects.using(database).filter(current=True, kind="vote", member__left_at=None)
    piloted = (
        apps.get_model("screening", "PilotCitation").objects.using(database).filter(pilot__ended_at=None)
    )
    for kind, ended_by in (
        ("maybe", votes.filter(stands_in_for__isnull=False)),
        ("machine_check", votes.filter(origin="check")),
        ("pilot", votes.filter(citation__in=piloted.values("citation"))),
    ):
        rows = ended_by.order_by("pk").values(
            "project_id", "citation_id", "member_id", "stands_in_for_id", "created_at"
        )
        Assignment.objects.using(database).bulk_create(
            (Assignment(kind=kind, active=None, **row) for row in rows), batch_size=500
        )


class Migration(migrations.Migration):
    dependencies = [
        ("screening", "0005_stage_bases"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="assignment",
            name="one_assignment_each",
        ),
        migrations.RemoveIndex(
            model_name="assignment",
            name="assignments_by_member",
        ),
        migrations.AddField(
            model_name="assignment",
            name="active",
            field=models.BooleanField(default=True, help_text="Null while it is suspended.", null=True),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="kind",
            field=models.CharField(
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
        migrations.AlterField(
            model_name="decision",
            name="origin",
            field=models.CharField(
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
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                fields=["member", "active", "served_at", "kind"], name="assignments_by_member"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                fields=("citation", "member", "active"), name="one_assignment_each"
            ),
        ),
        migrations.RunPython(suspend_for_earlier_votes, migrations.RunPython.noop),
    ]
