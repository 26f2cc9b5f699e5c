"""Name the columns that cause separation."""

from typing import Optional

from ...numerics.columns import Columns, take_columns
from ...numerics.matrices import Matrix, transpose
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, dot, norm
from ...optimize.objective import State
from ..inference import Separation
from ..logistic import Problem
from ..softmax import by_class
from .conditioning import Whitened, centre
from .quick_newton import probe
from .separation import separates_completely

STALLED = 1e-3  # a J that promises to fall by only this share will not reach 0
MAX_BLAMED_COLUMNS = 4  # that are tried on their own as the cause of it
NEGLIGIBLE = 1e-6  # a share of the largest coefficient in a separating direction


def try_complete_separation(matrix: Columns, labels: list[int]) -> Optional[Matrix]:
    """θ on the centred columns that separates completely, if one is soon found.

    It need form no Hessian, so it suits wide data, which is nearly always separated.
    """
    centred, _, penalties = centre(matrix, [0.0] * len(matrix.entries), 1.0)
    problem = Problem(design_of(centred), labels, [1.0] * len(labels), penalties)
    theta = separating_theta(centred, problem)
    return by_class(theta, problem.design.width) if theta else None


def separating_theta(matrix: Columns, problem: Problem) -> Optional[Vector]:
    """The same, for columns that are conditioned already."""

    def has_stalled(state: State) -> bool:
        return -dot(state.point.gradient, state.direction) < STALLED * state.point.value

    state, _ = probe(matrix, problem, None, None, None, has_stalled)
    return (
        state.point.theta if separates_completely(problem, state.point.value) else None
    )


def complete_separation(
    matrix: Columns, labels: list[int], columns: list[int]
) -> Separation:
    """Blame the first few of these columns, if they separate alone, and else them all.

    A separating hyperplane can be tilted a little, so every column has some part in it.
    """
    for count in reversed(range(1, min(MAX_BLAMED_COLUMNS + 1, len(columns)))):
        if not try_complete_separation(take_columns(matrix, columns[:count]), labels):
            break
        columns = columns[:count]
    return Separation("complete", sorted(columns), list(range(matrix.height)))


def moved_columns(white: Whitened, thetas: Matrix) -> list[int]:
    """The columns that have a real part in a direction on the centred columns."""
    lengths = dict(zip(white.basis.kept, white.basis.lengths))
    sizes = [[w * lengths.get(j, 0.0) for j, w in enumerate(t)] for t in thetas]
    return sorted(largest_first(sizes, NEGLIGIBLE))


def largest_first(thetas: Matrix, negligible: float) -> list[int]:
    """The columns that have a coefficient in some class, by its size."""
    sizes = [norm(coefficients) for coefficients in transpose(thetas)[1:]]
    least = negligible * max(sizes)
    columns = [j for j, size in enumerate(sizes) if size > least]
    return sorted(columns, key=lambda j: -sizes[j])
