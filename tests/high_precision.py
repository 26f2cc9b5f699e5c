"""Logistic, softmax and Firth's regression in 80-digit decimals, sharing no code with refclf.

θ holds an intercept and weights for each class but the first, end to end.
"""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from operator import mul

DIGITS = Context(prec=80, Emax=MAX_EMAX, Emin=MIN_EMIN)


def dot(u, v):
    return sum(map(mul, u, v))


def invert(matrix):
    """The inverse and the determinant of a positive definite matrix, by Gauss–Jordan elimination."""
    size, determinant = len(matrix), 1
    table = [[*row, *(int(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        determinant *= table[i][i]
        unit = [entry / table[i][i] for entry in table[i]]
        table = [[a - row[i] * b for a, b in zip(row, unit)] for row in table]
        table[i] = unit
    return [row[size:] for row in table], determinant


def derivatives(theta, rows, labels, weights, firth):
    """The cost, its gradient and the inverse of the information."""
    width, columns = len(rows[0]), list(zip(*rows))
    thetas = [theta[start : start + width] for start in range(0, len(theta), width)]
    classes, cost, chances = range(1, len(thetas) + 1), 0, []
    for x, y, weight in zip(rows, labels, weights):
        scores = [Decimal(0), *(dot(part, x) for part in thetas)]
        powers = [max(z - max(scores), Decimal(-1000)).exp() for z in scores]
        cost += weight * (max(scores) - scores[y] + sum(powers).ln())
        chances.append([power / sum(powers) for power in powers])
    information = []
    for k in classes:
        covariances = [[c * p[k] * ((k == m) - p[m]) for c, p in zip(weights, chances)] for m in classes]
        for column in columns:
            weighted = [list(map(mul, covariance, column)) for covariance in covariances]
            information.append([dot(left, right) for left in weighted for right in columns])
    inverse, determinant = invert(information)
    errors = [[c * (p[k] - (y == k)) for c, p, y in zip(weights, chances, labels)] for k in classes]
    if firth:
        cost -= determinant.ln() / 2
        for i, (x, weight, (q, p)) in enumerate(zip(rows, weights, chances)):
            errors[0][i] += weight * p * q * dot(x, [dot(row, x) for row in inverse]) * (p - q) / 2
    return cost, [dot(error, column) for error in errors for column in columns], inverse


def exact_fit(rows, labels, weights, start, firth=False):
    """θ, its standard errors and the cost, by damped Newton steps until no score moves by 1e-10.

    The start only saves steps. The result is None if they never settle.
    """
    with localcontext(DIGITS):
        rows = [[Decimal(1), *map(Decimal, row)] for row in rows]
        data, width = (rows, labels, list(map(Decimal, weights)), firth), len(rows[0])
        theta = list(map(Decimal, start))
        cost, gradient, inverse = derivatives(theta, *data)
        for _ in range(300):
            step = [-dot(row, gradient) for row in inverse]
            moves = [dot(step[j : j + width], x) for j in range(0, len(step), width) for x in rows]
            if max(map(abs, moves)) < 1e-10:
                errors = [float(row[j].sqrt()) for j, row in enumerate(inverse)]
                return list(map(float, theta)), errors, float(cost)
            for halvings in range(60):
                trial = [t + s / 2**halvings for t, s in zip(theta, step)]
                found = derivatives(trial, *data)
                if found[0] <= cost + dot(gradient, step) / 2**halvings / 4:
                    break
            theta, (cost, gradient, inverse) = trial, found
    return None
