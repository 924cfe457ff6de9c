"""Whatever a release stored opens, whole, in this one."""

import csv
import gzip
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from screening.actions.archives.restores import start_restore
from screening.queries.archives.tables import archived_tables, rows_of
from tests.install import Api, Install, wait_for
from tests.support import api, client_of, make_user, run_jobs

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def assert_same_citations(export, release):
    """Later releases may add columns, and work the probabilities out anew."""
    now, then = (
        list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
        for content in (export, (release / "export.csv").read_bytes())
    )
    columns = [name for name in then[0] if "probability" not in name]
    assert [{name: row[name] for name in columns} for row in now] == [
        {name: row[name] for name in columns} for row in then
    ]


def assert_logged(searches, expected):
    reported = [each for each in searches["results"] if each["reported"]]
    assert [each["source"] for each in reported] == ["", "Made-up database"]
    assert sum(each["counts"]["identified"] for each in reported) == expected["rows"]["Citation"]


def unpacked(release, folder):
    (folder / "winnow.sqlite3").write_bytes(gzip.decompress((release / "winnow.sqlite3.gz").read_bytes()))
    return closing(sqlite3.connect(folder / "winnow.sqlite3", isolation_level=None))


def test_there_is_a_release_to_hold_to():
    assert RELEASES


@each_release
def test_its_database_is_backed_up_upgraded_and_screened_on(release, tmp_path):
    expected = json.loads((release / "expected.json").read_text())
    with unpacked(release, tmp_path) as database:
        # So that there is something to migrate, even for the newest release.
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
        database.execute("DROP TABLE django_session")
    with Install(tmp_path) as install:
        install.serve()
        assert len(list((tmp_path / "backups").iterdir())) == 1
        lead, url = Api(install.url, expected["token"]), f"projects/{expected['project']}/"
        assert_same_citations(lead.call("GET", f"{url}export/"), release)
        assert_logged(lead.call("GET", f"{url}searches/"), expected)
        used = lead.call("GET", url)["ranking"]["decisions_used"]
        citation = lead.call("POST", f"{url}next/")
        lead.call("PUT", f"{url}citations/{citation['id']}/decision/", json={"label": "relevant"})
        wait_for("a new ranking", lambda: lead.call("GET", url)["ranking"]["decisions_used"] > used)


@each_release
def test_its_archive_restores(release, db):
    expected = json.loads((release / "expected.json").read_text())
    lead, *_ = [make_user(name) for name in ("lead", "reviewer", "expert")]
    with (release / "project.winnow").open("rb") as file:
        project = start_restore(lead, file, link_accounts=True).project
    run_jobs()
    assert_same_citations(b"".join(client_of(lead).get(api(project, "export/")).streaming_content), release)
    assert_logged(client_of(lead).get(api(project, "searches/")).json(), expected)
    rows = {table.__name__: rows_of(table, project.pk).count() for table in archived_tables()}
    assert not {name: rows[name] for name, count in expected["rows"].items() if rows[name] < count}
    assert project.full_texts.count() == project.citations.filter(status="relevant").count() > 0


def test_data_from_a_newer_release_is_refused(tmp_path):
    with unpacked(RELEASES[-1], tmp_path) as database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('screening', 'later', '2100-01-01')"
        )
    assert "newer release" in Install(tmp_path).run("create_account", "new@example.org").stderr
