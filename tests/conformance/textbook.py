"""A port that has the book and nothing more: the textbook's functions, with every safeguard taken away."""

import math
from types import SimpleNamespace

from refclf.conformance.reference import basics, fits
from refclf.learn import epochs, firth, inference, kernel_svm, logistic, lp, softmax, svm
from refclf.learn.hyperplane import with_constant
from refclf.learn.safeguards import margins, maximum_likelihood, regression
from refclf.numerics.columns import dense_rows
from refclf.numerics.design import dense
from refclf.numerics.vectors import dot, subtract
from refclf.optimize import interior_point, interior_point_safeguards, smo
from refclf.optimize.driver import run
from refclf.optimize.minimize import minimize
from tests.conformance import core


def objective_of(problem):
    return (softmax if max(problem.labels) > 1 else logistic).objective(problem)


def solve_program(program, finished=None, watch=None):
    def is_solved(state):
        return state.optimality <= 1e-9 or state.gap <= 1e-13 or (program.costs and state.value == 0.0)

    return run(interior_point.start(program), lambda now: interior_point.step(program, now), is_solved, 200)


def fit(matrix, labels, weights, penalties, method):
    """The problem, the solver's last state, and one θ or one for each class."""
    rows = with_constant(dense_rows(matrix))
    problem = logistic.Problem(dense(rows), labels, weights, [0.0, *penalties])
    state, _ = minimize(objective_of(problem), [0.0] * (max(labels) * len(rows[0])), method)
    return problem, state, by_class(state.point.theta, problem)


def by_class(values, problem):
    return softmax.by_class(values, problem.design.width) if max(problem.labels) > 1 else [values]


def estimate(problem, state, thetas):
    errors = inference.standard_errors(objective_of(problem).hessian(state.point.theta))
    fields = {"objective": state.point.value, "std_errors": by_class(errors, problem), "dependent": []}
    return SimpleNamespace(thetas=thetas, last_step=state, **fields)


def fit_penalised(*given):
    problem, state, thetas = fit(*given)
    return estimate(problem, state, softmax.centred(thetas) if len(thetas) > 1 else thetas)


def separation(matrix, labels):
    """Ask for every margin to be at least 1, and failing that for all to be at least 0 and their sum 1."""
    rivals = range(1, max(labels) + 1)
    leads = [
        [((k == y) - (k == other)) * entry for k in rivals for entry in x]
        for x, y in zip(with_constant(dense_rows(matrix)), labels)
        for other in (0, *rivals)
        if other != y
    ]

    def is_feasible(rows, bounds):
        program = interior_point.Program(dense(rows), bounds, [1.0] * len(rows), [0.0] * len(rows[0]))
        return solve_program(program)[0].value < 1e-7

    if is_feasible(leads, [1.0] * len(leads)):
        return "complete"
    total = list(map(sum, zip(*leads)))
    return "quasi-complete" if is_feasible([*leads, total], [0.0] * len(leads) + [1.0]) else "none"


def fit_unpenalised(matrix, labels, weights, method):
    kind, zeros = separation(matrix, labels), [0.0] * len(matrix.entries)
    found = estimate(*fit(matrix, labels, weights, zeros, method)) if kind == "none" else None
    return SimpleNamespace(separation={"kind": kind, "columns": [], "rows": []}, estimate=found)


def fit_firth(matrix, labels, weights):
    problem = logistic.make_problem(with_constant(dense_rows(matrix)), labels, weights)
    state, _ = firth.train(problem)
    return estimate(problem, state, [state.point.theta])


def fit_kernel_svm(kernel, rows, signs, costs, max_pairs):
    box, first = kernel_svm.dual_box(kernel, rows, signs, costs), smo.State([0.0] * len(rows), signs)
    (beta, gradient), _ = run(first, lambda now: smo.step(box, now, 1e-9), lambda _: False, max_pairs)
    scores, alpha = subtract(signs, gradient), list(map(abs, beta))
    square = dot(beta, scores)
    bias, dual = svm.best_bias(scores, signs, costs), svm.dual_objective(square, alpha)
    margins = [y * (score + bias) for y, score in zip(signs, scores)]
    primal = square / 2 if math.inf in costs else svm.primal_objective(square, margins, costs)
    return SimpleNamespace(alpha=alpha, bias=bias, objective=primal, gap=abs(1 - dual / primal))


def on_rows(function):
    return lambda matrix, *others: function(dense_rows(matrix), *others)


def absent(*_, **__):
    raise NotImplementedError("This port has no safeguards.")


def install(monkeypatch):
    """Make the reference's `answer` that of this port."""
    for function in core.functions():
        if "safeguards" in function.__module__:
            monkeypatch.setattr(function, "__code__", absent.__code__)
    for module in lp, svm, interior_point_safeguards:
        monkeypatch.setattr(module, "solve_program", solve_program)
    monkeypatch.setattr(basics, "screened_challenge", lambda weights: epochs.challenge)
    monkeypatch.setattr(fits, "objective_of", objective_of)
    monkeypatch.setattr(regression, "fit_penalised", fit_penalised)
    monkeypatch.setattr(regression, "fit_firth", fit_firth)
    monkeypatch.setattr(maximum_likelihood, "fit_unpenalised", fit_unpenalised)
    monkeypatch.setattr(margins, "fit_lp", on_rows(lp.fit_lp))
    monkeypatch.setattr(margins, "fit_linear_svm", on_rows(svm.fit_linear_svm))
    monkeypatch.setattr(kernel_svm, "fit_kernel_svm", fit_kernel_svm)
