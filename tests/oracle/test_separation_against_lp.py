"""Generated tables with planted separation, judged by SciPy's linear programs and by statsmodels."""

import pytest
from pytest import approx

from refclf import LogisticRegression

REASON = "the oracles are in tests/requirements/oracle.txt"
np = pytest.importorskip("numpy", reason=REASON)
sm = pytest.importorskip("statsmodels.api", reason=REASON)
optimize, special = (pytest.importorskip(f"scipy.{name}", reason=REASON) for name in ("optimize", "special"))


def generated(seed, classes=2):
    """Two factors with rare levels, some numbers, and some of several ways to separate a few rows."""
    draw = np.random.default_rng(seed)
    count = int(draw.choice([25, 60, 200, 1500]))
    factors = [draw.choice(size, count, p=draw.dirichlet([0.7] * size)) for size in draw.integers(2, 12, 2)]
    numbers = draw.integers(-4, 5, (count, 3)) / 2
    y = (numbers @ draw.normal(size=(3, classes)) / 2 + draw.gumbel(size=(count, classes))).argmax(axis=1)
    extra = []
    for way in draw.choice(6, draw.integers(0, 4)):
        few, factor = draw.random(count) < max(0.03, 4 / count), factors[draw.integers(2)]
        if way == 0:  # a level, which may be the reference
            y[factor == draw.choice(np.unique(factor)[:2])] = draw.integers(2)
        elif way == 1:  # two columns that differ only in rows of one class
            extra.append(numbers[:, 0] + few * (y == 1) * draw.integers(1, 4, count))
        elif way == 2:  # a slope within a few rows, which separates them
            extra += [1.0 * few, few * (y - 0.5 + draw.integers(-2, 3)) * 2]
        elif way == 3:  # a year that is the same in nearly every row
            extra.append(2020.0 + few * (y == 0))
        elif way == 4:  # a column that is dependent in all the rows
            extra.append(numbers[:, 1] - 2 * numbers[:, 2] + 3)
        else:  # more columns than their few rows need
            extra += list(few * draw.integers(-2, 4, (3, count)))
    levels = [1.0 * (factor == level) for factor in factors for level in np.unique(factor)[1:]]
    X = np.column_stack([*numbers.T, *levels, *extra])
    y[:classes] = range(classes)
    return X[:, draw.permutation(X.shape[1])], y, draw.integers(1, 4, count) if seed % 3 else np.ones(count)


def separated(A):
    """Which margins can be positive: maximise Σ t, with 0 ≤ t ≤ 1 and t ≤ Ad."""
    sparse, (count, width) = pytest.importorskip("scipy.sparse"), A.shape
    costs, bounds = [0] * width + [-1] * count, [(None, None)] * width + [(0, 1)] * count
    found = optimize.linprog(costs, sparse.hstack([-A, sparse.eye(count)]), np.zeros(count), bounds=bounds)
    return found.x[width:] > 0.5


def limit(A, j):
    """From whether any separating direction raises the coefficient, and whether any lowers it."""
    bounds = [(-1, 1) if k == j else (None, None) for k in range(A.shape[1])]
    unit = np.eye(A.shape[1])[j]
    moves = [optimize.linprog(s * unit, -A, np.zeros(len(A)), bounds=bounds).fun < -0.5 for s in (-1, 1)]
    return [["finite", "-inf"], ["+inf", "undetermined"]][moves[0]][moves[1]]


def independent(X):
    kept = []
    for j in range(X.shape[1]):
        kept += [j] * int(np.linalg.matrix_rank(X[:, [*kept, j]]) > len(kept))
    return kept


@pytest.mark.parametrize("seed", range(40))
def test_two_classes(seed):
    X, y, weights = generated(seed)
    model, whole = LogisticRegression().fit(X, y, weights), np.column_stack([np.ones(len(y)), X])
    kept, details = independent(whole), model.fit_.details
    A = (2 * y - 1)[:, None] * whole[:, kept]
    apart = separated(A)
    kind = "complete" if apart.all() else "quasi-complete" if apart.any() else "none"
    assert (model.separation_.kind, model.separation_.rows) == (kind, list(np.flatnonzero(apart)))
    if kind != "quasi-complete":
        assert details.limits is None and model.l2_ == (kind == "complete")
        return
    limits = [limit(np.unique(A, axis=0), j) for j in range(len(kept))]
    assert [details.limits[j] for j in kept] == limits
    assert details.dependent == [j - 1 for j in range(whole.shape[1]) if j not in kept]

    columns = [kept[j] for j in independent(whole[~apart][:, kept])]
    glm = sm.GLM(y[~apart], whole[~apart][:, columns], sm.families.Binomial(), freq_weights=weights[~apart])
    exact, theta = glm.fit(tol=1e-13), np.r_[model.intercept_, model.coef_[0]]
    assert details.goodness.deviance == approx(exact.deviance, rel=1e-8)
    assert model.l2_ == (0.1 if seed == 24 else 1)  # there the usual penalty is worse than no model
    gradient = whole.T @ (weights * (special.expit(whole @ theta) - y))
    for j, found in zip(kept, limits):
        if found == "finite":
            place = columns.index(j)
            expected = exact.params[place], exact.bse[place]
            assert (theta[j], model.std_errors_[0][j]) == approx(expected, rel=1e-5, abs=1e-7)
        else:  # the penalised cost is flat in it
            is_flag = j > 0 and set(whole[:, j]) == {0, 1}
            penalty = 1 if is_flag else np.cov(whole[:, j], aweights=weights, bias=True)
            assert gradient[j] + model.l2_ * penalty * theta[j] == approx(
                0, abs=1e-6 * np.abs(whole[:, j]).max()
            )


@pytest.mark.parametrize("seed", range(15))
def test_more_classes_claim_only_what_is_so(seed):
    X, y, weights = generated(seed, classes=3)
    found, whole = LogisticRegression().fit(X, y, weights).separation_, np.column_stack([np.ones(len(y)), X])
    signs = [(i, np.eye(3)[y[i]] - np.eye(3)[k]) for i in range(len(y)) for k in range(3) if k != y[i]]
    apart = separated(np.array([np.kron(sign[1:], whole[i]) for i, sign in signs]))
    kind = "complete" if apart.all() else "quasi-complete" if apart.any() else "none"
    assert kind in found.kind.split(" or ")
    assert set(found.rows) <= {i for (i, _), positive in zip(signs, apart) if positive}
