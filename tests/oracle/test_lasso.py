"""The lasso and the elastic net on generated tables, against scikit-learn and R's glmnet."""

import pytest
from pytest import approx

from refclf import LogisticRegression
from tests.oracle.test_translation import installed_in_r, run

REASON = "the oracles are in tests/requirements/oracle.txt"
np, sparse, special, linear_model = (
    pytest.importorskip(name, reason=REASON)
    for name in ("numpy", "scipy.sparse", "scipy.special", "sklearn.linear_model")
)
# The classes, whether the table is wide and sparse, whether it has weights, l1 and l2.
CASES = [
    (2, False, False, 3.0, 0.0),
    (2, False, True, 2.0, 4.0),
    (2, True, True, 0.7, 0.0),
    (2, True, False, 0.4, 1.0),
    (3, False, True, 2.0, 0.0),
    (4, False, False, 1.5, 0.0),
    (3, True, False, 0.6, 0.0),
    (4, True, True, 1.0, 0.5),
]
cases = pytest.mark.parametrize(("classes", "is_sparse", "is_weighted", "l1", "l2"), CASES)


def problem(classes, is_sparse, is_weighted):
    random = np.random.default_rng(classes)
    X = random.normal(size=(100, 120 if is_sparse else 12))
    X = X * (random.uniform(size=X.shape) < 0.1) if is_sparse else X + 0.8 * X[:, :1]
    y = np.argmax(X[:, :6] @ random.normal(size=(6, classes)) + random.gumbel(size=(100, classes)), axis=1)
    return X, y, random.uniform(0.2, 3, 100) if is_weighted else np.ones(100)


def objective(b, W, X, y, c, l1, l2):
    z = X @ W.T + b
    z = np.hstack([0 * z, z]) if len(W) == 1 else z
    return (
        c @ (special.logsumexp(z, axis=1) - z[range(len(y)), y]) + l1 * abs(W).sum() + l2 * (W**2).sum() / 2
    )


def check(theirs, X, y, c, l1, l2, is_sparse):
    ours = LogisticRegression(l1=l1, l2=l2).fit(sparse.csr_matrix(X) if is_sparse else X, y, c)
    b, W = np.array(ours.intercept_), np.array(ours.coef_)
    assert ours.objective_ == approx(objective(b, W, X, y, c, l1, l2), rel=1e-12)
    assert ours.objective_ == approx(objective(*theirs, X, y, c, l1, l2), rel=1e-8)
    if l2 or len(W) % 2:  # else a shift of one column's coefficients can cost nothing
        assert ((W == 0) == (theirs[1] == 0)).all()


@cases
def test_against_scikit_learn(classes, is_sparse, is_weighted, l1, l2):
    X, y, c = problem(classes, is_sparse, is_weighted)
    settings = {"C": 1 / (l1 + l2), "l1_ratio": l1 / (l1 + l2), "tol": 1e-9, "max_iter": 100_000}
    theirs = linear_model.LogisticRegression(solver="saga", random_state=0, **settings).fit(X, y, c)
    check((theirs.intercept_, theirs.coef_), X, y, c, l1, l2, is_sparse)


@cases
def test_against_glmnet(tmp_path, classes, is_sparse, is_weighted, l1, l2):
    """It divides the loss by the total weight."""
    if "glmnet" not in installed_in_r():
        pytest.skip("needs R's glmnet, from Debian's r-cran-glmnet")
    X, y, c = problem(classes, is_sparse, is_weighted)
    np.savetxt(path := tmp_path / "table.txt", np.column_stack([y, c, X]))
    script = f"""
        d <- as.matrix(read.table("{path.as_posix()}"))
        fit <- glmnet::glmnet(d[, -(1:2)], d[, 1], weights = d[, 2], standardize = FALSE,
            family = "{"binomial" if classes == 2 else "multinomial"}", thresh = 1e-16, maxit = 1e7,
            alpha = {l1 / (l1 + l2)}, lambda = {(l1 + l2) / c.sum()})
        cat("RESULTS", sprintf("%.17g", unlist(lapply(c(coef(fit)), as.vector))))
    """
    printed = run("Rscript", "-", given=script).split("RESULTS")[1]
    thetas = np.array(printed.split(), float).reshape(-1, X.shape[1] + 1)
    check((thetas[:, 0], thetas[:, 1:]), X, y, c, l1, l2, is_sparse)
