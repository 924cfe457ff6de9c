from learning.text.documents import Document
from learning.text.suggestions import suggest_terms
from learning.text.terms import Term

RELEVANT = [Document("Sleep in the Double-Blind", "sleep. Diaries")] * 20
IRRELEVANT = [Document("Sleep of mice 2020")] * 30 + [Document("Sleep")] * 10


def test_it_suggests_what_tells_the_kinds_apart():
    assert suggest_terms(RELEVANT, IRRELEVANT) == [
        ("double-blind", 1, 1.0, 0.0),
        ("diaries", 1, 1.0, 0.0),
        ("mice", -1, 0.0, 0.75),
    ]


def test_it_leaves_out_what_is_labelled_already():
    known = [Term("diar*", 1), Term("MICE", -2), Term("double blind", 2)]
    assert suggest_terms(RELEVANT, IRRELEVANT, known) == []


def test_it_needs_enough_of_both_kinds():
    assert suggest_terms(RELEVANT, []) == suggest_terms(RELEVANT[:1], IRRELEVANT[:1]) == []
