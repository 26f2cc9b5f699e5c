"""Calibration beside scikit-learn's, coupling beside SciPy's solver, and log losses on fresh rows."""

import math
from itertools import combinations

import pytest
from pytest import approx

import refclf
from refclf import SVM, LPSeparator
from refclf.learn.coupling import couple
from refclf.learn.cross_validation import make_splits
from refclf.numerics.generator import Generator

REASON = "the oracles are in tests/requirements/oracle.txt"
np, optimize, special, calibration, metrics, pipeline, preprocessing, svm = (
    pytest.importorskip(name, reason=REASON)
    for name in [
        *("numpy", "scipy.optimize", "scipy.special", "sklearn.calibration", "sklearn.metrics"),
        *("sklearn.pipeline", "sklearn.preprocessing", "sklearn.svm"),
    ]
)


def problem(seed, classes=2, count=150, width=3):
    """Overlapping normal clouds, and whole-number weights."""
    random = np.random.default_rng(seed)
    X, labels = random.normal(size=(count, width)), random.integers(classes, size=count)
    X[np.arange(count), labels] += 1.5
    return X, labels, random.integers(1, 4, count)


def splits(y, seed):
    return [tuple(map(np.array, split)) for split in make_splits(y.tolist(), 5, Generator(seed))]


def calibrated(estimator, folds):
    return calibration.CalibratedClassifierCV(estimator, method="sigmoid", ensemble=False, cv=folds)


def coupled(r, classes):
    """The quadratic program, with its bounds, from the later class's probability in each pair."""
    gaps = np.zeros((len(r), classes))
    for row, (k, m), later in zip(gaps, combinations(range(classes), 2), r):
        row[[k, m]] = later, later - 1
    p, _ = optimize.nnls(np.vstack([gaps, np.ones(classes)]), [0] * len(r) + [1])
    return p / p.sum()  # the objective is homogeneous, so a soft constraint only shrinks the answer


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_weighted_svm_has_scikit_learns_probabilities(seed, kernel, classes):
    X, y, weights = problem(seed, classes)
    ours = SVM(kernel=kernel, gamma=0.3, multiclass="ovr", calibrate=True, seed=seed).fit(X, y, weights)
    machine = svm.SVC(kernel=kernel, gamma=0.3, tol=1e-9)
    sides = [y == k for k in range(classes)]
    theirs = [
        calibrated(machine, splits(y, seed)).fit(X, side, weights).predict_proba(X)[:, 1] for side in sides
    ]
    assert ours.predict_proba(X) == approx((theirs / np.sum(theirs, axis=0)).T, abs=1e-4)


def test_scaling_and_gamma_are_learned_inside_each_fold_by_any_number_of_jobs():
    X, y, _ = problem(0)
    X = np.exp(X) * [1, 10, 100]
    data = {**{f"c{j}": column for j, column in enumerate(X.T)}, "y": y}
    steps = pipeline.make_pipeline(preprocessing.StandardScaler(), svm.SVC(tol=1e-9))
    one, two = (refclf.fit(data, SVM(kernel="rbf", calibrate=True, jobs=jobs), target="y") for jobs in (1, 2))
    assert one.to_dict() == two.to_dict()
    assert one.predict_proba(data) == approx(
        calibrated(steps, splits(y, 0)).fit(X, y).predict_proba(X), abs=1e-4
    )


def test_one_vs_one_couples_the_sigmoids_of_the_pairs():
    X, y, _ = problem(1, classes=4, count=240, width=4)
    r = []
    for pair in combinations(range(4), 2):
        members = np.flatnonzero(np.isin(y, pair))
        folds = [[np.flatnonzero(np.isin(members, rows)) for rows in split] for split in splits(y, 0)]
        machine = calibrated(svm.SVC(gamma=0.3, tol=1e-9), folds).fit(X[members], y[members])
        r.append(machine.predict_proba(X)[:, 1])
    ours = SVM(kernel="rbf", gamma=0.3, calibrate=True).fit(X, y)
    assert ours.predict_proba(X) == approx(np.array([coupled(row, 4) for row in zip(*r)]), abs=1e-4)


@pytest.mark.parametrize("classes", [3, 10, 50])
@pytest.mark.parametrize("size", [1, 5, 100])
def test_coupling_solves_its_quadratic_program(classes, size):
    log_odds = size * np.random.default_rng(classes).normal(size=math.comb(classes, 2))
    expected = coupled(special.expit(log_odds), classes)
    assert np.exp(couple(log_odds.tolist(), classes)) == approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    "estimator",
    [LPSeparator(calibrate=True), SVM(C=1e4, calibrate=True)],
    ids=repr,
)
def test_probabilities_hold_on_fresh_rows_where_the_classes_are_only_just_separable(estimator):
    """There the folds' coefficients and the final ones differ most in length.

    The true probabilities have a log loss of 0.33, and a coin 0.69.
    """
    for seed in range(6):
        X, y, _ = problem(seed, count=2080, width=15)
        p = estimator.fit(X[:80], y[:80]).predict_proba(X[80:])
        assert metrics.log_loss(y[80:], p) < 0.55
