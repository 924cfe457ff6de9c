"""A lead chooses another encoding, and the file is read again."""

import pytest
from django.core.management import call_command

from screening.actions.citations.editing import set_abstract
from screening.actions.deciding.decisions import decide
from screening.actions.duplicates.by_hand import unmerge
from screening.actions.importing.imports import map_columns, read_again, undo_import
from screening.errors import Refused
from screening.formats import WorkColumn
from screening.jobs.imports import rematching
from screening.models.blobs import Blob
from screening.queries.finishing.identification import identification
from screening.stages import ABSTRACTS
from tests.searches import DANCE, after_jobs, import_bytes, import_rows, pool_of, table
from tests.support import api, client_of

FALLS = {
    "title": "Падения у пожилых людей после инсульта",
    "abstract": "Меньше падений.",
    "authors": "Орлов А",
}
SLEEP = {
    "title": "Качество сна у дневных и ночных медсестер",
    "abstract": "Больше спали.",
    "authors": "Орлов А",
}
RUSSIAN = table(FALLS, SLEEP, DANCE).encode("cp1251")


def titles(lead):
    return [citation.title for citation in pool_of(lead.project)]


def again(lead, import_, encoding):
    route = api(lead.project, f"imports/{import_.pk}/encoding/")
    for _ in range(2):
        assert client_of(lead).put(route, {"encoding": encoding}).status_code == 202
    return after_jobs(import_)


def test_a_finished_import_gets_its_text_and_merges_and_keeps_the_work_done_meanwhile(lead):
    import_rows(lead, FALLS)
    import_ = import_bytes(lead, RUSSIAN, encoding="cp1252")
    _, falls, sleep, _ = pool_of(lead.project)
    assert (import_.added, import_.merged) == (3, 0)
    decide(ABSTRACTS, lead, falls, "relevant")
    decide(ABSTRACTS, lead, sleep, "irrelevant")
    set_abstract(lead, sleep, "Pasted.")

    again(lead, import_, "cp1251")
    assert [(c.title, c.abstract, c.status) for c in pool_of(lead.project)[:2]] == [
        (FALLS["title"], FALLS["abstract"], "relevant"),
        (SLEEP["title"], "Pasted.", "irrelevant"),
    ]
    assert (import_.added, import_.merged, import_.encoding, import_.is_under_way) == (2, 1, "cp1251", False)
    assert ["Cyrillic" in warning for warning in import_.warnings] == [True]
    assert (identification(lead.project).records, identification(lead.project).duplicates) == (4, 1)

    again(lead, import_, "cp1252")
    assert [c.status for c in pool_of(lead.project)] == ["unscreened", "relevant", "irrelevant", "unscreened"]
    again(lead, import_, "cp1251")
    unmerge(lead, falls)
    assert again(lead, import_, "cp1251").merged == 0

    read_again(lead, import_, "cp1250")
    undo_import(lead, import_)
    assert (after_jobs(import_).state, titles(lead)) == ("undone", [FALLS["title"]])
    assert not Blob.objects.filter(name=import_.file_blob).exists()
    with pytest.raises(Refused, match="no text file"):
        read_again(lead, import_, "cp1251")


def test_studies_that_only_the_wrong_encoding_made_alike_are_parted(lead):
    shared = {"authors": "Orlov A", "journal": "Falls", "year": 2020, "pages": "10-19"}
    title = "Randomised trial of {} against falls among frail older adults living at home"
    rows = [shared | {"title": title.format(drug)} for drug in ("аспирин", "инсулин")]
    import_ = import_bytes(lead, table(*rows).encode("cp1251"), encoding="utf-8")
    assert import_.merged == 1
    assert (again(lead, import_, "cp1251").merged, len(titles(lead))) == (0, 2)


def test_an_encoding_that_cannot_be_read_changes_nothing(lead):
    import_ = import_bytes(lead, RUSSIAN, encoding="cp1251")
    again(lead, import_, "utf-16-le")
    assert (import_.state, import_.encoding, titles(lead)[0]) == ("done", "cp1251", FALLS["title"])
    assert (
        "was not changed to Unicode (UTF-16"
        in client_of(lead).get(f"/projects/{lead.project_id}/imports/{import_.pk}/").text
    )
    assert again(lead, import_, "cp1251").error == ""


def test_reading_again_goes_on_after_a_crash(lead, monkeypatch):
    import_rows(lead, FALLS)
    import_ = import_bytes(lead, RUSSIAN, encoding="cp1252")
    read_again(lead, import_, "cp1251")
    with monkeypatch.context() as patch:
        patch.setattr(rematching, "match_again", lambda *arguments: 1 / 0)
        after_jobs(import_, may_fail=True)
    with pytest.raises(Refused, match="working on this import"):
        read_again(lead, import_, "cp1250")
    assert (after_jobs(import_).merged, len(titles(lead))) == (1, 3)


def test_mapped_columns_and_notes_follow_the_encoding_before_and_after_the_import(lead):
    sheet = f"Шапка,Заметка\n{FALLS['title']},Спросить\n{SLEEP['title']},\n".encode("cp1251")
    import_ = import_bytes(lead, sheet, ask="if_earlier_work", encoding="cp1252")
    page = f"/projects/{lead.project_id}/imports/{import_.pk}/"
    assert "read as Western European (Windows)" in client_of(lead).get(f"{page}columns/").text
    assert again(lead, import_, "utf-16-le").state == "needs_mapping"
    client_of(lead).post(f"{page}encoding/", {"encoding": "cp1251"})
    assert after_jobs(import_).preview["columns"] == ["Шапка", "Заметка"]
    map_columns(lead, import_, {"title": "Шапка"}, [])
    again(lead, after_jobs(import_), "cp1252")
    assert (import_.state, import_.preview["count"]) == ("needs_mapping", 2)
    map_columns(lead, import_, {}, [WorkColumn(import_.preview["columns"][1], "notes")])
    again(lead, after_jobs(import_), "cp1251")
    assert (titles(lead), lead.notes.get().text) == ([FALLS["title"], SLEEP["title"]], "Спросить")


def test_the_command_takes_an_encoding(lead, tmp_path, capsys):
    (path := tmp_path / "a.csv").write_bytes(RUSSIAN)
    call_command("import_citations", lead.project_id, path, encoding="cp1250")
    assert titles(lead)[0] == FALLS["title"].encode("cp1251").decode("cp1250")
    assert "read as Central European" in capsys.readouterr().err
