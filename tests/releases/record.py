"""Saves what this release promises to keep: `python -m tests.releases.record`."""

import gzip
import json
import os
import shutil
from pathlib import Path

import django


def record():
    from django.conf import settings
    from drf_spectacular.generators import SchemaGenerator

    from screening import __version__
    from screening.actions.team.accounts import issue_token
    from screening.database import backups, upgrades
    from screening.queries.archives.tables import archived_tables, rows_of
    from screening.queries.archives.writing import archive
    from tests.site.review import furnish
    from tests.support import api, client_of

    folder = Path(__file__).parent / __version__
    folder.mkdir()  # fails for a version that has been recorded: those are never rewritten
    schema = SchemaGenerator().get_schema(public=True)
    (folder / "openapi.json").write_text(json.dumps(schema, separators=(",", ":")) + "\n")

    settings.ALLOWED_HOSTS = ["testserver"]
    upgrades.migrate()
    lead = furnish(size=60).lead
    expected = {
        "token": issue_token(lead.user, "Made up for the tests"),
        "project": lead.project_id,
        "rows": {table.__name__: rows_of(table, lead.project_id).count() for table in archived_tables()},
    }
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    (folder / "export.csv").write_bytes(
        b"".join(client_of(lead).get(api(lead.project, "export/")).streaming_content)
    )
    (folder / "project.winnow").write_bytes(b"".join(archive(lead.project)))
    backups.back_up(backup := settings.DATA_DIR / "backup")
    with backup.open("rb") as plain, gzip.open(folder / "winnow.sqlite3.gz", "wb") as packed:
        shutil.copyfileobj(plain, packed)


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", WINNOW_TEST_DATABASE_URL="")
    django.setup()
    record()
