"""Laws of the likelihood-ratio test and of profile intervals."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import refclf
from refclf import LogisticRegression
from refclf.learn import logistic, softmax
from refclf.learn.hyperplane import with_constant
from refclf.learn.likelihood_ratio import Hypothesis, refit_by_newton
from refclf.learn.profile import profile
from refclf.numerics.matrices import identity

from .cases import overlapping, three_classes

CHI_SQUARE = 3.841458820694124  # its 95th percentile, on one degree of freedom
few = settings(max_examples=8)


def profiles_of(rows, labels, weights=None, firth=False):
    model = LogisticRegression(firth=firth, intervals="profile").fit(rows, labels, weights)
    return [found for row in model.fit_.details.profiles for found in row if found]


def statistics_of(table, **options):
    return {test.term: test[1:3] for test in refclf.fit(table, target="y", tests=True, **options).tests()}


def with_a_factor(table):
    """Each level gets the table's last rows, which occur with every label, so that none is separated."""
    rows, labels = table
    cases = [
        (*rows[i], f, labels[i]) for f in "abc" for i in range(len(rows)) if i >= 16 or "abc"[i % 3] == f
    ]
    return dict(zip("xzfy", map(list, zip(*cases))))


@few
@given(overlapping)
def test_the_ends_of_a_profile_lower_the_log_likelihood_by_half_of_chi_square(table):
    """Hold a coefficient at either end of its interval and fit the rest again: ℓ falls by χ² / 2."""
    rows, labels = table
    whole = logistic.make_problem(with_constant(rows), labels)
    best = logistic.log_likelihood(logistic.train_by_newton(whole), whole)
    for end in profiles_of(rows, labels)[2][2:]:
        offsets = [end * x[1] for x in rows]
        rest = logistic.make_problem([[1.0, x[0]] for x in rows], labels, offsets=offsets)
        held = refit_by_newton(logistic.objective(rest), [0.0, 0.0])(Hypothesis([], []))
        assert best + held.value == approx(CHI_SQUARE / 2, abs=1e-6)


@few
@given(overlapping, st.booleans())
def test_a_profile_interval_excludes_zero_exactly_when_the_test_rejects(table, firth):
    """The 95% interval leaves out 0 just if the likelihood-ratio p-value is below 0.05."""
    for _, p_value, low, high in profiles_of(*table, firth=firth):
        assert (p_value < 0.05) == (not low <= 0.0 <= high)


@few
@given(three_classes)
def test_the_plain_profile_agrees_with_the_estimator(table):
    """`profile`, with Newton's method on the raw columns, finds the estimator's intervals."""
    rows, labels = table
    refit = refit_by_newton(softmax.objective(logistic.make_problem(with_constant(rows), labels)), [0.0] * 6)
    best, found = refit(Hypothesis([], [])), profiles_of(rows, labels)
    for j in 0, 5:
        assert profile(refit, best, identity(6)[j], 1.0) == approx(found[j], abs=1e-5)


@few
@given(overlapping, st.booleans())
def test_a_weight_counts_as_that_many_rows_in_a_profile(table, firth):
    """Weighted rows and repeated rows have the same profiles."""
    rows, labels = table
    weighted = profiles_of(rows, labels, [3.0] * 5 + [1.0] * (len(rows) - 5), firth)
    for a, b in zip(weighted, profiles_of(rows + rows[:5] * 2, labels + labels[:5] * 2, firth=firth)):
        assert a == approx(b, abs=1e-5)


@few
@given(overlapping | three_classes)
def test_a_test_depends_on_neither_the_reference_level_nor_the_units(table):
    """Another reference level, origin or unit poses the same hypotheses, so it gives the same tests."""
    table, formula = with_a_factor(table), "~ f*x + z"
    moved = table | {"x": [1e6 * x + 1e9 for x in table["x"]], "z": [-1e-9 * z for z in table["z"]]}
    first, second = (
        statistics_of(table, formula=formula),
        statistics_of(moved, formula=formula, reference={"f": "c"}),
    )
    assert list(first) == ["z", "f:x"]
    for term in first:
        assert first[term] == approx(second[term], abs=1e-5)


@few
@given(st.lists(st.integers(1, 40), min_size=6, max_size=6))
def test_the_test_of_a_lone_factor_is_the_g_test_of_its_table(counts):
    """With one factor, the statistic is 2 Σ observed × log(observed / expected)."""
    table = {"f": list("aabbcc"), "y": [0, 1] * 3, "n": counts}
    expected = [sum(counts[i - i % 2 :][:2]) * sum(counts[i % 2 :: 2]) / sum(counts) for i in range(6)]
    g = 2 * sum(n * math.log(n / e) for n, e in zip(counts, expected))
    assert statistics_of(table, weights="n")["f"] == approx((g, 2), abs=1e-6)
