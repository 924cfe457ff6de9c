import pytest

from screening.rules.consensus import Vote, settle

R, M, N = "relevant", "maybe", "irrelevant"


@pytest.mark.parametrize(
    ("labels", "required", "status", "learnt"),
    [
        ([], 1, "unscreened", 0),
        ([R], 1, "relevant", 1),
        ([N], 1, "irrelevant", -1),
        ([M], 1, "maybe", 0),
        ([R], 2, "awaiting_vote", 1),
        ([M], 2, "awaiting_vote", 0),
        ([N, N], 2, "irrelevant", -1),
        ([R, N], 2, "conflict", 0),
        ([R, N], 1, "conflict", 0),
        ([N, M], 2, "maybe", -1),
        ([R, N], 3, "awaiting_vote", 0),
        ([N, N, R], 3, "conflict", 0),
    ],
)
def test_votes_give_a_status_and_what_the_model_learns(labels, required, status, learnt):
    votes = [Vote(member, label) for member, label in enumerate(labels)]
    assert settle(votes, required) == (status, len(labels), learnt)


def test_a_ruling_outranks_votes_and_a_vote_outranks_the_machine():
    assert settle([Vote(1, N), Vote(2, N)], 2, ruling=R) == ("relevant", 2, 1)
    assert settle([Vote(1, R)], 1, by_machine=True) == ("relevant", 1, 1)
    assert settle([], 1, by_machine=True) == ("machine_excluded", 0, 0)


def test_an_answer_stands_in_for_a_chain_of_maybes():
    chain = [Vote(1, M), Vote(2, M, stands_in_for=1), Vote(3, R, stands_in_for=1)]
    assert settle(chain, 1) == ("relevant", 1, 1)
    assert settle(chain[:2], 1) == ("maybe", 1, 0)
    assert settle(chain[::2], 1) == ("relevant", 1, 1)
    assert settle(chain, 2) == ("awaiting_vote", 1, 1)


def test_a_maybe_changed_after_its_answer_counts_again():
    assert settle([Vote(1, R), Vote(2, N, stands_in_for=1)], 1).status == "conflict"
