import re
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screening.formats import Record
from screening.rules.duplicates import find_duplicates, fullest_fields

TITLE = "Walnut oil for haemolytic anaemia in adult sailors: a randomised trial"
ABSTRACT = "We gave walnut oil or seawater to sailors on long voyages, and counted their red cells. " * 3
PAPER = Record(
    title=TITLE,
    authors=["Müller, Anna B.", "Okafor, Chidi"],
    year=2019,
    journal="Journal of Maritime Medicine",
    volume="41",
    issue="3",
    pages="212-219",
)
UNPLACED = {"volume": "", "issue": "", "pages": ""}


def paper(**changes):
    return replace(PAPER, **changes)


def merged(*records, known=0):
    return [group.indices for group in find_duplicates(records, known) if group.certain]


def suggested(*records, known=0):
    return [group.indices for group in find_duplicates(records, known) if not group.certain]


def imported(project, records):
    """The project's citations after an import."""
    everything = [*project, *records]
    kept = dict(enumerate(everything))
    for indices in merged(*everything, known=len(project)):
        fullest = Record(**fullest_fields([kept.pop(index) for index in indices]))
        kept[indices[0]] = fullest
    return [kept[index] for index in sorted(kept)]


@pytest.mark.parametrize(
    "changes",
    [
        {"title": TITLE.upper() + "."},
        {"title": TITLE.replace("haemolytic anaemia", "hemolytic anemia")},
        {"title": TITLE.replace("Walnut", "<i>Walnut</i>")},
        {"title": f"[{TITLE}]. [Review] [57 refs] [German]"},
        {"title": f"{TITLE}.[Erratum appears in J Marit Med. 2020;42(1):9]"},
        {"title": f"{TITLE} [Walnussöl bei Seeleuten mit Anämie]", "pages": "212"},
        {"title": TITLE.partition(":")[0]},
        {"title": TITLE.replace("a randomised", "randomized")},
        {"authors": ["Mueller AB", "Okafor C"]},
        {"authors": ["Anna B. Muller and Chidi Okafor"]},
        {"authors": []},
        {"journal": "J Marit Med", "pages": "212-9"},
        {"pages": "t-9"},
        {"pages": ""},
        {"year": 2018},
        {"doi": "10.1000/walnut", "pmid": "7"},
    ],
    ids=str,
)
def test_one_paper_from_two_databases_merges(changes):
    assert merged(PAPER, paper(**changes)) == [(0, 1)]


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        (Record(pmid="7"), paper(pmid="7"), "Same PMID"),
        (Record(doi="https://doi.org/10.1000/ABC"), paper(doi="10.1000/abc"), "Same DOI"),
        (paper(doi="10.1000/a", year=2018, volume="", pages="1-8"), paper(doi="10.1000/a"), "Same DOI"),
        (paper(doi="10.1000/a", title="Walnussöl bei Seeleuten"), paper(doi="10.1000/a"), "Same DOI"),
        (Record(title=TITLE, abstract=ABSTRACT), paper(abstract=ABSTRACT + "©"), "Same title and abstract"),
    ],
)
def test_a_merge_says_why(a, b, reason):
    [group] = find_duplicates([a, b])
    assert (group.indices, group.certain, group.reason) == ((0, 1), True, reason)


DIFFERENT_PUBLICATIONS = {
    "DOIs": (paper(doi="10.1000/a"), paper(doi="10.1000/b")),
    "PMIDs": (paper(pmid="1", doi="10.1000/a"), paper(pmid="2", doi="10.1000/a")),
    "parts": (paper(title=f"{TITLE}. Part I"), paper(title=f"{TITLE}. Part II")),
    "a part and the whole": (PAPER, paper(title=f"{TITLE}. Part 2")),
    "erratum": (PAPER, paper(title=f"Erratum: {TITLE}")),
    "erratum in brackets": (PAPER, paper(title=f"{TITLE} [Erratum]")),
    "erratum in Web of Science": (PAPER, paper(title=f"{TITLE} (vol 41, pg 212, 2019)")),
    "reply": (paper(doi="10.1000/a"), paper(title=f"{TITLE} - Reply", doi="10.1000/a")),
    "letters under one title": (
        paper(pages="212-214", doi="10.1000/a"),
        paper(pages="212-214", doi="10.1000/a", authors=["Sato, K"]),
    ),
    "meeting abstract": (PAPER, paper(issue="Suppl 1", pages="S44")),
    "meeting abstract without pages": (
        paper(abstract=ABSTRACT),
        paper(abstract=ABSTRACT, issue="Suppl", pages=""),
    ),
    "abstracts on one page": (paper(pages="S44"), paper(pages="S44", title=TITLE.replace("adult", "young"))),
    "abstracts under one DOI": (
        paper(doi="10.1000/meeting", pages="1-300"),
        paper(doi="10.1000/meeting", pages="1-300", title="Limes against scurvy on ferries"),
    ),
    "a prefix that negates": (
        paper(pages="S44", title=TITLE.replace("adult", "typical")),
        paper(pages="S44", title=TITLE.replace("adult", "atypical")),
    ),
    "receptor status": (paper(pages="9", title=f"HER2+ {TITLE}"), paper(pages="9", title=f"HER2- {TITLE}")),
    "reprint elsewhere": (PAPER, paper(journal="Harbour Nursing", volume="7", pages="30-37")),
    "updated review": (paper(pages="CD001234"), paper(pages="CD001234", year=2020, issue="9")),
    "editorials": (paper(title="Editorial", pages="1-3"), paper(title="Editorial", pages="1-3", issue="4")),
    "bare titles": (Record(title=TITLE), Record(title=TITLE)),
    "bare editorials": (Record(title="Editorial"), Record(title="Editorial")),
    "one Chinese character": (
        paper(pages="9", title="核桃油治疗男性船员贫血的随机对照试验"),
        paper(pages="9", title="核桃油治疗女性船员贫血的随机对照试验"),
    ),
    "Hindi vowel signs": (paper(pages="9", title="दिल का इलाज"), paper(pages="9", title="दाल का इलाज")),
}


@pytest.mark.parametrize("case", DIFFERENT_PUBLICATIONS)
def test_different_publications_never_merge_unasked(case):
    a, b = DIFFERENT_PUBLICATIONS[case]
    assert merged(a, b) == merged(b, a) == []


@pytest.mark.parametrize("pages", ["S41", "212-219", ""])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Microvascular disease and {}", "Macrovascular disease and {}"),
        ("{} after hip abduction", "{} after hip adduction"),
        ("{} with nitrate", "{} with nitrite"),
        ("Non-invasive {}", "Invasive {}"),
        ("A symptomatic case: {}", "Asymptomatic case: {}"),
        ("{}", "{} in children"),
        ("{} [adults]", "{} [children]"),
        ("{} with hepatitis A", "{} with hepatitis"),
        ("{} and violence by nurses", "{} and violence to nurses"),
        ("{} aged <65", "{} aged >65"),
        ("{} aged &lt;65", "{} aged ≥65: first results"),
        ("{} at −20 °C", "{} at 20 °C"),
        ("{} with HER2- tumours", "{} with HER2 tumours"),
        ("{} of 1.5 mg", "{} of 15 mg"),
        ("{}, phase I/II", "{}, phase III"),
    ],
)
def test_titles_that_differ_in_meaning_are_only_suggested(ours, theirs, pages):
    records = [paper(title=title.format(TITLE), pages=pages, abstract=ABSTRACT) for title in (ours, theirs)]
    assert (merged(*records), suggested(*records)) == ([], [(0, 1)])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("≥65", "> or = 65"), ("&lt;65", "< 65"), ("1,000 days", "1000 days"), ("in centres", "in centers")],
)
def test_other_ways_to_write_one_title_merge(ours, theirs):
    assert merged(paper(title=f"{TITLE} {ours}"), paper(title=f"{TITLE} {theirs}")) == [(0, 1)]


OTHER_ABSTRACT = "National registers gave the deaths of ferry crews, which were matched on age and rank. " * 3


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (ABSTRACT, OTHER_ABSTRACT),
        (ABSTRACT * 3 + ABSTRACT * 3, ABSTRACT * 3 + OTHER_ABSTRACT * 3),
        (f"{ABSTRACT} Of 412 sailors, 11% improved.", f"{ABSTRACT} Of 380 sailors, 19% improved."),
    ],
    ids=["wholly", "after one opening", "in figures"],
)
def test_different_abstracts_are_only_suggested(ours, theirs):
    [group] = find_duplicates([paper(abstract=ours), paper(abstract=theirs)])
    assert (group.certain, group.reason) == (False, "Same title, but different abstract")


def test_one_abstract_merges_with_a_heading_a_cut_or_a_copyright_line():
    whole = f"{ABSTRACT} Of 1,310 sailors, 0.5% improved."
    forms = [f"AIMS: {whole} © 2019 Tide", f"{whole.replace(',3', '3')} (c) 2020 Reef", whole[:150]]
    assert merged(*(paper(abstract=abstract) for abstract in forms)) == [(0, 1, 2)]


@pytest.mark.parametrize("identifier", [{"pmid": "7"}, {"doi": "10.1000/a"}])
def test_an_article_may_have_two_abstracts_under_its_own_identifier(identifier):
    assert merged(paper(abstract=ABSTRACT, **identifier), paper(abstract=OTHER_ABSTRACT, **identifier)) == [
        (0, 1)
    ]


@pytest.mark.parametrize(
    "number", ["NCT0990001{}", "nct0990001{}", "ISRCTN 9900001{}", "ChiCTR-IOR-1799000{}", "2019-99000{}-11"]
)
@pytest.mark.parametrize(
    "place",
    [
        lambda number: {"source_id": number},
        lambda number: {"keywords": [number]},
        lambda number: {"abstract": f"{ABSTRACT * 20} Registered as {number}."},
        lambda number: {"original": {"UR": f"https://example.org/{number}"}},
    ],
    ids=["id", "keyword", "abstract", "link"],
)
def test_different_registration_numbers_are_only_suggested(number, place):
    trials = [paper(**place(number.format(digit))) for digit in (1, 2)]
    [group] = find_duplicates(trials)
    assert not group.certain
    assert re.fullmatch(r"Same title, but different trial registration \(\S+1\S*, \S+2\S*\)", group.reason)
    assert merged(*trials, *reversed(trials), known=2) == [(0, 3), (1, 2)]
    assert not any({0, 2} <= set(group) for group in merged(trials[0], PAPER, trials[1]))


def test_twin_trials_that_mention_each_other_stay_apart():
    abstract = f"{ABSTRACT} NCT09900011 and NCT09900022 are run together."
    assert merged(*(paper(source_id=own, abstract=abstract) for own in ("NCT09900011", "NCT09900022"))) == []


def test_a_further_registration_number_is_no_difference():
    assert merged(paper(keywords=["NCT09900011"]), paper(keywords=["NCT 09900011", "ISRCTN99000011"])) == [
        (0, 1)
    ]


def test_a_study_does_not_merge_into_a_known_sparse_copy_of_another():
    assert merged(paper(abstract=ABSTRACT), PAPER, paper(abstract=OTHER_ABSTRACT), known=2) == []


def test_unrelated_titles_in_other_scripts_are_not_even_suggested():
    titles = [
        "核桃油治疗贫血",
        "海员睡眠质量调查",
        "Лечение анемии у моряков",
        "Качество сна в море",
        "",
        "",
        "?",
        "...",
    ]
    assert find_duplicates([Record(title=title, year=2019) for title in titles]) == []


@pytest.mark.parametrize("title", ["核桃油治疗船员贫血的随机对照试验", "Ореховое масло при анемии у моряков"])
def test_duplicates_in_other_scripts_merge(title):
    assert merged(paper(title=title, authors=["王"]), paper(title=f"{title.upper()}。", authors=["王"])) == [
        (0, 1)
    ]


def test_empty_never_equals_empty():
    assert find_duplicates([Record(), Record(), Record(year=2019), Record(year=2019)], known=1) == []


@pytest.mark.parametrize("field", ["doi", "pmid"])
def test_different_identifiers_do_not_merge_through_a_record_that_has_none(field):
    first, second = ("10.1000/1", "10.1000/2") if field == "doi" else ("1", "2")
    for records in permutations([paper(**{field: first}), PAPER, paper(**{field: second})]):
        assert {getattr(record, field) for record in imported([], records)} >= {first, second}


def test_a_sparse_record_that_fits_two_publications_is_left_to_a_person():
    sparse = Record(title=TITLE, abstract=ABSTRACT)
    records = paper(abstract=ABSTRACT), paper(abstract=ABSTRACT, year=2015, volume="37", pages="5-9"), sparse
    assert merged(*records) == []
    assert suggested(*records) == [(0, 2), (1, 2)]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"pages": "221-229"}, "Same title, but different pages"),
        (UNPLACED, "Same title, but too little else to be sure"),
        ({"title": f"Erratum: {TITLE}"}, "Similar title, but one may be an erratum, a comment or a reply"),
        ({"title": "Walnussöl bei Seeleuten"}, "Same first author, volume and pages, but different title"),
    ],
)
def test_a_suggestion_names_the_doubt(changes, reason):
    [group] = find_duplicates([PAPER, paper(**changes)])
    assert (group.certain, group.reason) == (False, reason)


def test_suggestions_name_the_records_that_remain_after_merging():
    assert suggested(PAPER, paper(journal="J Marit Med"), paper(pages="300"), paper(pages="300")) == [(0, 2)]


def test_known_records_are_never_grouped_with_each_other():
    twin = paper(journal="J Marit Med")
    assert find_duplicates([PAPER, twin, paper(pages="300")], known=3) == []
    assert [g.indices for g in find_duplicates([PAPER, twin, paper(year=None)], known=2)] == [(0, 2)]


def test_the_same_file_imported_twice_adds_nothing():
    file = [
        *[Record(title="Editorial")] * 2,
        Record(title="Scurvy"),
        Record(title=TITLE),
        Record(pmid="7"),
        Record(doi="10.1000/a"),
        Record(abstract=ABSTRACT),
        PAPER,
        paper(journal="J Marit Med", abstract=ABSTRACT),
    ]
    project = imported([], file)
    assert len(project) == 8
    assert imported(project, file) == project


def test_hundreds_of_look_alikes_do_not_hide_a_duplicate():
    editorials = [paper(title="Editorial", volume=str(volume), pages="1") for volume in range(1, 400)]
    assert merged(*editorials, paper(title="EDITORIAL.", volume="200", pages="1")) == [(199, 399)]


variants = st.builds(
    paper,
    title=st.sampled_from([TITLE, TITLE.upper(), TITLE[:50], f"{TITLE}: reply", "Editorial", ""]),
    abstract=st.sampled_from(["", ABSTRACT]),
    doi=st.sampled_from(["", "", "10.1000/a", "10.1000/b"]),
    pmid=st.sampled_from(["", "", "1", "2"]),
    year=st.sampled_from([None, 2019, 2020]),
    volume=st.sampled_from(["", "41"]),
    pages=st.sampled_from(["", "212-219", "S44"]),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(variants, max_size=8), st.integers(0, 3))
def test_certain_groups_are_disjoint_with_one_doi_one_pmid_and_one_known_record(records, known):
    groups = merged(*records, known=known)
    members = [index for group in groups for index in group]
    assert len(members) == len(set(members))
    for group in groups:
        assert len({records[index].doi for index in group} - {""}) <= 1
        assert len({records[index].pmid for index in group} - {""}) <= 1
        assert group[1] >= known


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(variants, max_size=8))
def test_every_record_of_a_file_is_recognised_among_its_stored_originals(file):
    recognised = {index for group in merged(*file, *file, known=len(file)) for index in group[1:]}
    assert recognised == set(range(len(file), 2 * len(file)))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(), st.text())
def test_any_text_is_accepted_and_matches_itself(title, other):
    record = Record(title=f"x{title}", authors=[other], journal=other, volume=other, pages=other, doi=other)
    assert merged(record, record, known=1) == [(0, 1)]


def test_a_group_keeps_the_fullest_of_each_field():
    early = paper(
        title=TITLE.upper(), year=2018, volume="", issue="", pages="1-8", doi="10.1000/a", keywords=["Oil"]
    )
    final = paper(title=TITLE, authors=["Muller A"], abstract=ABSTRACT, pmid="7", keywords=["oil", "Ships"])
    annotated = paper(title=f"{TITLE}. [Review] [57 refs]", journal="J Marit Med")
    assert Record(**fullest_fields([early, final, annotated])) == paper(
        abstract=ABSTRACT, doi="10.1000/a", pmid="7", keywords=["Oil", "Ships"]
    )
