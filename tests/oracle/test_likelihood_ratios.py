"""Profile intervals and tests of terms on seeded random tables, against R, statsmodels and SciPy."""

import csv

import pytest
from pytest import approx

import refclf
from refclf import LogisticRegression
from tests.awkward_tables import patients
from tests.oracle.test_translation import installed_in_r, run

REASON = "the oracles are in tests/requirements/oracle.txt"
np, sm, optimize, special, stats = (
    pytest.importorskip(name, reason=REASON)
    for name in ("numpy", "statsmodels.api", "scipy.optimize", "scipy.special", "scipy.stats")
)
pytestmark = pytest.mark.filterwarnings("ignore::refclf.errors.SeparationWarning")

GROUPS = [[1], [2], [3, 4], [5]]  # the columns of X for a, b, f and c


def table_of(seed, count, classes=2, strength=0.7):
    """The table, and its model matrix, labels and weights."""
    draw = np.random.default_rng(seed)
    a, b, c = draw.normal(size=count), draw.integers(0, 5, count), draw.random(count) < 0.3
    f = np.r_[0, 1, 2, draw.choice(3, count - 3, p=[0.5, 0.3, 0.2])]
    score = strength * (a - 0.3 * (b - 2) + (f == 2) + c - 0.5)
    y = (np.outer(score, range(classes)) + draw.gumbel(size=(count, classes))).argmax(axis=1)
    n = draw.integers(1, 4, count) if seed % 2 else np.ones(count)
    table = {"a": a, "b": b, "f": np.array(list("pqr"))[f], "c": 1 * c, "y": y, "n": n}
    return {name: x.tolist() for name, x in table.items()}, (
        np.c_[np.ones(count), a, b, f == 1, f == 2, c],
        y,
        n,
    )


def fitted(table, firth=False, intervals="profile", **options):
    estimator = LogisticRegression(firth=firth, intervals=intervals)
    return refclf.fit(table, estimator, target="y", weights="n", tests=True, **options)


def profiles_of(model):
    return [profile for row in model.fit_.details.profiles for profile in row if profile]


def least_cost(X, y, n, held, firth=False):
    """By SciPy, with the entries of θ in `held` at their values. On separated data it nears the bound."""
    others = range(1, y.max() + 1)
    theta = np.zeros(len(others) * X.shape[1])
    theta[list(held)] = list(held.values())
    free = np.setdiff1d(range(len(theta)), list(held))

    def derivatives(unknowns):
        theta[free] = unknowns
        z = np.c_[np.zeros(len(y)), X @ theta.reshape(len(others), -1).T]
        log_p = z - special.logsumexp(z, axis=1, keepdims=True)
        p = np.exp(log_p)
        cost, errors = -n @ log_p[range(len(y)), y], n * (p - np.eye(p.shape[1])[y]).T[1:]
        H = np.block([[X.T * (n * p[:, k] * ((k == m) - p[:, m])) @ X for m in others] for k in others])
        if firth:
            leverages = n * p[:, 0] * p[:, 1] * (X @ np.linalg.inv(H) * X).sum(axis=1)
            cost, errors = cost - np.linalg.slogdet(H)[1] / 2, errors - leverages * (0.5 - p[:, 1])
        return cost, (errors @ X).ravel()[free], H[np.ix_(free, free)]

    how = {"method": "BFGS"} if firth else {"method": "trust-exact", "hess": lambda u: derivatives(u)[2]}
    return optimize.minimize(
        lambda u: derivatives(u)[:2], theta[free], jac=True, options={"gtol": 1e-9}, **how
    ).fun


def assert_tests(model, data, firth=False):
    best, rivals = least_cost(*data, {}, firth), data[1].max()
    assert [test.term for test in model.tests()] == ["a", "b", "f", "c"]
    for test, group in zip(model.tests(), GROUPS):
        held = {6 * k + j: 0.0 for k in range(rivals) for j in group}
        statistic = 2 * (least_cost(*data, held, firth) - best)
        assert (test.statistic, test.df) == approx((statistic, len(held)), abs=1e-6)
        assert test.p_value == approx(stats.chi2.sf(statistic, len(held)), abs=1e-4, rel=1e-6)


def assert_profiles(profiles, data, firth=False):
    """An end is infinite just if a direction that lowers no margin moves the coefficient that way."""
    (X, y, _), best = data, least_cost(*data, {}, firth)
    for j, (statistic, p_value, low, high) in enumerate(profiles):
        assert statistic == approx(2 * (least_cost(*data, {j: 0.0}, firth) - best), abs=1e-6)
        assert p_value == approx(stats.chi2.sf(statistic, 1))
        for side, end in (-1, low), (1, high):
            if np.isfinite(end):
                assert 2 * (least_cost(*data, {j: end}, firth) - best) == approx(
                    stats.chi2.ppf(0.95, 1), abs=1e-6
                )
            else:
                margins = X * (2 * y - 1)[:, None]
                assert (
                    optimize.linprog(-side * np.eye(X.shape[1])[j], -margins, 0 * y, bounds=(-1, 1)).fun
                    < -1e-6
                )
        assert low < high


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("classes", "firth"), [(2, False), (2, True), (3, False)])
def test_every_figure_against_scipy(seed, classes, firth):
    table, data = table_of(seed, 50 if firth else 120, classes)
    model = fitted(table, firth)
    assert len(profiles_of(model)) == 6 * (classes - 1)
    assert_tests(model, data, firth)
    assert_profiles(profiles_of(model), data, firth)


@pytest.mark.parametrize("classes", [2, 3])
def test_separated_tables_against_the_bound_that_scipy_nears(classes):
    kinds = set()
    for seed in range(12):
        table, data = table_of(seed, 24, classes, strength=2.0)
        if min(np.bincount(data[1], minlength=classes)) > 1:
            model = fitted(table, intervals="profile" if classes == 2 else "wald")
            kinds.add(model.fit_.details.separation.kind)
            assert_tests(model, data)
            assert_profiles(profiles_of(model) if classes == 2 else [], data)
    assert kinds >= {"complete", "quasi-complete"}


@pytest.mark.parametrize("kind", ["powers of a year", "times", "two currencies"])
def test_nearly_dependent_columns_against_scipy_on_a_plain_basis(kind):
    """The last coefficient is the same in any basis that mixes into a column only earlier ones."""
    rows, labels, _ = patients(kind, 0)
    found = LogisticRegression(intervals="profile").fit(rows, labels).fit_.details.profiles[0][-1]
    X = np.array(rows)
    if kind == "powers of a year":
        X[:, 3:] = (X[:, 3:4] - 2015) ** [1, 2, 3]
    X = X - X[0]
    Q, R = np.linalg.qr(np.c_[np.ones(len(X)), X])
    scaled = found._replace(**dict(zip(["low", "high"], sorted(R[-1, -1] * np.array(found[2:])))))
    assert_profiles([scaled], (Q[:, ::-1], np.array(labels), np.ones(len(X))))


@pytest.mark.parametrize("classes", [2, 3])
def test_tests_against_statsmodels(classes):
    table, (X, y, _) = table_of(6, 200, classes)

    def log_likelihood(dropped):
        return sm.MNLogit(y, np.delete(X, dropped, axis=1)).fit(disp=False).llf

    expected = [2 * (log_likelihood([]) - log_likelihood(group)) for group in GROUPS]
    assert [test.statistic for test in fitted(table, intervals="wald").tests()] == approx(expected, abs=1e-6)


def in_r(table, folder, lines):
    with (folder / "table.csv").open("w", newline="") as file:
        csv.writer(file).writerows([table, *zip(*table.values())])
    script = [f'd <- read.csv("{(folder / "table.csv").as_posix()}")', *lines]
    printed = run("Rscript", "-", given="\n".join([*script, 'cat("RESULTS", sprintf("%.15g", found))\n']))
    return list(map(float, printed.split("RESULTS")[1].split()))


@pytest.mark.parametrize(
    ("seed", "formula"), list(enumerate(["a*f + b + c", "a + I(a^2) + f*c + sqrt(b)", "a*c*f + b"]))
)
def test_confint_and_drop1_of_rs_glm(seed, formula, tmp_path):
    table, _ = table_of(seed, 400)
    model = fitted(table, formula=f"~ {formula}")
    lines = [
        f"fit <- glm(y ~ {formula}, binomial, d, n, epsilon = 1e-12)",
        'x <- drop1(fit, test = "LRT")[-1, ]',
    ]
    expected = in_r(table, tmp_path, [*lines, "found <- c(t(x[, c(4, 1, 5)]), t(confint(fit)))"])
    figures = [x for test in model.tests() for x in test[1:]]
    assert figures == approx(expected[: len(figures)], abs=1e-6)
    ends = [x for profile in profiles_of(model) for x in profile[2:]]
    assert ends == approx(expected[len(figures) :], abs=2e-3)  # R interpolates between a few points


def test_softmax_against_rs_multinom(tmp_path):
    if "nnet" not in installed_in_r():
        pytest.skip("needs R's nnet, from Debian's r-cran-nnet")
    table, _ = table_of(1, 300, 3)
    lines = [
        "fit <- function(f) nnet::multinom(f, d, n, reltol = 1e-14, maxit = 1000, trace = FALSE)$deviance",
        "found <- c(fit(y ~ a*f), fit(y ~ a + f + b)) - fit(y ~ a*f + b)",
    ]
    tests = fitted(table, intervals="wald", formula="~ a*f + b").tests()
    assert [test.statistic for test in tests] == approx(in_r(table, tmp_path, lines), abs=1e-6)
    assert [test.df for test in tests] == [2, 4]
