import json
from dataclasses import asdict

import pytest

from screening.formats import EarlierWork, FiledDecision, FormatError, Survey, WorkColumn, extract_work

from ..samples import records

RAYYAN_NOTE = (
    'Cited by: 3 | RAYYAN-INCLUSION: {"Ada"=>"Included", "Ken I."=>"Maybe"} | RAYYAN-LABELS: knee,rct | '
    'RAYYAN-EXCLUSION-REASONS: wrong outcome | USER-NOTES: {"Ada"=>["see \\"table\\" [2]", "ask"]}'
)


def votes(labels):
    return [FiledDecision(person, label) for person, label in labels.items()]


def as_proposed(data):
    found = records(data)
    stored = json.dumps([asdict(proposal.column) for proposal in Survey(found).proposals()])
    return [extract_work(record, [WorkColumn(**column) for column in json.loads(stored)]) for record in found]


@pytest.mark.parametrize(
    "data",
    [
        f"TY  - JOUR\nTI  - Moss\nN1  - {RAYYAN_NOTE}\nER  -",
        'title,notes\nMoss,"' + RAYYAN_NOTE.replace('"', '""') + '"',
    ],
    ids=["ris", "csv"],
)
def test_rayyan(data):
    notes = {"": "Cited by: 3", "Ada": 'see "table" [2]\nask'}
    decisions = {"Ada": "relevant", "Ken I.": "maybe"}
    assert as_proposed(data) == [
        EarlierWork(votes(decisions), notes, ["knee", "rct"], [("", "wrong outcome")])
    ]


def test_abstrackr_where_zero_is_maybe():
    works = as_proposed(
        "(internal) id,(source) id,pubmed id,title,tags,consensus,labeled_at,ada,labeled_at,ken,labeled_at,"
        "general notes (ada),outcome notes (ada),general notes (ken)\n"
        '1,a,0,Moss,"knee,rct",x,,0,2020-01-01,-1,2020-01-02,small,pain,\n'
        "citations that are not yet labeled by anyone\n"
        "2,b,none,Fern,\n"
    )
    first = EarlierWork(votes({"ada": "maybe", "ken": "irrelevant"}), {"ada": "small\npain"}, ["knee", "rct"])
    assert works == [first, EarlierWork()]


def test_asreview_where_zero_is_irrelevant():
    table = "title,asreview_label,asreview_note,asreview_tag_small_trial\nA,1.0,ok,1\nB,0,,0\nC,,,\n"
    first = EarlierWork(votes({"": "relevant"}), {"": "ok"}, ["small trial"])
    assert as_proposed(table) == [first, EarlierWork(votes({"": "irrelevant"})), EarlierWork()]
    ris = "".join(
        f"TY  - JOUR\nTI  - A\nN1  - ASReview_{label}\nER  -\n" for label in ("irrelevant", "not_seen")
    )
    assert as_proposed(ris) == [EarlierWork(votes({"": "irrelevant"})), EarlierWork()]


def test_nothing_is_a_decision_unless_mapped():
    (record,) = records("title,decision\nMoss,relevant\n")
    assert extract_work(record, []) == EarlierWork()


def test_zero_is_not_guessed_beside_minus_one():
    works = as_proposed("title,label\nA,1\nB,0\nC,-1\n")
    assert [work.votes for work in works] == [votes({"": "relevant"}), [], []]
    assert works[1].problems == ["“0” under “label” is not mapped to a decision."]


def test_any_column_can_be_mapped():
    found = records("title,Ada's vote\nA,KEEP\nB,drop\nC,later\nD,keep\n")
    (proposal,) = Survey(found).proposals()
    assert (proposal.is_guess, proposal.seen) == (True, {"keep": 2, "drop": 1, "later": 1})
    mapping = [WorkColumn("Ada's vote", "decision", "Ada", {"Keep": "relevant", "drop": "irrelevant"})]
    works = [extract_work(record, mapping) for record in found]
    assert [[vote.label for vote in work.votes] for work in works] == [
        ["relevant"],
        ["irrelevant"],
        [],
        ["relevant"],
    ]
    assert [len(work.problems) for work in works] == [0, 0, 1, 0]


def test_columns_that_disagree_give_no_decision():
    (work,) = as_proposed("title,decision,included\nMoss,relevant,no\n")
    assert (work.votes, work.problems) == (
        [],
        ["One person's columns disagree: irrelevant and relevant."],
    )


@pytest.mark.parametrize("wrong", [{"kind": "vote"}, {"kind": "decision", "values": {"1": "yes"}}])
def test_a_wrong_mapping_is_refused(wrong):
    with pytest.raises(FormatError, match="one of"):
        WorkColumn("label", **wrong)
