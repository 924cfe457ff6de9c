import numpy as np
import pytest
from scipy import sparse
from sklearn.utils.estimator_checks import check_estimator

from learning.bagging import BaggedCWSVM
from learning.cwsvm import CWSVM

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
Y = np.array([1] * 4 + [0] * 40)
X = np.random.default_rng(0).normal(Y[:, None], 1, (44, 6))
SVM = CWSVM(loss="squared_hinge", tol=1e-7)


def test_it_passes_the_estimator_checks():
    # As for scikit-learn's own bagging: a repeated row changes the draws, and a weight does not.
    draws = {f"check_sample_weight_equivalence_on_{kind}_data": "random" for kind in ("dense", "sparse")}
    bagged = BaggedCWSVM(CWSVM({0: 1}, loss="squared_hinge", box=(-1, 1), tol=1e-2), n_estimators=2)
    check_estimator(bagged, on_skip=None, expected_failed_checks=draws)


def test_it_is_the_mean_of_svms_on_every_positive_row_and_a_draw_of_the_negative():
    bagged = BaggedCWSVM(SVM, ratio=2, random_state=0).fit(sparse.csr_array(X), Y)
    bags = bagged.estimators_samples_
    assert len({tuple(rows) for rows in bags}) == 11
    assert all(Y[rows].tolist() == [1] * 4 + [0] * 8 for rows in bags)
    alone = [SVM.fit(X[rows], Y[rows]).decision_function(X) for rows in bags]
    assert bagged.decision_function(X) == pytest.approx(np.mean(alone, axis=0), abs=0.01)


def test_the_models_differ_from_the_first_two_labels_on():
    bagged = BaggedCWSVM(SVM, random_state=0).fit(X[3:5], Y[3:5], unlabelled=X[5:])
    assert len({svm.coef_.round(3).tobytes() for svm in bagged.estimators_}) > 5


def test_unlabelled_rows_count_against_what_they_hold():
    rows, common = np.array([[1.0, 1, 0], [0, 0, 1]]), np.tile([1.0, 0, 0], (9, 1))
    without, given = (BaggedCWSVM(SVM).fit(rows, [1, 0], unlabelled=u).coef_[0] for u in (None, common))
    assert without[0] == pytest.approx(without[1])
    assert given[0] < given[1] - 0.1


@pytest.mark.parametrize(
    "wrong", [{"n_estimators": 0}, {"ratio": 0}, {"max_share": 1.5}, {"unlabelled_weight": -1}]
)
def test_a_wrong_parameter_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        BaggedCWSVM(**wrong).fit(X, Y)
