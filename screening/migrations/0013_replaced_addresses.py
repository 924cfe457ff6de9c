"""An address that an admin had replaced stayed in django-allauth's list, and so went on signing in."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def forward(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    addresses = apps.get_model("account", "EmailAddress").objects.using(editor.connection.alias)
    addresses.filter(primary=True).exclude(email__iexact=F("user__email")).delete()


class Migration(migrations.Migration):
    dependencies = [("screening", "0012_late_phrases"), ("account", "0009_emailaddress_unique_primary_email")]
    operations = [migrations.RunPython(forward, migrations.RunPython.noop)]
