import json

import pytest
from django.core.management import CommandError, call_command

from .samples import RIS, TITLES


def test_citations_go_to_standard_output_and_problems_to_standard_error(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("TY  - JOUR\nER  -\n" + RIS, encoding="utf-8")
    call_command("read_citations", tmp_path / "a.txt")
    output = capsys.readouterr()
    first, second = map(json.loads, output.out.splitlines())
    assert (first["title"], first["year"], second["year"], second["authors"]) == (TITLES[0], 2019, None, [])
    assert output.err.startswith("Skipped. Line 1: ")


def test_columns_can_be_chosen(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Nr,Heading\n1,Moss\n2,Fern\n")
    with pytest.raises(CommandError, match=r"a\.csv: No column .* Nr, Heading"):
        call_command("read_citations", tmp_path / "a.csv")
    call_command("read_citations", tmp_path / "a.csv", "--column", "title=Heading")
    assert [json.loads(line)["title"] for line in capsys.readouterr().out.splitlines()] == ["Moss", "Fern"]


def test_a_missing_file_is_one_message(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("read_citations", tmp_path / "gone.ris")


def test_the_encoding_can_be_chosen(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("title,abstract\nŁódź,a\n", encoding="cp1250")
    call_command("read_citations", tmp_path / "a.csv", "--encoding", "cp1250")
    assert json.loads(capsys.readouterr().out)["title"] == "Łódź"
    with pytest.raises(CommandError, match=r"does not read the encoding “rot13”\. Choose from: utf-8, "):
        call_command("read_citations", tmp_path / "a.csv", "--encoding", "rot13")
