"""Generated data in two columns. Each function returns rows and 0/1 labels, the same for the same seed."""

import math

from ...numerics.generator import Generator
from ...numerics.matrices import Matrix
from ...numerics.sigmoid import sigmoid
from ...numerics.vectors import Vector

# Normal draws differ between platforms in the last bit. Rounding makes the samples the same everywhere.
DIGITS = 4


def exam_scores(count: int = 100, seed: int = 0) -> tuple[Matrix, list[int]]:
    """Two scores from 30 to 100, and admission drawn from a logistic model, so that the classes overlap."""
    generator = Generator(seed)
    rows = [[round(30 + 70 * generator.uniform(), 1) for _ in range(2)] for _ in range(count)]
    return rows, [int(generator.uniform() < sigmoid(0.16 * (a + b - 125))) for a, b in rows]


def blobs(count: int = 100, gap: float = 1.0, seed: int = 0) -> tuple[Matrix, list[int]]:
    """Two round clouds on the diagonal, with an empty band of width `gap` between. Below 0 they overlap."""
    generator = Generator(seed)
    labels = [i % 2 for i in range(count)]
    rows = []
    for label in labels:
        depth = abs(1.5 + 0.75 * generator.normal())
        rows.append(_on_diagonal((2 * label - 1) * (gap / 2 + depth), 0.75 * generator.normal()))
    return rows, labels


def blobs_with_outliers(count: int = 100, outliers: int = 3, seed: int = 0) -> tuple[Matrix, list[int]]:
    """`blobs`, followed by a few rows of class 1 that lie far beyond class 0."""
    rows, labels = blobs(count, 1.0, seed)
    generator = Generator(seed + 1)
    strays = [_on_diagonal(-7 + generator.normal() / 2, 3 + generator.normal() / 2) for _ in range(outliers)]
    return rows + strays, labels + [1] * outliers


def rings(count: int = 200, noise: float = 0.15, seed: int = 0) -> tuple[Matrix, list[int]]:
    """Class 1 on a circle of radius 1, inside class 0 on a circle of radius 2. No line separates them."""
    generator = Generator(seed)
    labels = [i % 2 for i in range(count)]
    rows = []
    for label in labels:
        radius, angle = 2 - label + noise * generator.normal(), 2 * math.pi * generator.uniform()
        rows.append([round(radius * math.cos(angle), DIGITS), round(radius * math.sin(angle), DIGITS)])
    return rows, labels


def positive_only(
    count: int = 1000, alpha: float = 0.3, seed: int = 0
) -> tuple[Matrix, list[int], list[int]]:
    """Rows, observed labels y and true classes t. A true positive is labelled with probability `alpha`."""
    rows, truth = blobs(count, 1.0, seed)
    generator = Generator(seed + 1)
    return rows, [int(t == 1 and generator.uniform() < alpha) for t in truth], truth


def _on_diagonal(along: float, across: float) -> Vector:
    return [round((along - across) / math.sqrt(2), DIGITS), round((along + across) / math.sqrt(2), DIGITS)]
