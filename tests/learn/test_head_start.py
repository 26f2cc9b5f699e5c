"""A large fit starts from the answer for a sample, and must end where it would have without that."""

import math

import pytest
from pytest import approx

from refclf.learn import logistic
from refclf.learn.hyperplane import with_constant
from refclf.learn.safeguards import head_start
from refclf.numerics.columns import from_rows
from refclf.numerics.generator import Generator
from refclf.optimize.minimize import METHODS, TOLERANCE, converged
from refclf.optimize.objective import Objective
from tests.laws.cases import fit_penalised


def table(count, classes=2):
    generator = Generator(0)
    labels = [generator.below(classes) for _ in range(count)]
    rows = [[y + generator.normal(), y % 2 - generator.normal()] for y in labels]
    return rows, labels, [1.0 + generator.below(3) for _ in labels]


def sample_of(rows, labels, weights=None):
    return head_start.sampled(from_rows(rows), logistic.make_problem(rows, labels, weights, l2=0.5))


def test_a_sample_stands_for_the_table():
    rows, labels, weights = table(5500)
    sample = sample_of(with_constant(rows), labels, weights)
    assert sample.design.height < 1000 and sample.penalties == [0, 0.5, 0.5]
    assert sum(sample.weights) == approx(sum(weights), rel=0.05)


def test_no_sample_is_taken_if_it_would_be_small_or_lack_a_class():
    rows, labels, _ = table(5500)
    assert sample_of(rows[:1000], labels[:1000]) is None
    assert sample_of([row * 25 for row in rows], labels) is None
    assert sample_of(rows, [0, 1] + [0] * 5498) is None


@pytest.mark.parametrize("twist", ["none", "three classes", "a column that the sample misses", "an outlier"])
def test_a_head_start_ends_at_the_same_optimum(monkeypatch, twist):
    rows, labels, weights = table(5500, 3 if twist == "three classes" else 2)
    if twist == "a column that the sample misses":
        rows = [[*row, 50.0 * (i % 11 == 3) * (y - 0.4)] for i, (row, y) in enumerate(zip(rows, labels))]
    if twist == "an outlier":
        rows[1] = [1e6 * (0.5 - labels[1]), 0.0]
    penalties, seen = [0.5] * len(rows[0]), []
    quick = fit_penalised(rows, labels, weights, penalties, METHODS["newton"], seen.append)
    monkeypatch.setattr(head_start, "MIN_SAMPLE_ROWS", 10**9)
    plain = fit_penalised(rows, labels, weights, penalties, METHODS["newton"])
    assert converged(quick.last_step)
    assert quick.thetas == [approx(theta, abs=1e-7) for theta in plain.thetas]
    assert (seen[0].point.value < 1.02 * plain.objective) == (twist in ("none", "three classes"))
    assert quick.steps == len({tuple(state.point.theta) for state in seen}) - 1


def test_only_newtons_method_is_given_a_head_start():
    fit = fit_penalised(*table(5500), [0.5, 0.5], METHODS["gd"]._replace(max_steps=0))
    assert (fit.thetas, fit.steps) == ([[0, 0, 0]], 0)


def bowl(centre, curvatures, least):
    """least + ½ Σ c (θ − centre)²."""
    return Objective(
        lambda theta: least + sum(c * (t - m) ** 2 for c, t, m in zip(curvatures, theta, centre)) / 2,
        lambda theta: [c * (t - m) for c, t, m in zip(curvatures, theta, centre)],
        lambda _: [[curvatures[0], 0.0], [0.0, curvatures[1]]],
        floor=0.0,
    )


def test_with_the_true_hessian_the_head_start_is_one_newton_step():
    whole, sample, seen = bowl([3.0, 1.0], [1.0, 4.0], 7.5), bowl([2.0, 2.0], [1.0, 4.0], 8.0), []
    assert head_start.head_start(whole, sample, [0.0, 0.0], seen.append) == ([3, 1], 1)
    assert [state.point.theta for state in seen] == [[2, 2], [3, 1]]


@pytest.mark.parametrize("unit", [1e-20, 1.0, 1e20])
def test_with_a_rough_hessian_the_head_start_stops_once_newton_has_nothing_left_to_do(unit):
    whole, seen = bowl([0.0, 0.0], [unit, 4 * unit], 8 * unit), []
    head_start.head_start(whole, bowl([1.0, 1.0], [1.3 * unit, 3 * unit], 8 * unit), [5.0, 5.0], seen.append)
    decrements = [math.hypot(state.point.theta[0], 2 * state.point.theta[1]) / math.sqrt(8) for state in seen]
    assert decrements[-1] <= TOLERANCE < 10 * decrements[-2]
