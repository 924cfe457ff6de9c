import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from screening import storage
from screening.database import pdfs
from tests.full_texts import add_pdf
from tests.install import Install
from tests.pdfs import made_up
from tests.review import Review

PDF = made_up.pdf(["In several parts"], padding=2_500_000)


def succeed(install, *command):
    done = install.run(*command)
    assert done.returncode == 0, done.stderr


def move(review, source, target, file):
    """Back up while someone screens, restore elsewhere, and carry on there with the same token."""
    before = dict(review.acknowledged)
    with ThreadPoolExecutor(1) as thread:
        backup = thread.submit(succeed, source, "backup", file)
        while not backup.done() and len(review.acknowledged) < len(before) + 100:
            review.screen(1)
        backup.result()
    source.kill()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    succeed(target, "restore", file)
    target.serve()
    review.lead.root = f"{target.url}/api/v1/"
    decided = {title: status for title, status in review.statuses() if status != "unscreened"}
    assert before.items() <= decided.items() <= review.acknowledged.items()
    assert review.call("GET")["progress"]["mine"] == len(decided)  # decisions and statuses are of one moment
    review.acknowledged = decided
    assert review.call("GET", review.pdf_route) == PDF
    review.screen(2)
    review.assert_whole()
    assert review.search(next(iter(decided)).split()[0])


def started(install):
    install.serve()
    review = Review(install.account("lead")).imported(300)
    review.screen(5)
    sought = review.call("GET", "citations/?status=relevant")["results"][0]["citation"]
    review.pdf_route = f"full-texts/{sought['id']}/pdf/"
    review.call("POST", review.pdf_route, files={"file": ("article.pdf", PDF)})
    return review


def test_a_backup_taken_while_people_screen_restores(tmp_path):
    file = tmp_path / "backup.sqlite3"
    with Install.migrated(tmp_path / "old") as old, Install(tmp_path / "new") as new:
        review = started(old)
        (tmp_path / "notes.txt").write_text("Not a backup")
        assert "not a backup of Winnow" in new.run("restore", tmp_path / "notes.txt").stderr
        move(review, old, new, file)


@pytest.mark.parametrize(
    ("command", "cause"), [("restore", "never overwrites"), ("backup", "exists already")]
)
def test_nothing_is_overwritten(outsider, tmp_path, command, cause):
    (file := tmp_path / "backup.sqlite3").touch()
    with pytest.raises(CommandError, match=cause):
        call_command(command, file)


def test_a_backup_names_a_lost_pdf_and_holds_the_rest(transactional_db, lead, citations, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("The same code, after a slow copy of the rows.")
    lost, kept = (add_pdf(lead, citations[0], title) for title in ("Lost", "Kept"))
    storage.write(lead.project_id, lost.digest, BytesIO(b"Rot"))
    with pytest.raises(CommandError, match=f"without these PDFs.*\\n.*{lost.digest}.pdf$"):
        call_command("backup", file := tmp_path / "backup.sqlite3")
    storage.erase_project(lead.project_id)
    pdfs.copy_from(file)
    assert storage.present(lead.project_id) == {kept.digest}


def test_a_database_is_not_restored_without_the_work_in_its_log(db, tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "winnow.sqlite3")) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE latest_work (id)")
        with pytest.raises(CommandError, match="its latest work is in"):
            call_command("restore", file)


@pytest.mark.services
def test_an_install_moves_from_sqlite_to_postgresql_and_back(tmp_path, services):
    with (
        Install.migrated(tmp_path / "laptop") as laptop,
        Install(tmp_path / "server", DATABASE_URL=services["DATABASE_URL"]) as server,
        Install.migrated(tmp_path / "again") as again,
    ):
        review = started(laptop)
        move(review, laptop, server, tmp_path / "first.sqlite3")
        move(review, server, again, tmp_path / "second.sqlite3")
