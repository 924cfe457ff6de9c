"""What the samples that all formats share do not show."""

import json

import pytest

from screening.formats import source

from ..samples import CSL_JSON, EBSCO_XML, ICTRP_XML, TITLES, reading, records, titles


def test_a_trial_registration_gets_a_summary_to_screen_by():
    trial, untitled = records(ICTRP_XML)
    assert [trial.title, untitled.title] == TITLES
    assert (trial.source_id, trial.journal, trial.year) == ("NCT09900001", "ClinicalTrials.gov", 2019)
    assert trial.abstract.split("\n") == [
        "Scientific title: Moss against rest. It helped.",
        "Condition: Knee pain.",
        "Inclusion criteria: Adults with knees.",
    ]
    assert (trial.authors, trial.url) == (["Bog University"], "https://example.org/1")
    assert trial.publication_types == ["Trial Registration"]
    assert trial.registrations == ["2019-990001-11", "NCT09900001"]


def test_ebsco_tells_a_chapter_from_a_book_and_an_accession_number_from_a_pmid():
    book = "<bkinfo><btl>{}</btl><aug><au>Fen, Eva</au></aug></bkinfo><artinfo><tig><atl>Lichen"
    for title, kind, journal in [("Teas", "Book Chapter", "Teas"), (TITLES[1], "Book", "")]:
        _, found = records(EBSCO_XML.replace("<artinfo><tig><atl>Lichen", book.format(title)))
        assert (found.publication_types, found.journal, found.authors) == ([kind], journal, ["Fen, Eva"])
        assert found.pmid == ""
    _, found = records(EBSCO_XML.replace('"ccm" uiTerm="900002"', '"cmedm" uiTerm="102"'))
    assert found.pmid == "102"


def test_cnkis_custom_export_has_other_labels():
    text = "SrcDatabase-来源库:  硕士\nTitle-题名:  苔藓\nAuthor-作者:  林小舟,何远山\n"
    text += "PubTime-发表时间:  2022-11-25\n"
    found = records(text + "Summary-摘要:  甲。\nAIM: 乙。\n" + text)
    assert [(each.authors, each.year, each.publication_types) for each in found] == [
        (["林小舟", "何远山"], 2022, ["Thesis"])
    ] * 2
    assert found[0].abstract == "甲。\nAIM: 乙。"


@pytest.mark.parametrize("chunk", [7, 50, 10_000])
def test_csl_json_on_one_line_or_with_an_item_a_line(chunk, monkeypatch):
    items = [*json.loads(CSL_JSON), {"title": 'Braces } and "quotes" { stay \\'}]
    wanted = [item["title"] for item in items]
    monkeypatch.setattr(source.Source, "head", CSL_JSON)
    monkeypatch.setattr(source, "_CHUNK_CHARACTERS", chunk)
    for text in (json.dumps(items), "\n".join(map(json.dumps, items)), json.dumps({"items": items})):
        assert titles(text) == wanted


def test_csl_names_and_a_registrys_lists():
    people = [
        {"family": "Fen", "given": "Eva", "non-dropping-particle": "van der", "suffix": "Jr"},
        {"literal": "Bog Trial Group"},
    ]
    item = {"title": ["Moss\u0000\ud800"], "container-title": ["Bog"], "author": people, "type": "chapter"}
    (found,) = records(json.dumps(item | {"issued": {"raw": "spring 1999"}, "editor": [{"family": "Ito"}]}))
    assert (found.title, found.journal, found.year) == ("Moss?", "Bog", 1999)
    assert found.authors == ["van der Fen, Eva, Jr", "Bog Trial Group"]
    assert (found.publication_types, found.original["editor"]) == (["Book Chapter"], '{"family": "Ito"}')


@pytest.mark.parametrize(
    ("damage", "cause"), [('"volume": 7 ', "damaged"), ('"volume": ' + "[" * 100_000, "nested too deeply")]
)
def test_a_damaged_csl_item_is_named_and_the_next_is_read(damage, cause):
    found = reading(CSL_JSON.replace('"volume": 7, ', damage))
    assert [record.title for record in found] == TITLES[1:]
    assert [(problem.line, cause in problem.reason) for problem in found.problems] == [(2, True)]
