from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("screening", "0010_import_encodings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pace",
            fields=[
                ("service", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("next_request_at", models.FloatField(default=0, help_text="In seconds since 1970.")),
            ],
        ),
        migrations.AddField(
            model_name="abstractsearch",
            name="last_citation_id",
            field=models.PositiveBigIntegerField(default=0, help_text="A retry goes on after it."),
        ),
    ]
