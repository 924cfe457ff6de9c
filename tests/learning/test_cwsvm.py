import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.svm import SVC, LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from learning.cwsvm import CWSVM
from learning.options import ConstraintForm, Solver
from learning.problem import constrain

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, deadline=None, max_examples=15, database=None)
seeds = st.integers(0, 10**6)
rewards = st.sampled_from([0, 0.01, 0.1, 1])
costs = st.sampled_from([0.03, 0.3, 3])


def words_and_labels(seed, rows=30, columns=24):
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % 3 == 0
    chance = np.where(y[:, None], rng.uniform(0, 0.6, columns), rng.uniform(0, 0.6, columns))
    return (rng.random((rows, columns)) < chance).astype(float), y


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
@pytest.mark.parametrize("form", ConstraintForm)
@seeded
@given(
    seed=seeds,
    ranks=st.lists(st.sampled_from([1, 2, 3, 5, -1, -2, -4]), min_size=1, max_size=10),
    cost=costs,
    reward=st.tuples(rewards, rewards, rewards),
    box=st.sampled_from([None, (-0.1, 0.2), (-100, 100)]),
)
def test_both_solvers_reach_the_same_objective(form, loss, seed, ranks, cost, reward, box):
    X, y = words_and_labels(seed)
    model = CWSVM(dict(enumerate(ranks)), form=form, C=cost, box=box, loss=loss)
    model.set_params(pair_reward=reward[0], positive_reward=reward[1], negative_reward=reward[2])
    fast = model.fit(sparse.csr_array(X), y).objective_
    assert model.box_[0] <= model.coef_[0, : len(ranks)].min()
    assert model.box_[1] >= model.coef_[0, : len(ranks)].max()
    assert fast == pytest.approx(model.set_params(solver="cvxopt").fit(X, y).objective_, rel=1e-3)


@pytest.mark.parametrize("solver", Solver)
@seeded
@given(seed=seeds, cost=costs)
def test_without_terms_it_is_a_plain_svm(solver, seed, cost):
    X, y = words_and_labels(seed)
    ours = CWSVM(C=cost, solver=solver, tol=1e-7, class_weight={True: 2}).fit(X, y)
    theirs = SVC(kernel="linear", C=cost, tol=1e-6, class_weight={True: 2}).fit(X, y)
    slack = np.maximum(0, 1 - np.where(y, 1, -1) * theirs.decision_function(X))
    assert ours.coef_ == pytest.approx(theirs.coef_, abs=5e-3)
    assert ours.objective_ == pytest.approx((theirs.coef_**2).sum() / 2 + cost * (1 + y) @ slack, rel=1e-3)


@pytest.mark.parametrize("solver", Solver)
def test_the_squared_loss_is_liblinears(solver):
    X, y = words_and_labels(1)
    ours = CWSVM(loss="squared_hinge", solver=solver, tol=1e-8).fit(X, y)
    theirs = LinearSVC(dual=False, intercept_scaling=1000, tol=1e-10).fit(X, y)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=5e-3)


@pytest.mark.parametrize("solver", Solver)
@pytest.mark.parametrize(
    ("form", "ranks", "expected"),
    [
        # Worked by hand: unseen terms feel only ½w² and the rewards, which are all 0.1.
        ("polarity", [1, 2, -2, -1], [0.2, 0.2, -0.2, -0.2]),
        ("polarity", [1, 2], [0.1, 0.1]),
        ("polarity", [-1], [-0.1]),
        ("ranked", [1, 2, -2, -1], [0.1, 0, 0, -0.1]),
        ("ranked", [1, 2, 2, -1], [0.2, 0, 0, -0.2]),
        ("linear", [1, 3, -1], [0.05, 0.05, -0.1]),
        ("linear", [-1, -3, 1], [-0.05, -0.05, 0.1]),
        ("exponential", [1, 2], [0.1 / (np.e**-0.1 - np.e**-0.2), 0.1 - 0.1 / (np.e**-0.1 - np.e**-0.2)]),
    ],
)
def test_weights_of_terms_that_no_training_row_holds(solver, form, ranks, expected):
    X, y = words_and_labels(2)
    X[:, : len(ranks)] = 0
    model = CWSVM(dict(enumerate(ranks)), form=form, box=(-9, 9), solver=solver, tol=1e-8)
    model.set_params(pair_reward=0.1, positive_reward=0.1, negative_reward=0.1).fit(X, y)
    assert model.coef_[0, : len(ranks)] == pytest.approx(expected, abs=2e-3)


def test_a_shared_scale_rewards_the_smallest_scaled_gap():
    constraints = constrain([1, 2, 4], ConstraintForm.LINEAR, (0, 10, 0))
    assert constraints.total_reward(np.array([5.0, 2.0, 1.0])) == 10 * min(3 / 1, 1 / 2)


def test_the_box_is_a_plain_svms_extreme_weights():
    X, y = words_and_labels(3)
    plain = SVC(kernel="linear", tol=1e-6).fit(X, y).coef_
    model = CWSVM({0: 1, 1: -1}, pair_reward=100, tol=1e-7).fit(X, y)
    assert model.coef_[0, :2] == pytest.approx([plain.max(), plain.min()], abs=5e-3)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"ranks": {99: 1}}, "column 99"),
        ({"ranks": {0: 0}}, "rank 0"),
        ({"form": "cubic"}, "cubic"),
        ({"solver": "guess"}, "guess"),
        ({"loss": "log"}, "log"),
        ({"C": 0}, "C == 0"),
        ({"box": (1, -1)}, "box"),
    ],
)
def test_bad_parameters_are_named(parameters, message):
    with pytest.raises(ValueError, match=message):
        CWSVM(**parameters).fit(*words_and_labels(0))


def test_it_keeps_scikit_learns_contract():
    check_estimator(CWSVM({0: 1}, loss="squared_hinge"), on_skip=None)
