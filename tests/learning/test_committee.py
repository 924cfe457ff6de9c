from dataclasses import replace

import numpy as np
import pytest

from learning.committee import BAGS, TooFewDecisions, Verdicts, vote
from learning.text.documents import Document
from tests.learning.made_up_review import made_up_review

OLD, RELEVANT = made_up_review(200, telling=0.6)


def about(topic):
    return " ".join(f"{topic}{number}" for number in range(30))


def votes(*new, old=OLD):
    return vote(old, RELEVANT, new).votes.tolist()


def test_it_keeps_the_relevant_and_spares_much_of_the_rest():
    new, relevant = made_up_review(200, seed=1, telling=0.6)
    needs_reading = vote(OLD, RELEVANT, new).needs_reading
    assert needs_reading[relevant].all()
    assert needs_reading[~relevant].mean() < 0.5


def test_one_view_is_enough_for_a_relevant_vote():
    lime = Document(about("lime"), about("lime"), about("lime").split())
    changes = {"title": about("walnut"), "abstract": about("walnut"), "keywords": about("walnut").split()}
    assert votes(lime, *(replace(lime, **{view: text}) for view, text in changes.items())) == [
        0,
        BAGS,
        BAGS,
        BAGS,
    ]


def test_a_view_that_is_lacking_does_not_vote():
    lime = Document(about("lime"), about("lime"))
    assert votes(lime, replace(lime, keywords=["unheard of"])) == [0, 0]
    bare = [replace(document, keywords=()) for document in OLD]
    assert votes(replace(lime, keywords=["walnut1"]), old=bare) == [0]


def test_a_citation_that_no_view_can_judge_needs_reading():
    assert votes(Document(""), Document("核桃油")) == [BAGS, BAGS]


def test_the_majority_decides():
    assert Verdicts(np.array([5, 6])).needs_reading.tolist() == [False, True]


def test_an_empty_update_is_no_error():
    assert votes() == []


def test_too_few_decisions_are_refused():
    with pytest.raises(TooFewDecisions, match="at least 10 relevant"):
        vote(OLD, np.arange(200) < 9, OLD)
