"""The covariance, sandwich errors and average effects against statsmodels and R, on seeded random tables."""

from decimal import Decimal, localcontext

import pytest
from pytest import approx

import refclf
from refclf import LogisticRegression
from tests.awkward_tables import patients
from tests.high_precision import DIGITS, derivatives, dot
from tests.oracle.test_translation import run

REASON = "the oracles are in tests/requirements/oracle.txt"
np, sm = (pytest.importorskip(name, reason=REASON) for name in ["numpy", "statsmodels.api"])

ROWS = 300

# An independent computation: effects from `predict`, and both derivatives by central differences.
IN_R = """
d <- read.csv("{path}", stringsAsFactors = TRUE)
fit <- glm({formula}, binomial, d, weights = w, control = list(epsilon = 1e-14))
V <- vcov(update(fit, start = coef(fit)))
if ({is_clustered}) {{
  S <- rowsum(model.matrix(fit) * d$w * (d$y - fitted(fit)), d$g)
  V <- V %*% crossprod(S) %*% V * nrow(S) / (nrow(S) - 1) * (sum(d$w) - 1) / (sum(d$w) - ncol(S))
}}
effects <- function(theta) {{
  fit$coefficients <- theta
  at <- function(name, value) {{ d[[name]] <- value; weighted.mean(predict(fit, d, type = "response"), d$w) }}
  slope <- function(name) (at(name, d[[name]] + 1e-4) - at(name, d[[name]] - 1e-4)) / 2e-4
  c(slope("x"), slope("z"), at("b", 1) - at("b", 0), at("f", "q") - at("f", "p"), at("f", "r") - at("f", "p"))
}}
theta <- coef(fit)
J <- sapply(seq_along(theta), function(j) {{
  h <- 1e-4 * (seq_along(theta) == j)
  (effects(theta + h) - effects(theta - h)) / 2e-4
}})
cat(sprintf("%.15g", c(effects(theta), sqrt(diag(J %*% V %*% t(J))), sort(sqrt(diag(V))))))
"""


def generated(seed, classes):
    random = np.random.default_rng(seed)
    g = random.integers(0, 40, ROWS)
    x = np.c_[random.normal(size=ROWS), random.uniform(1, 4, ROWS), random.integers(0, 2, ROWS)]
    scores = x @ random.normal(0, 0.3, (3, classes)) + random.normal(0, 0.7, (40, classes))[g]
    y = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    return x, y, g, random


@pytest.mark.parametrize("is_clustered", [False, True])
@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_against_statsmodels(seed, classes, is_clustered):
    x, y, g, _ = generated(seed, classes)
    data = dict(zip("xzb", x.T.tolist())) | {"y": y.tolist()} | ({"g": g.tolist()} if is_clustered else {})
    ours = refclf.fit(data, target="y", effects=True, **({"cluster": "g"} if is_clustered else {}))
    how = {"cov_type": "cluster", "cov_kwds": {"groups": g}} if is_clustered else {}
    theirs = (sm.Logit if classes == 2 else sm.MNLogit)(y, sm.add_constant(x)).fit(disp=0, tol=1e-13, **how)
    assert np.array(ours.covariance_) == approx(theirs.cov_params(), rel=1e-6, abs=1e-8)
    # Past two classes, statsmodels' change from 0 to 1 has no usable error, so compare only the slopes.
    margins, compared = theirs.get_margeff(dummy=classes == 2), 3 if classes == 2 else 2
    found = np.array([effect[1:3] for effect in ours.fit_.effects]).reshape(-1, 3, 2)[:, :compared]
    expected = np.stack([np.atleast_2d(each.T) for each in (margins.margeff, margins.margeff_se)], axis=2)
    assert found == approx(expected[:, :compared], rel=1e-6, abs=1e-9)


def test_a_caller_who_gives_arrays_gets_an_array():
    x, y, _, _ = generated(0, 2)
    found = LogisticRegression().fit(x, y).covariance_
    assert isinstance(found, np.ndarray)
    assert found == approx(sm.Logit(y, sm.add_constant(x)).fit(disp=0).cov_params(), rel=1e-6)


@pytest.mark.parametrize(
    ("seed", "formula", "is_clustered"),
    [
        (0, "y ~ x + z + b + f", False),
        (1, "y ~ x*f + b*log(z) + I(x^2)", False),
        (2, "y ~ x*f + b*log(z) + I(x^2)", True),
        (3, "y ~ x:f + sqrt(z)*x + z:log(z) + b*f", True),
    ],
)
def test_against_r(seed, formula, is_clustered, tmp_path):
    x, y, g, random = generated(seed, 2)
    rows = zip(*x.T, random.choice(list("pqr"), ROWS), y, g, random.integers(1, 4, ROWS))
    path = tmp_path / "t.csv"
    path.write_text("x,z,b,f,y,g,w\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
    script = IN_R.format(path=path.as_posix(), formula=formula, is_clustered=str(is_clustered).upper())
    expected = list(map(float, run("Rscript", "-", given=script).split()))
    options = {"cluster": "g"} if is_clustered else {}
    ours = refclf.fit(path, formula=formula, weights="w", effects=True, **options)
    by_term = {effect.term: effect for effect in ours.fit_.effects}
    effects = [by_term[term] for term in ("x", "z", "b", "f=q", "f=r")]
    errors = sorted(row.std_error for row in ours.coefficients())
    assert [e.estimate for e in effects] + [e.std_error for e in effects] + errors == approx(
        expected, rel=1e-6
    )


@pytest.mark.parametrize(
    "kind", ["paired codes", "wild weights", "powers of a year", "times", "two currencies"]
)
def test_awkward_numbers_against_80_digits(kind):
    rows, labels, weights = patients(kind, 2, 120, 2)
    weights, names = weights or [1.0] * 120, [f"c{j}" for j in range(len(rows[0]))]
    data = dict(zip(names, map(list, zip(*rows)))) | {"y": labels, "w": weights, "g": list(range(30)) * 4}
    ours = refclf.fit(data, target="y", weights="w", cluster="g", effects=True)
    with localcontext(DIGITS):
        theta = [Decimal(row.estimate) for row in ours.coefficients()]
        x, w = [[Decimal(1), *map(Decimal, row)] for row in rows], list(map(Decimal, weights))
        for _ in range(4):
            _, gradient, inverse = derivatives(theta, x, labels, w, False)
            theta = [t - dot(row, gradient) for t, row in zip(theta, inverse)]
        x, w, n, k = np.array(x), np.array(w), sum(w), len(theta)
        p = np.array([1 / (1 + min(-z, Decimal(1000)).exp()) for z in x @ theta])
        moves = (x * (w * (p - labels))[:, None]).reshape(4, 30, k).sum(axis=0) @ np.array(inverse)
        covariance, spread = moves.T @ moves * 30 / 29 * (n - 1) / (n - k), w * p * (1 - p) / n
        assert [row.std_error**2 for row in ours.coefficients()] == approx(
            np.diag(covariance).astype(float), rel=1e-6, abs=0
        )
        for j, (effect, column) in enumerate(zip(ours.effects(), ours.encoding.columns), 1):
            gradient = theta[j] * (spread * (1 - 2 * p)) @ x
            gradient[j] += sum(spread)
            variance = float(gradient @ covariance @ gradient)
            assert column.binary or effect.std_error**2 == approx(variance, rel=1e-6, abs=0)
