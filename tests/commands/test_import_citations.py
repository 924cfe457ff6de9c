import pytest
from django.core.management import CommandError, call_command

from tests.searches import DANCE, TAI_CHI, pool_of, table


def test_an_admin_imports_files_with_their_earlier_work(project, tmp_path, capsys):
    (tmp_path / "a.csv").write_text(table(TAI_CHI | {"included": "yes"}, TAI_CHI, DANCE | {"included": "no"}))
    call_command("import_citations", project.pk, tmp_path / "a.csv", source="Embase", earlier_work=True)
    assert "2 added, 1 merged, 0 skipped" in capsys.readouterr().out
    assert [citation.status for citation in pool_of(project)] == ["relevant", "irrelevant"]
    assert project.imports.get().source == "Embase"


def test_an_unclear_table_names_its_columns_and_takes_a_mapping(project, tmp_path):
    (path := tmp_path / "a.csv").write_text("Headline,Blurb\nTai chi,Fewer fell.\nDance,They danced.\n")
    with pytest.raises(CommandError, match="Headline, Blurb"):
        call_command("import_citations", project.pk, path)
    call_command("import_citations", project.pk, path, column=["title=Headline"])
    assert [import_.added for import_ in project.imports.all()] == [2]


@pytest.mark.parametrize(("offset", "cause"), [(0, "No such file"), (1, "no project")])
def test_a_wrong_argument_is_one_clear_message(project, tmp_path, offset, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("import_citations", project.pk + offset, tmp_path / "missing.ris")
