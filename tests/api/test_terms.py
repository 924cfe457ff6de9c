import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from screening.actions.deciding.decisions import decide
from screening.actions.ranking.terms import label_term
from screening.models.terms import MAX_TERMS
from screening.queries.ranking import terms as term_queries
from screening.stages import ABSTRACTS
from tests.support import add_citations, api, client_of


def upload(member, content):
    file = SimpleUploadedFile("terms.txt", content)
    return client_of(member).post(api(member.project, "terms/file/"), {"file": file})


def listed(project):
    return list(project.terms.values_list("text", "level"))


def counts(member):
    (row,) = client_of(member).get(api(member.project, "terms/counts/")).data["results"]
    return [(row[side]["found"], row[side]["among"]) for side in ("relevant", "irrelevant")]


def test_spellings_of_one_term_share_a_level(reviewer):
    client, url = client_of(reviewer), api(reviewer.project, "terms/")
    client.post(url, {"text": "X-ray", "level": 1})
    term = client.post(url, {"text": " x  ray", "level": -2}).data
    assert client.get(url).data["results"] == [{"id": term["id"], "text": "X-ray", "level": -2}]
    assert client.delete(f"{url}{term['id']}/").status_code == 204
    assert client.get(url).data["results"] == []


def test_a_term_that_could_match_nothing_is_refused(reviewer):
    response = client_of(reviewer).post(api(reviewer.project, "terms/"), {"text": "?!", "level": 1})
    assert (response.status_code, response.data) == (
        400,
        {"detail": "A term needs at least one letter or digit, and “?!” has none."},
    )


def test_a_term_is_edited_but_not_into_another(reviewer):
    label_term(reviewer, "mice", -2)
    url = api(reviewer.project, f"terms/{label_term(reviewer, 'fall', 1).pk}/")
    client = client_of(reviewer)
    client.patch(url, {"text": "fall*"})
    client.patch(url, {"level": 2})
    assert client.patch(url, {"text": "MICE"}).data == {"detail": "“mice” is in the list already."}
    assert listed(reviewer.project) == [("fall*", 2), ("mice", -2)]


def test_counts_respect_blinding(lead, reviewer, monkeypatch):
    label_term(lead, "tai chi", 2)
    with_it = add_citations(lead.project, 3, title="Tai-chi at home", abstract="")
    without = add_citations(lead.project, 2, title="Statins", abstract="")
    for citation in (with_it[0], with_it[1], without[0]):
        decide(ABSTRACTS, lead, citation, "relevant")
    decide(ABSTRACTS, reviewer, with_it[2], "irrelevant")
    decide(ABSTRACTS, lead, without[1], "irrelevant")
    assert counts(lead) == [(2, 3), (1, 2)]
    assert counts(reviewer) == [(0, 0), (1, 1)]
    monkeypatch.setattr(term_queries, "MAX_READ", 2)
    assert counts(lead)[0][1] == 2


def test_an_exported_list_imports_as_it_was(reviewer):
    assert upload(reviewer, "term,label\n=cmd,1\nsjögren*,2\nmice,-2\n".encode("utf-16")).data["changed"] == 3
    terms = listed(reviewer.project)
    exported = client_of(reviewer).get(api(reviewer.project, "terms/file/")).content
    assert b"\n=cmd" not in exported
    assert upload(reviewer, exported).data == {"changed": 0, "warnings": []}
    reviewer.project.terms.all().delete()
    upload(reviewer, exported)
    assert listed(reviewer.project) == terms == [("sjögren*", 2), ("=cmd", 1), ("mice", -2)]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("rats\t7", "Line 2"),
        ("x-ray\t1\nX ray\t-1", "different levels"),
        ("a" * 201 + "\t1", "too long"),
        ("\n".join(f"term {n}\t1" for n in range(MAX_TERMS)), "at most 2,000 terms"),
    ],
    ids=["level", "twins", "long", "many"],
)
def test_a_faulty_list_adds_nothing(reviewer, lines, cause):
    assert cause in upload(reviewer, f"mice\t-1\n{lines}".encode()).data["detail"]
    assert listed(reviewer.project) == []


def test_a_list_that_is_not_utf_8_is_read_with_a_warning_that_names_its_encoding(lead):
    [warning] = upload(lead, "Ménière\t2\n".encode("utf-16")).json()["warnings"]
    assert "was read as Unicode (UTF-16)" in warning
    assert lead.project.terms.get().text == "Ménière"
