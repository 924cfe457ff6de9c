from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("screening", "0003_uncompressed_arrays"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="citation",
            name="citations_by_status",
        ),
        migrations.AddIndex(
            model_name="citation",
            index=models.Index(
                fields=["project", "status", "batch", "duplicate_of"], name="citations_by_status"
            ),
        ),
        migrations.AddIndex(
            model_name="citation",
            index=models.Index(
                condition=models.Q(("lot__lt", 33554432)),
                fields=["project", "status", "lot"],
                name="early_lots",
            ),
        ),
    ]
