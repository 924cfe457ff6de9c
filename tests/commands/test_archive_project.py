import errno

import pytest
from django.core.management import CommandError, call_command

from screening.management.commands import archive_project


def test_a_failure_leaves_no_half_of_an_archive(project, tmp_path, monkeypatch):
    def failing(project):
        yield b"the first half"
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(archive_project, "archive", failing)
    with pytest.raises(CommandError, match="No space left"):
        call_command("archive_project", project.pk, tmp_path / "review.winnow")
    assert not (tmp_path / "review.winnow").exists()


def test_no_file_is_overwritten(project, tmp_path):
    (path := tmp_path / "review.winnow").write_text("an earlier archive")
    with pytest.raises(CommandError, match="File exists"):
        call_command("archive_project", project.pk, path)
    assert path.read_text() == "an earlier archive"
