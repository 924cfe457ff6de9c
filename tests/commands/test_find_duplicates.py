import json

import pytest
from django.core.management import CommandError, call_command

from tests.formats.samples import zipped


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


def test_records_and_warnings_are_named_by_their_file_in_an_archive(tmp_path, capsys):
    table = "title,doi\nMoss for sore knees,10.5555/moss.1\n"
    (path := tmp_path / "all.zip").write_bytes(zipped({"a.csv": table, "b.csv": table}))
    call_command("find_duplicates", path)
    output = capsys.readouterr()
    assert json.loads(output.out)["ids"] == ["all.zip/a.csv:2", "all.zip/b.csv:2"]
    assert "all.zip: a.csv: No citation in the file has an abstract." in output.err


def test_an_unclear_table_is_told_to_rename_its_columns(tmp_path):
    (path := tmp_path / "all.zip").write_bytes(zipped({"a.csv": "Nr,Heading\n1,Moss\n2,Fern\n"}))
    with pytest.raises(CommandError) as refusal:
        call_command("find_duplicates", path)
    assert str(refusal.value) == (
        f"{path}: a.csv: No column of the table is named as the title. In the file's header, name the column "
        "of titles “title” and the column of abstracts “abstract”. Its columns are now: Nr, Heading."
    )
