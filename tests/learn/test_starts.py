"""A start changes how long a fit takes, and not where it ends."""

import math

import pytest
from pytest import approx

from refclf.learn import firth, logistic, softmax
from refclf.learn.hyperplane import with_constant
from refclf.numerics.generator import Generator
from refclf.optimize.minimize import METHODS, converged
from tests.laws.cases import fit_penalised, flat, ones, overlapping_table

# On one flag the model is saturated, so its θ comes from the logs of ratios of the counts.
TWO = logistic.make_problem([[1.0, 0.0]] * 2 + [[1.0, 1.0]] * 2, [0, 1] * 2, [8.0, 2.0, 3.0, 6.0])
THREE = logistic.make_problem(
    [[1.0, 0.0]] * 3 + [[1.0, 1.0]] * 3, [0, 1, 2] * 2, [1.0, 2.0, 4.0, 2.0, 1.0, 8.0]
)
TEXTBOOK = {
    "descent": (lambda p, start: logistic.train_by_descent(p, 0.2, 500, start), TWO, [1 / 4, 8]),
    "newton": (logistic.train_by_newton, TWO, [1 / 4, 8]),
    "softmax on two classes": (softmax.train, TWO, [1 / 4, 8]),
    "softmax on three": (softmax.train, THREE, [2, 1 / 4, 4, 1]),
    "firth": (lambda p, start: firth.train(p, start)[0].point.theta, TWO, [5 / 17, 13 / 7 * 17 / 5]),
}


@pytest.mark.parametrize("name", TEXTBOOK)
@pytest.mark.parametrize("distance", [-0.5, 0.5])
def test_a_textbook_fit_reaches_the_optimum_from_a_start_nearby(name, distance):
    train, problem, odds = TEXTBOOK[name]
    best = list(map(math.log, odds))
    start = [t + distance for t in best]
    assert train(problem, start) == approx(best, abs=1e-7)
    assert start == [t + distance for t in best]


@pytest.mark.parametrize("name", [name for name in TEXTBOOK if name != "descent"])
def test_from_the_optimum_newtons_method_stays_exactly_there(name):
    train, problem, odds = TEXTBOOK[name]
    best = list(map(math.log, odds))
    assert train(problem, best) == best


@pytest.mark.parametrize("train", [logistic.train_by_newton, softmax.train])
def test_plain_newton_claims_no_minimum_from_a_start_that_it_overshoots(train):
    # With one row of each class a step takes θ to θ − sinh θ, which diverges from 3.
    with pytest.raises(ArithmeticError, match="no single minimum"):
        train(logistic.make_problem([[1.0]] * 2, [0, 1]), [3.0])


def test_from_the_optimum_a_step_of_gradient_descent_goes_nowhere():
    best = [math.log(1 / 4), math.log(8)]
    assert logistic.train_by_descent(TWO, 0.2, 1, best) == approx(best, abs=1e-14)


@pytest.mark.parametrize(("train", "classes"), [(logistic.train_by_newton, 2), (softmax.train, 3)])
def test_a_textbook_fit_with_a_constant_column_gives_it_no_coefficient(train, classes):
    rows, labels = overlapping_table(Generator(0), classes)
    without = train(logistic.make_problem(with_constant(rows), labels, l2=1.0))
    problem = logistic.make_problem([[1.0, *x, 7.0] for x in rows], labels, l2=1.0)
    expected = flat([*theta, 0.0] for theta in softmax.by_class(without, 3)[1:])
    found = train(problem, [t + 0.05 for t in expected])
    assert found == approx(expected, abs=1e-7) and train(problem, found) == found


@pytest.mark.parametrize("method", ["newton", "lbfgs"])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("constant_penalty", [None, 0.0, 1.0], ids=["no constant", "free", "penalised"])
def test_a_penalised_fit_ends_at_the_same_optimum_from_the_fit_for_another_penalty(
    method, classes, constant_penalty
):
    rows, labels = overlapping_table(Generator(classes), classes)
    rows, penalties = [[50.0 + 10.0 * x, 0.1 * z] for x, z in rows], [1.0, 0.02]
    if constant_penalty is not None:
        rows, penalties = [[*x, 7.0] for x in rows], [*penalties, constant_penalty]

    def fit(start, strength=1.0):
        scaled = [strength * penalty for penalty in penalties]
        return fit_penalised(rows, labels, ones(rows), scaled, METHODS[method], start=start)

    cold = fit(None)
    for strength in 1e-3, 1e3:
        warm = fit(fit(None, strength).thetas)
        assert converged(warm.last_step) and warm.objective == approx(cold.objective, rel=1e-12)
        assert flat(warm.thetas) == approx(flat(cold.thetas), abs=1e-6)
    again = fit(cold.thetas)
    assert converged(again.last_step) and again.steps <= 1 < cold.steps
    assert flat(again.thetas) == approx(flat(cold.thetas), abs=1e-7)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("penalty", [0.0, 1.0])
def test_a_start_may_put_its_intercept_on_a_constant_column(classes, penalty):
    rows, labels = overlapping_table(Generator(classes), classes)
    data = [[*x, 7.0] for x in rows], labels, ones(rows), [1.0, 1.0, penalty], METHODS["newton"]
    cold = fit_penalised(*data)
    start = [[b - 14.0 * (k + 1), w1, w2, 2.0 * (k + 1)] for k, (b, w1, w2, _) in enumerate(cold.thetas)]
    warm = fit_penalised(*data, start=start)
    assert converged(warm.last_step) and warm.steps <= 1
    assert flat(warm.thetas) == approx(flat(cold.thetas), abs=1e-7)


@pytest.mark.parametrize("method", ["newton", "lbfgs"])
@pytest.mark.parametrize("intercept", [10.0, 100.0, 1000.0])
def test_a_penalised_fit_reaches_the_optimum_from_a_start_far_away(method, intercept):
    # On the rows ±1 the optimum has b = 0, and solves λw = 2 / (1 + eʷ). This λ makes w = 1.
    data = [[-1.0], [1.0]], [0, 1], [1.0, 1.0], [2 / (1 + math.e)]
    fit = fit_penalised(*data, METHODS[method], start=[[intercept, 0.0]])
    assert converged(fit.last_step)
    assert fit.thetas[0] == approx([0, 1], abs=1e-7)
