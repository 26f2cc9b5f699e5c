"""Polynomial features: a hyperplane among products of the columns is a curve.

A term is the list of the columns that it multiplies: [0, 0, 1] is x₀²x₁.
"""

import math

from ..numerics.vectors import Vector


def polynomial_terms(columns: int, degree: int) -> list[list[int]]:
    """Every product of 1 to `degree` columns, lowest degree first.

    A term grows only by columns from its last onwards, so each product appears once.
    There are C(columns + degree, degree) − 1 of them.

    >>> polynomial_terms(2, 2)
    [[0], [1], [0, 0], [0, 1], [1, 1]]
    """
    terms: list[list[int]] = []
    latest = [[j] for j in range(columns)]
    for power in range(1, degree + 1):
        if power > 1:
            latest = [[*term, j] for term in latest for j in range(term[-1], columns)]
        terms += latest
    return terms


def polynomial_features(row: Vector, terms: list[list[int]]) -> Vector:
    """The value of each term at one row.

    >>> polynomial_features([2.0, 3.0], polynomial_terms(2, 2))
    [2.0, 3.0, 4.0, 6.0, 9.0]
    """
    return [math.prod([row[j] for j in term]) for term in terms]
