import json

import pytest
from django.core.management import CommandError, call_command


def test_groups_across_files_are_named_by_id_or_by_line(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("id,title,doi\nx1,Walnut oil at sea,10.1000/a\nx2,Limes,10.1000/b\n")
    (tmp_path / "b.ris").write_text("TY  - JOUR\nTI  - Walnut Oil at Sea\nDO  - 10.1000/A\nER  - \n")
    call_command("find_duplicates", tmp_path / "a.csv", tmp_path / "b.ris")
    assert json.loads(capsys.readouterr().out) == {
        "ids": ["x1", "b.ris:1"],
        "certain": True,
        "reason": "Same DOI",
    }


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.ris: No such file"):
        call_command("find_duplicates", tmp_path / "absent.ris")
    (tmp_path / "empty.ris").touch()
    with pytest.raises(CommandError, match=r"empty\.ris: The file is empty"):
        call_command("find_duplicates", tmp_path / "empty.ris")
