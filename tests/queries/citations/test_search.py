import random

import pytest
from django.db import connection

from screening.actions import pool
from screening.actions.citations import search
from screening.actions.team.projects import create_project
from screening.errors import Refused
from screening.jobs import search_index
from screening.models.citations import Citation
from screening.models.jobs import Job, Queue
from screening.models.search import SearchIndex, SearchText
from screening.queries.citations.citation_filter import matching
from screening.rules.search.parsing import DEEPEST, parse
from screening.workers import turns
from screening.workers.runner import run_due
from tests.migrated import migration
from tests.support import add_citations, run_jobs

RECORDS = {
    "a": {"title": "Hip fractures after falls", "abstract": "Older women had an X-ray.", "pmid": "31415"},
    "b": {
        "title": "Falls in mice",
        "abstract": "Hip and knee fractures in 1e5x CD4+ cells.",
        "doi": "10.1/x.y",
    },
    "c": {"title": "Sjögren’s syndrome", "abstract": "Падения у пожилых людей", "authors": ["Müller, Æ"]},
    "d": {"title": "老年人跌倒的预防", "abstract": "बुजुर्गों में गिरना or not", "keywords": ["Accidental Falls"]},
}
SEARCHES = {
    "FALLS": "abd",
    "hip fractures": "ab",
    '"hip fractures"': "a",
    "“fractures hip”": "",
    '"falls older"': "",
    "falls AND mice": "b",
    "mice OR women": "ab",
    "falls NOT mice": "ad",
    "NOT falls": "c",
    "NOT NOT mice": "b",
    "mice OR NOT hip": "bcd",
    'NOT "hip fractures"': "bcd",
    "women OR mice syndrome": "a",
    "(women OR mice) NOT (knee OR syndrome)": "a",
    "fract": "",
    "fract*": "ab",
    '"hip fract"*': "a",
    '"old* women"': "a",
    "x-ray": "a",
    "cd4+ 1e5x": "b",
    "31415 OR 10.1/X.Y": "ab",
    "sjogren's muller": "c",
    "ПОЖИЛ*": "c",
    "跌倒": "d",
    "倒跌": "",
    "गिरना": "d",
    '"OR"': "d",
    "AND mice OR": "b",
    '(mice "falls in': "b",
    "mice) NOT": "b",
    "* ¶": "",
}


def found(member, text, **options):
    return "".join(sorted(matching(member, {"q": text}, **options).values_list("source_id", flat=True)))


@pytest.fixture
def records(lead):
    made = {
        key: add_citations(lead.project, 1, source_id=key, **fields)[0] for key, fields in RECORDS.items()
    }
    run_jobs()
    return made


def test_searches_find_the_same_on_every_database(lead, records, outsider):
    add_citations(create_project(outsider, name="Other").project, 1, source_id="z", title="Falls in mice")
    run_jobs()
    assert {text: found(lead, text) for text in SEARCHES} == SEARCHES


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("falls OR", "OR needs"),
        ("AND falls", "AND needs"),
        ("falls NOT", "NOT needs"),
        ("(falls", "not closed"),
        ("falls)", "no opening"),
        ('"hip falls', "not closed"),
        ("hip or knee", "write it OR"),
        ("falls -mice", "put NOT"),
        ("wom*n", "only at the end"),
        ("f*", "at least 2"),
        ("?!", "no word"),
        ("(" * 500, "deep"),
    ],
)
def test_a_slip_gets_a_hint(text, hint):
    assert hint in parse(text).hints[0]


def test_no_search_is_an_error_and_not_gives_the_rest(lead, records):
    assert not parse('(a OR "b cd"*) AND NOT e-f').hints
    pieces = ["AND", "OR", "NOT", "NEAR", "hip", "fall*", "mice", "跌", *"()\"*':&|!\\-+^{%_"]
    draw = random.Random(1)
    typed = [draw.choice(["", " "]).join(draw.choices(pieces, k=draw.randint(1, 12))) for _ in range(150)]
    deepest = "hip OR mice NOT knee NOT (" * (DEEPEST - 1) + "falls" + ")" * (DEEPEST - 1)
    for text in [*typed, deepest, "é" * 1900, " NOT ".join(map(str, range(240)))]:
        hits = found(lead, text)
        if not parse(text).hints:
            assert sorted(hits + found(lead, f"NOT ({text})")) == sorted(RECORDS), text


def test_a_huge_abstract_is_indexed_as_far_as_both_databases_can(lead):
    add_citations(lead.project, 1, source_id="a", abstract=" ".join(f"{'ж' * 90}{n}" for n in range(20_000)))
    add_citations(lead.project, 1, source_id="b", abstract=" ".join(f"w{n}" for n in range(20_000)))
    run_jobs()
    assert (found(lead, "жж*"), found(lead, '"w15000 w15001"')) == ("a", "b")


def test_a_phrase_is_found_however_often_its_words_came_before(lead):
    for key, repeats in zip("abcde", (254, 255, 256, 257, 900), strict=True):
        add_citations(
            lead.project, 1, source_id=key, title="T", abstract=f"{'of x risk ' * repeats}z risk of falls"
        )
    run_jobs()
    for text in ('"z risk of falls"', '"ris* of* falls"', '"z risk" NOT "of risk"', 'NOT "ris of"'):
        assert found(lead, text) == "abcde", text


def test_an_upgrade_mends_the_index_of_a_long_text(lead):
    if connection.vendor != "postgresql":
        pytest.skip("Only PostgreSQL limits a word's positions.")
    first_vector = migration("full_text_index").FORWARD["postgresql"][0]
    connection.cursor().execute(first_vector.replace("CREATE", "CREATE OR REPLACE"))
    add_citations(lead.project, 1, source_id="a", abstract=f"{'risk x ' * 300}risk zebras")
    run_jobs()
    assert found(lead, '"risk zebras"') == ""
    with connection.schema_editor() as editor:
        migration("late_phrases").forward(None, editor)
    assert found(lead, '"risk zebras"') == "a"


def test_the_index_follows_edits_and_deletions_and_says_when_it_is_behind(lead, records):
    Citation.objects.filter(pk=records["b"].pk).delete()
    Citation.objects.filter(pk=records["a"].pk).update(title="Zebras", edited_in=pool.changed(lead.project))
    with pytest.raises(Refused, match="catching up"):
        found(lead, "zebras")
    assert found(lead, "falls", partial=True) == "ad"
    run_jobs()
    assert (found(lead, "zebras"), found(lead, "falls"), SearchText.objects.count()) == ("a", "d", 3)


def test_a_lost_index_is_rebuilt_in_turns(lead, records, monkeypatch):
    SearchText.objects.all().delete()
    SearchIndex.objects.all().delete()
    monkeypatch.setattr(turns, "SECONDS", 0)
    monkeypatch.setattr(search_index, "BATCH", 1)
    other = create_project(lead.user, name="Other").project
    add_citations(other, 2)
    assert search.catch_up(lead.project)
    assert search.catch_up(other)
    assert run_due(Queue.IMPORTS) > 4
    first, second = Job.objects.filter(kind="search_index").order_by("finished_at")
    assert (first.project, second.project, found(lead, "falls")) == (other, lead.project, "abd")
