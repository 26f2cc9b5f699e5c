"""The core's special functions, optimisers and diagnosis of separation, compared live with SciPy."""

import pytest
from pytest import approx

from refclf.learn import logistic
from refclf.numerics import sigmoid
from refclf.numerics.distributions import chi_square_tail, critical_z
from refclf.optimize.minimize import METHODS, converged, minimize
from tests.laws.cases import diagnose

REASON = "SciPy is the oracle: install tests/requirements/oracle.txt"
np = pytest.importorskip("numpy", reason=REASON)
optimize = pytest.importorskip("scipy.optimize", reason=REASON)
special = pytest.importorskip("scipy.special", reason=REASON)


def close(value, rel=1e-14):
    return approx(value, rel=rel, abs=1e-300)


def test_the_sigmoid_and_its_kin():
    for z in [sign * 10.0**power for sign in (-1, 1) for power in np.linspace(-20, 3, 70).tolist()]:
        assert sigmoid.sigmoid(z) == close(special.expit(z))
        assert sigmoid.softplus(z) == close(-special.log_expit(-z))
        assert sigmoid.logit(sigmoid.sigmoid(z)) == close(special.logit(sigmoid.sigmoid(z)))
        assert sigmoid.log_sum_exp([z, 1.0, -z]) == close(special.logsumexp([z, 1.0, -z]))
        assert sigmoid.softmax([z, 1.0, -z]) == close(special.softmax([z, 1.0, -z]).tolist())


@pytest.mark.parametrize("freedom", [1, 2, 3, 7, 50, 999, 10_000])
def test_the_chi_square_tail(freedom):
    for statistic in (freedom * np.geomspace(0.01, 100, 41)).tolist():
        assert chi_square_tail(statistic, freedom) == close(special.chdtrc(freedom, statistic), 1e-9)


def test_the_normal_quantile():
    for level in 0.5, 0.9, 0.95, 0.99, 0.999:
        assert critical_z(level) == close(-special.ndtri((1 - level) / 2), 1e-12)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("method", METHODS)
def test_every_optimiser_finds_scipys_root_of_the_gradient(method, seed):
    random = np.random.default_rng(seed)
    rows = np.c_[np.ones(60), random.normal(size=(60, 4))]
    labels, weights = (rows[:, 1] + random.logistic(size=60) > 0).astype(int), random.uniform(0.1, 3, 60)

    def gradient(theta):
        return rows.T @ (weights * (special.expit(rows @ theta) - labels)) + 0.5 * np.r_[0, theta[1:]]

    problem = logistic.make_problem(rows.tolist(), labels.tolist(), weights.tolist(), 0.5)
    state, _ = minimize(logistic.objective(problem), [0.0] * 5, METHODS[method])
    assert converged(state)
    assert state.point.theta == approx(optimize.root(gradient, np.zeros(5), tol=1e-12).x.tolist(), abs=1e-7)


def by_linprog(rows, labels):
    """The kind of separation and its rows. Maximise Σ t, where 0 ≤ t ≤ 1 and each t is at most its lead."""
    classes = np.eye(max(labels) + 1)
    rivals = [(i, k) for i, y in enumerate(labels) for k in range(len(classes)) if k != y]
    leads = np.array([np.kron(classes[labels[i]] - classes[k], np.r_[1, rows[i]]) for i, k in rivals])
    count, width = leads.shape
    costs, bounds = [0] * width + [-1] * count, [(None, None)] * width + [(0, 1)] * count
    positive = (
        optimize.linprog(costs, np.c_[-leads, np.eye(count)], [0] * count, bounds=bounds).x[width:] > 0.5
    )
    kind = "complete" if positive.all() else "quasi-complete" if positive.any() else "none"
    return kind, sorted({i for (i, _), separated in zip(rivals, positive) if separated})


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_the_diagnosis_of_separation(classes):
    kinds = set()
    for seed in range(60):
        random = np.random.default_rng(seed)
        count, width = random.integers(classes, 10 * classes), random.integers(1, 4)
        rows = random.integers(-2, 3, (count, width)).astype(float)
        scores = rows @ random.normal(size=(width, classes)) + random.normal(size=(count, classes))
        labels = [*range(classes), *scores.argmax(axis=1).tolist()[classes:]]
        found = diagnose((rows * 10.0 ** random.integers(-8, 9, width)).tolist(), labels)
        assert (
            (found.kind, found.rows) == by_linprog(rows, labels) == by_linprog(rows[:, found.columns], labels)
        )
        kinds.add(found.kind)
    assert kinds == {"none", "quasi-complete", "complete"}
