"""The operations of the stages `lasso`, `tuning`, `probabilities` and `words`."""

import math
from typing import Any

from ...learn import coupling, cross_validation, curves, lasso, platt, words
from ...learn.logistic import Problem, make_problem
from ...numerics.generator import Generator
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector
from .evidence import certified, lasso_violation, platt_slope
from .operation import Fields, Operation, named


def soft_threshold(values: Vector, penalty: float) -> Vector:
    return [lasso.soft_threshold(z, penalty) for z in values]


def violations(theta: Vector, gradient: Vector, penalties: Vector) -> Vector:
    return list(map(abs, lasso.violations(theta, gradient, penalties)))


def largest_penalty(**table: Any) -> float:
    return lasso.largest_penalty(make_problem(**table))


@certified(lasso_violation)
def fit_lasso(l1: float, **table: Any) -> Fields:
    problem = make_problem(**table)
    return {"thetas": _by_class(lasso.train(problem, l1), problem)}


def lasso_path(l1s: Vector, **table: Any) -> list[Matrix]:
    problem = make_problem(**table)
    return [_by_class(theta, problem) for theta in lasso.path(problem, l1s)]


def _by_class(theta: Vector, problem: Problem) -> Matrix:
    """Past two classes only the intercepts' differences are unique, so class 0's is made 0."""
    width = problem.design.width
    thetas = [theta[j : j + width] for j in range(0, len(theta), width)]
    return thetas if len(thetas) == 1 else [[b - theta[0], *w] for b, *w in thetas]


def make_splits(labels: list[int], count: int, seed: int) -> list[cross_validation.Split]:
    return cross_validation.make_splits(labels, count, Generator(seed))


def choose(means: Vector, std_errors: Vector) -> int:
    return cross_validation.choose(list(map(cross_validation.Score, means, std_errors)))


@certified(platt_slope)
def fit_platt(scores: Vector, labels: list[int], weights: Vector) -> Fields:
    theta, state = platt.train(scores, labels, weights)
    return {"theta": theta, "optimality": state.optimality}


def couple(log_odds: Vector, classes: int) -> Vector:
    return list(map(math.exp, coupling.couple(log_odds, classes)))


def ranking(labels: list[int], scores: Vector, weights: Vector) -> Fields:
    tallies = curves.sweep(labels, scores, weights)
    measures = curves.roc_curve, curves.auc, curves.precision_recall_curve, curves.average_precision
    return {measure.__name__: measure(tallies) for measure in measures}


def bag_of_words(texts: list[str]) -> list[words.Bag]:
    return list(map(words.bag_of_words, texts))


OPERATIONS: dict[str, Operation] = named(
    *(soft_threshold, violations, largest_penalty, fit_lasso, lasso_path),
    *(make_splits, cross_validation.score_of, choose, cross_validation.geometric_grid),
    *(fit_platt, couple, ranking, curves.brier_score),
    *(bag_of_words, words.vocabulary),
)
