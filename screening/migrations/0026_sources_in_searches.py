from django.db import migrations


class Migration(migrations.Migration):
    # On its own, because PostgreSQL cannot alter a table in the transaction that changed its rows.
    dependencies = [("screening", "0025_log_older_searches")]

    operations = [migrations.RemoveField(model_name="import", name="source")]
