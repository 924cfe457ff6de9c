from typing import Any

from django.db import migrations


def convert(apps: Any, schema_editor: Any) -> None:
    def table(name: str) -> Any:
        return apps.get_model("screening", name).objects.using(schema_editor.connection.alias)

    for search in table("AbstractSearch").all():
        lacking = table("Citation").filter(project=search.pk, abstract="", pk__gt=search.last_citation_id)
        ids = lacking.exclude(pmid="", doi="").order_by("pk").values_list("pk", flat=True)
        wanted = [] if search.finished_at else list(ids)
        lookup = table("Lookup").create(
            project_id=search.pk,
            kind="abstracts",
            asked_by_id=search.asked_by_id,
            wanted=wanted,
            total=len(wanted),
            found=search.filled,
            error=search.error,
            finished_at=search.finished_at,
        )
        table("Job").filter(project=search.pk, kind="fill_abstracts").update(kind="lookups", target=lookup.pk)


class Migration(migrations.Migration):
    dependencies = [("screening", "0032_lookups")]

    operations = [migrations.RunPython(convert), migrations.DeleteModel("AbstractSearch")]
