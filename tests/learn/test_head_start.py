"""A large fit takes shortcuts, and must end where plain Newton's method does."""

import math

import pytest
from pytest import approx

from refclf.learn import logistic, softmax
from refclf.learn.hyperplane import with_constant
from refclf.learn.safeguards import curvature, head_start
from refclf.numerics.cholesky import cholesky, solve_lower
from refclf.numerics.columns import from_rows
from refclf.numerics.generator import Generator
from refclf.numerics.matrices import times
from refclf.numerics.vectors import norm
from refclf.optimize.minimize import METHODS, converged
from tests.laws.cases import fit_penalised, flat


def table(count, classes=2, width=12, share=100):
    """Weighted rows, of whose cells this percentage is not 0."""
    draw = Generator(0)
    labels = [i % classes if i < classes else draw.below(classes) for i in range(count)]
    rows = [
        [((y == j % classes) / 2 + draw.normal()) * (draw.below(100) < share) for j in range(width)]
        for y in labels
    ]
    return rows, labels, [1.0 + draw.below(3) for _ in labels]


def sample_of(rows, labels, weights=None):
    return head_start.sampled(from_rows(rows), logistic.make_problem(rows, labels, weights, l2=0.5))


def test_a_sample_stands_for_the_table_unless_it_would_be_small_or_lack_a_class():
    rows, labels, weights = table(5500, width=2)
    sample = sample_of(with_constant(rows), labels, weights).problem
    assert sample.design.height < 1000 and sum(sample.weights) == approx(sum(weights), rel=0.05)
    assert sample_of(rows[:1000], labels[:1000]) is None
    assert sample_of([row * 25 for row in rows], labels) is None
    assert sample_of(rows, [0, 1] + [0] * 5498) is None


def textbook(rows, labels, weights):
    theta = softmax.train(logistic.make_problem(with_constant(rows), labels, weights, l2=0.5))
    return flat(softmax.centred(softmax.by_class(theta, len(rows[0]) + 1)))


@pytest.mark.parametrize("twist", ["none", "a column that the sample misses", "an outlier"])
def test_a_tall_fit_ends_at_the_optimum_with_newtons_certificate(twist):
    rows, labels, weights = table(5500, width=7)
    if twist == "a column that the sample misses":
        rows = [
            [*row, 5.0 * (i % 11 == 3) * (y - 0.4 + row[0])] for i, (row, y) in enumerate(zip(rows, labels))
        ]
    if twist == "an outlier":
        rows[1][0] = 1e6 * (0.5 - labels[1])
    seen, problem = [], logistic.make_problem(with_constant(rows), labels, weights, l2=0.5)
    fit = fit_penalised(rows, labels, weights, problem.penalties[1:], METHODS["newton"], seen.append)
    assert converged(fit.last_step) and fit.steps == len(seen) - 1
    assert [bool(state.curvature) for state in (seen[0], seen[-1])] == [False, True]
    assert fit.thetas[0] == approx(logistic.train_by_newton(problem, fit.thetas[0]), abs=1e-8)
    slope, hessian = (part(fit.thetas[0], problem) for part in (logistic.gradient, logistic.hessian))
    decrement = norm(solve_lower(cholesky(hessian), slope)) / fit.objective**0.5
    assert decrement <= 1.001 * fit.last_step.optimality + 1e-13


@pytest.mark.parametrize("products", [0, 5, 1000], ids=["diagonal", "cheap", "any preconditioner"])
@pytest.mark.parametrize(
    "shape", [(80, 3, 12, 100), (80, 8, 5, 100), (12, 3, 30, 100), (40, 3, 25, 10), (8, 3, 30, 70)]
)
def test_truncated_newton_ends_at_the_textbooks_optimum(monkeypatch, shape, products):
    monkeypatch.setattr(curvature, "MAX_COST", products)
    rows, labels, weights = table(*shape)
    rows[-1] = rows[0]
    fit = fit_penalised(rows, labels, weights, [0.5] * shape[2], None)
    assert converged(fit.last_step) and not fit.last_step.curvature
    assert flat(fit.thetas) == approx(textbook(rows, labels, weights), abs=1e-6)


@pytest.mark.parametrize(("model", "classes"), [(logistic, 2), (softmax, 4)])
def test_the_product_with_the_hessian_is_that_of_the_textbooks_matrix(model, classes):
    rows, labels, weights = table(20, classes, width=3)
    problem, draw = logistic.make_problem(with_constant(rows), labels, weights, l2=0.5), Generator(1)
    theta, v = ([draw.normal() for _ in range(4 * (classes - 1))] for _ in range(2))
    assert curvature.hessian_product(theta, problem)[0](v) == approx(times(model.hessian(theta, problem), v))


def test_empty_columns_get_no_coefficients():
    rows, labels, weights = table(40, 3, width=2)
    rows = [[0.0, a, 0.0, b] for a, b in rows]
    fit = fit_penalised(rows, labels, weights, [0.5] * 4, None, start=[[1.0] * 5] * 3)
    assert flat(fit.thetas) == approx(textbook(rows, labels, weights), abs=1e-6)
    assert fit_penalised([[0.0]] * 3, [0, 1, 1], [1.0] * 3, [1.0], None).thetas == [approx([math.log(2), 0])]


def test_only_newtons_method_is_given_a_head_start():
    fit = fit_penalised(*table(5500, width=2), [0.5, 0.5], METHODS["gd"]._replace(max_steps=0))
    assert (fit.thetas, fit.steps) == ([[0, 0, 0]], 0)
