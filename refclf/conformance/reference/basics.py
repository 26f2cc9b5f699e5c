"""The operations of the stages `arithmetic`, `losses` and `perceptron`."""

from typing import Callable

from ...learn import epochs, hyperplane, least_squares, logistic, online, perceptron, softmax
from ...learn.logistic import make_problem
from ...learn.safeguards.screening import screened_challenge
from ...numerics import cholesky, matrices, orthogonal, sigmoid, vectors
from ...numerics.design import dense
from ...numerics.generator import Generator
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector
from .operation import Fields, Operation, Refusal, named

ACTIVATIONS = {"sigmoid": sigmoid.sigmoid, "step": sigmoid.step}
RULES = {"rosenblatt": perceptron.rosenblatt_learner, "trick": perceptron.trick_learner}


def vector_arithmetic(u: Vector, c: float, v: Vector) -> Fields:
    return {
        "dot": vectors.dot(u, v),
        "add": vectors.add(u, v),
        "subtract": vectors.subtract(u, v),
        "multiply": vectors.multiply(u, v),
        "scale": vectors.scale(c, v),
        "add_scaled": vectors.add_scaled(u, c, v),
    }


def matrix_products(rows: Matrix, v: Vector, weights: Vector) -> Fields:
    return {
        "transpose": matrices.transpose(rows),
        "times": matrices.times(rows, v),
        "weighted_sum": matrices.weighted_sum(rows, weights),
        "weighted_outer_sum": dense(rows).weighted_outer_sum(weights),
    }


def cholesky_solve(matrix: Matrix, b: Vector) -> Fields:
    factor = cholesky.cholesky(matrix)
    return {
        "below": factor.below,
        "pivots": factor.pivots,
        "dependent": cholesky.dependent_columns(factor),
        "x": cholesky.solve(factor, b),
    }


def orthonormalize(rows: Matrix) -> Fields:
    basis = orthogonal.orthonormalize(rows)
    return {"rows": basis.rows, "kept": basis.kept}


def slope_and_intercept(a: float, b: float, c: float) -> tuple[float, float]:
    try:
        return hyperplane.slope_and_intercept(a, b, c)
    except ValueError:
        raise Refusal("vertical") from None


def draws(method: Callable[..., object]) -> Operation:
    """An operation that calls one method of one generator so many times."""

    def operation(seed: int, draws: int, **arguments: int) -> list[object]:
        generator = Generator(seed)
        return [method(generator, **arguments) for _ in range(draws)]

    return operation


def each(function: Callable[[float], float]) -> Operation:
    return lambda values: [function(value) for value in values]


def logistic_cost(theta: Vector, rows: Matrix, labels: list[int], weights: Vector, l2: float) -> Fields:
    problem = make_problem(rows, labels, weights, l2)
    return {
        "hypothesis": [logistic.hypothesis(theta, row) for row in rows],
        "likelihood": logistic.likelihood(theta, problem),
        "cost": logistic.cost(theta, problem),
        "gradient": logistic.gradient(theta, problem),
        "hessian": logistic.hessian(theta, problem),
    }


def signed_cost(theta: Vector, rows: Matrix, signs: Vector) -> Fields:
    problem = make_problem(rows, [int(y > 0.0) for y in signs])
    return {"cost": logistic.cost(theta, problem), "gradient": logistic.gradient(theta, problem)}


def softmax_cost(theta: Vector, rows: Matrix, labels: list[int], weights: Vector, l2: float) -> Fields:
    problem = make_problem(rows, labels, weights, l2)
    return {
        "cost": softmax.cost(theta, problem),
        "gradient": softmax.gradient(theta, problem),
        "hessian": softmax.hessian(theta, problem),
    }


def online_epoch(
    theta: Vector, rows: Matrix, labels: list[int], order: list[int], rate: float, h: str
) -> Vector:
    return online.online_epoch(theta, rows, labels, order, rate, ACTIVATIONS[h])


def perceptron_update(theta: Vector, row: Vector, label: int, rate: float) -> Fields:
    return {
        "update": perceptron.update(theta, row, hyperplane.to_signs([label])[0], rate),
        "update_by_cases": perceptron.update_by_cases(theta, row, label, rate),
        "trick": perceptron.trick(theta, row, label, rate),
    }


def perceptron_loss(theta: Vector, rows: Matrix, signs: Vector) -> float:
    return sum(map(perceptron.loss, vectors.multiply(signs, matrices.times(rows, theta))))


def train_perceptron(
    rows: Matrix,
    labels: list[int],
    weights: Vector,
    rate: float,
    rule: str,
    variant: str,
    order: str,
    max_epochs: int,
    seed: int,
) -> Fields:
    rows = hyperplane.with_constant(rows)
    learner = RULES[rule](rows, labels, weights, rate)
    zeros, challenge = [0.0] * len(rows[0]), screened_challenge(weights)
    state, count = epochs.train(learner, zeros, variant, order, max_epochs, Generator(seed), None, challenge)
    return {"theta": epochs.answer(state, variant), "updates": state.updates, "epochs": count}


OPERATIONS: dict[str, Operation] = {
    **named(vector_arithmetic, vectors.norm, vectors.argmax, matrix_products, cholesky_solve, orthonormalize),
    "log_determinant": lambda matrix: cholesky.log_determinant(cholesky.cholesky(matrix)),
    "score": lambda weights, bias, x: hyperplane.score(hyperplane.Hyperplane(weights, bias), x),
    "slope_and_intercept": slope_and_intercept,
    "bits": draws(Generator.bits),
    "uniform": draws(Generator.uniform),
    "below": draws(Generator.below),
    "normal": draws(Generator.normal),
    "shuffled": draws(Generator.shuffled),
    "sigmoid": each(sigmoid.sigmoid),
    "sigmoid_derivative": each(sigmoid.sigmoid_derivative),
    "logit": each(sigmoid.logit),
    "softplus": each(sigmoid.softplus),
    "step": each(sigmoid.step),
    **named(sigmoid.log_sum_exp, sigmoid.softmax, logistic_cost, signed_cost, softmax_cost, online_epoch),
    **named(least_squares.least_squares_classifier, perceptron_update, perceptron_loss, train_perceptron),
}
