import math

import pytest
from pytest import approx

from refclf.numerics import matrices, vectors
from refclf.numerics.cholesky import cholesky, dependent_columns, log_determinant, solve, solve_upper
from refclf.numerics.design import dense
from refclf.numerics.orthogonal import orthonormalize
from tests.laws.cases import flat

# The product of L = [[2, 0, 0], [6, 1, 0], [−8, 5, 3]] with its transpose.
MATRIX = [[4.0, 12.0, -16.0], [12.0, 37.0, -43.0], [-16.0, -43.0, 98.0]]


def test_vector_arithmetic():
    u, v = [1.0, -2.0], [3.0, 5.0]
    assert (vectors.dot(u, v), vectors.subtract(u, v), vectors.multiply(u, v)) == (-7, [-2, -7], [3, -10])
    assert vectors.scale(3.0, u) == [3, -6]


def test_dot_refuses_unequal_lengths():
    with pytest.raises(ValueError, match="not the same length"):
        vectors.dot([1.0], [1.0, 2.0])


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_norm_neither_overflows_nor_vanishes(unit):
    assert vectors.norm([3 * unit, 4 * unit]) / unit == approx(5)


def test_add_diagonal_leaves_its_argument():
    unit = matrices.identity(2)
    assert matrices.add_diagonal(unit, [2.0, 3.0]) == [[3, 0], [0, 4]]
    assert unit == [[1, 0], [0, 1]]


def test_join_blocks():
    a, b, c = [[1, 2], [2, 3]], [[4, 5], [5, 6]], [[7, 8], [8, 9]]
    assert matrices.join_blocks([[a], [b, c]]) == [[1, 2, 4, 5], [2, 3, 5, 6], [4, 5, 7, 8], [5, 6, 8, 9]]


def test_cholesky_factors_and_solves():
    factor = cholesky(MATRIX)
    assert factor == ([[], [6], [-8, 5]], [2, 1, 3])
    assert log_determinant(factor) == approx(math.log(36))
    for x in [1.0, -2.0, 3.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]:
        assert solve(factor, matrices.times(MATRIX, x)) == x


def test_a_dependent_column_is_named_and_its_unknown_is_zero():
    factor = cholesky([[1.0, 2.0, 1.0], [2.0, 4.0, 2.0], [1.0, 2.0, 10.0]])
    assert (factor.pivots, dependent_columns(factor)) == ([1, 0, 3], [1])
    assert solve(factor, [3.0, 6.0, 12.0]) == [2, 0, 1]
    assert solve_upper(factor, [3.0, 5.0, 3.0]) == [2, 0, 1]


@pytest.mark.parametrize("unit", [1e-100, 1.0, 1e100])
@pytest.mark.parametrize(("excess", "dependent"), [(1e-12, []), (1e-14, [1]), (-1.0, [1])])
def test_the_rank_check_is_free_of_units(unit, excess, dependent):
    assert dependent_columns(cholesky([[1.0, unit], [unit, unit * unit * (1 + excess)]])) == dependent


def test_gram_schmidt_finds_the_cholesky_factor():
    result = orthonormalize([[2.0, 6.0, -8.0], [0.0, 0.0, 3.0], [0.0, 1.0, 5.0], [0.0, 0.0, 0.0]])
    assert result.factor == cholesky(MATRIX)
    assert result.rows == [[1, 0, 0], [0, 0, 1], [0, 1, 0], [0, 0, 0]]


def test_the_cube_of_a_year_is_kept_and_comes_out_orthogonal():
    rows = [[1.0, year, year**2, year**3, 3 * year + 0.1, 0.0] for year in map(float, range(1990, 2020))]
    result = orthonormalize(rows)
    assert result.kept == [0, 1, 2, 3]
    products = dense(result.rows).weighted_outer_sum([1.0] * 30)
    assert flat(products) == approx(flat(matrices.identity(4)), abs=1e-14)
