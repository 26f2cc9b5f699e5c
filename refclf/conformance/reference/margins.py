"""The operations of the stages `lp`, `svm` and `multiclass`."""

from collections.abc import Sequence
from typing import Any, Optional

from ...learn import (
    epochs,
    features,
    hyperplane,
    kernel_logistic,
    kernel_svm,
    kernels,
    lp,
    one_vs_one,
    one_vs_rest,
    svm,
)
from ...learn.hyperplane import Hyperplane, from_theta, score, to_signs
from ...learn.kernel_cache import cached_rows
from ...learn.kernel_perceptron import kernel_learner
from ...learn.kernels import Kernel
from ...learn.safeguards import margins
from ...numerics.columns import from_rows
from ...numerics.design import dense
from ...numerics.generator import Generator
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector, argmax
from ...optimize import interior_point, interior_point_safeguards, smo
from ...optimize.driver import run
from .evidence import certified, kernel_gap, linear_gap, lp_gap
from .fits import fit_penalised
from .operation import Fields, Operation, Refusal, first_states, named

MAX_PAIRS = 100_000
BOX_TOLERANCE = 1e-9


def _program(rows: Matrix, bounds: Vector, costs: Vector, quadratic: Vector) -> interior_point.Program:
    return interior_point.Program(dense(rows), bounds, costs or None, quadratic)


def interior_point_trace(steps: int, **fields: Any) -> Matrix:
    program = _program(**fields)
    states = first_states(interior_point.start(program), lambda now: interior_point.step(program, now), steps)
    return [state.point.theta for state in states]


def solve_program(**fields: Any) -> Fields:
    state, _ = interior_point_safeguards.solve_program(_program(**fields))
    return {"theta": state.point.theta, "objective": state.value}


@certified(lp_gap)
def fit_lp(rows: Matrix, signs: Vector, weights: Vector) -> Fields:
    separator = margins.fit_lp(from_rows(rows), signs, weights)
    # Where the classes are separated the solver stops early, since α = 0 already proves that 0 is the least.
    alpha = separator.last_step.point.multipliers[: len(rows)] if separator.overlap else [0.0] * len(rows)
    evidence = {"alpha": alpha, "objective": separator.objective, "optimality": separator.optimality}
    return {**separator.plane._asdict(), **evidence}


def separate(rows: Matrix, signs: Vector) -> Fields:
    plane, proof = lp.separate(rows, signs)
    if plane is not None:
        return {"separable": True, **plane._asdict()}
    return {"separable": False, "shares": proof and proof.shares}


def distances(weights: Vector, bias: float, rows: Matrix, signs: Vector) -> Fields:
    plane = Hyperplane(weights, bias)
    return {
        "signed_distance": [hyperplane.signed_distance(plane, x) for x in rows],
        "project": [hyperplane.project(plane, x) for x in rows],
        "margin": hyperplane.margin(plane, rows, signs),
        "band": hyperplane.band(plane),
    }


def svm_objectives(squared_norm: float, margins: Vector, costs: Vector, alpha: Vector) -> Fields:
    return {
        "primal": svm.primal_objective(squared_norm, margins, costs),
        "dual": svm.dual_objective(squared_norm, alpha),
    }


def _solution(fit: svm.SVMSolution) -> Fields:
    return {"alpha": fit.alpha, "bias": fit.bias, "objective": fit.objective, "optimality": fit.gap}


@certified(linear_gap)
def fit_linear_svm(rows: Matrix, signs: Vector, costs: Vector) -> Fields:
    fit = margins.fit_linear_svm(from_rows(rows), signs, costs)
    return {"weights": fit.weights, **_solution(fit)}


def polynomial_features(row: Vector, degree: int) -> Fields:
    terms = features.polynomial_terms(len(row), degree)
    return {"terms": terms, "values": features.polynomial_features(row, terms)}


def kernel_features(kernel: Fields, rows: Matrix, max_features: int) -> Fields:
    found = kernels.kernel_features(Kernel(**kernel), rows, max_features + 1)
    if len(found.landmarks) > max_features:
        raise Refusal("too many features")
    return {"rows": found.rows, "width": len(found.landmarks)}


def box_at_zero(matrix: Matrix, signs: Vector, low: Vector, high: Vector) -> tuple[smo.Box, smo.State]:
    """The box, and the state at β = 0, where the gradient is the signs."""
    box = smo.Box(lambda i: matrix[i], [row[i] for i, row in enumerate(matrix)], low, high)
    return box, smo.State([0.0] * len(signs), signs)


def smo_trace(steps: int, **fields: Any) -> Matrix:
    box, first = box_at_zero(**fields)
    return [state.beta for state in first_states(first, lambda now: smo.step(box, now), steps)]


def solve_box(**fields: Any) -> Fields:
    box, first = box_at_zero(**fields)
    last, _ = run(first, lambda now: smo.step(box, now, BOX_TOLERANCE), lambda _: False, MAX_PAIRS)
    return {"beta": last.beta}


@certified(kernel_gap)
def fit_kernel_svm(kernel: Fields, rows: Matrix, signs: Vector, costs: Vector) -> Fields:
    return _solution(kernel_svm.fit_kernel_svm(Kernel(**kernel), rows, signs, costs, MAX_PAIRS))


def kernel_perceptron(
    kernel: Fields, rows: Matrix, labels: list[int], weights: Vector, rate: float, max_epochs: int
) -> Fields:
    learner = kernel_learner(cached_rows(Kernel(**kernel), rows), labels, weights, rate)
    state, count = epochs.train(learner, [0.0] * (2 * len(rows)), "plain", "given", max_epochs, Generator(0))
    return {"beta": state.theta[len(rows) :], "updates": state.updates, "epochs": count}


def kernel_logistic_scores(
    kernel: Fields, rows: Matrix, labels: list[int], l2: float, queries: Matrix
) -> Vector:
    fit = kernel_logistic.train(Kernel(**kernel), rows, labels, l2)
    return [kernels.score(fit, x) for x in queries]


def contests(labels: list[int]) -> Fields:
    def contest(rows: Sequence[int], sides: list[int]) -> Fields:
        return {"rows": list(rows), "labels": sides}

    return {
        "one_vs_rest": one_vs_rest.train(contest, range(len(labels)), labels),
        "class_pairs": one_vs_one.class_pairs(max(labels) + 1),
        "one_vs_one": one_vs_one.train(contest, range(len(labels)), labels),
    }


def _winner(scores: Vector) -> Fields:
    return {"scores": scores, "winner": argmax(scores)}


def vote(decisions: Vector, classes: int) -> Fields:
    return _winner(one_vs_one.vote(decisions, classes))


def _against_rest(rows: Matrix, labels: list[int], l2: float) -> list[Fields]:
    def problem(part: Sequence[Vector], sides: list[int]) -> Fields:
        weights, penalties = [1.0] * len(part), [l2] * len(part[0])
        return {"rows": part, "labels": sides, "weights": weights, "penalties": penalties, "method": "newton"}

    return one_vs_rest.train(problem, rows, labels)


def _in_pairs(rows: Matrix, labels: list[int], cost: float) -> list[Fields]:
    def problem(part: Sequence[Vector], sides: list[int]) -> Fields:
        return {"rows": part, "signs": to_signs(sides), "costs": [cost] * len(part)}

    return one_vs_one.train(problem, rows, labels)


def _parts(fit: Operation, problems: list[Fields], candidate: Optional[Fields]) -> Fields:
    """Each problem's fit, and the worst of their certificates."""
    candidates = candidate["parts"] if candidate else [None] * len(problems)
    parts = [fit(candidate=part, **problem) for part, problem in zip(candidates, problems)]
    return {
        "parts": parts,
        "optimality": max(part["optimality"] for part in parts),
        "converged": all(part["converged"] for part in parts),
    }


def fit_one_vs_rest(queries: Matrix, candidate: Optional[Fields] = None, **table: Any) -> Fields:
    fit = _parts(fit_penalised, _against_rest(**table), candidate)
    planes = [from_theta(part["thetas"][0]) for part in fit["parts"]]
    return {**fit, "predictions": [_winner([score(plane, x) for plane in planes]) for x in queries]}


def fit_one_vs_one(queries: Matrix, candidate: Optional[Fields] = None, **table: Any) -> Fields:
    fit, classes = _parts(fit_linear_svm, _in_pairs(**table), candidate), max(table["labels"]) + 1
    planes = [Hyperplane(part["weights"], part["bias"]) for part in fit["parts"]]
    return {**fit, "predictions": [vote([score(plane, x) for plane in planes], classes) for x in queries]}


OPERATIONS: dict[str, Operation] = {
    **named(interior_point_trace, solve_program, fit_lp, separate),
    **named(distances, svm_objectives, svm.best_bias, fit_linear_svm),
    "gram_matrix": lambda kernel, rows: kernels.gram_matrix(Kernel(**kernel), rows),
    "polynomial_map": lambda kernel, x: kernels.polynomial_map(Kernel(**kernel), x),
    **named(kernels.default_gamma, kernels.is_indefinite, polynomial_features, kernel_features),
    **named(smo_trace, solve_box, fit_kernel_svm, kernel_perceptron),
    "kernel_logistic": kernel_logistic_scores,
    **named(contests, vote, fit_one_vs_rest, fit_one_vs_one),
}
