"""Successes out of trials on seeded generated tables, against R's glm and statsmodels' GLM."""

import pytest
from pytest import approx

import refclf
from tests.oracle.test_translation import run

np, pd, sm, smf = (
    pytest.importorskip(name, reason="the oracles are in tests/requirements/oracle.txt")
    for name in ("numpy", "pandas", "statsmodels.api", "statsmodels.formula.api")
)
IN_R = """
d <- read.csv("{path}")
fit <- glm(cbind(k, n - k) ~ x + f, binomial, d, weights = w, control = list(epsilon = 1e-14))
tests <- drop1(fit, test = "LRT")$LRT[-1]
cat(sprintf("%.15g", c(coef(summary(fit))[, 1:2], fit$deviance, fit$null.deviance, fit$aic, tests)))
"""


def generated(seed):
    generator = np.random.default_rng(seed)
    x, f, n = generator.normal(size=30), generator.choice(list("abc"), 30), generator.integers(1, 60, 30)
    k = generator.binomial(n, 1 / (1 + np.exp(0.5 - 1.5 * x - (f == "b"))))
    return pd.DataFrame({"x": x, "f": f, "k": k, "n": n, "w": generator.integers(1, 2 + seed % 2 * 3, 30)})


def figures(model):
    rows, goodness = model.coefficients(), model.to_dict()["goodness"]
    estimates = [row.estimate for row in rows] + [row.std_error for row in rows]
    return estimates + [goodness[name] for name in ("deviance", "null_deviance", "aic")]


@pytest.mark.parametrize("seed", range(4))
def test_every_figure_is_that_of_glm(seed, tmp_path):
    generated(seed).to_csv(path := tmp_path / "table.csv", index=False)
    model = refclf.fit(path, target="k", trials="n", weights="w", tests=True)
    expected = list(map(float, run("Rscript", "-", given=IN_R.format(path=path.as_posix())).split()))
    assert figures(model) + [test.statistic for test in model.fit_.tests] == approx(expected)


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_every_figure_is_that_of_statsmodels(seed):
    table = generated(seed).assign(rest=lambda d: d.n - d.k)
    found = smf.glm("k + rest ~ f + x", table, family=sm.families.Binomial()).fit(tol=1e-13)
    expected = [*found.params, *found.bse, found.deviance, found.null_deviance, found.aic]
    assert figures(refclf.fit(table, formula="k ~ f + x", trials="n")) == approx(expected)
