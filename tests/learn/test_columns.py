"""Scaling, conditioning, and the features made from columns."""

import math
from statistics import mean, pstdev

import pytest
from pytest import approx

from refclf.learn.features import polynomial_terms
from refclf.learn.least_squares import least_squares
from refclf.learn.safeguards.conditioning import (
    SAMPLE_ROWS,
    centre,
    log_volume,
    robust_scaling,
    scaled_theta,
    to_raw,
    whiten,
)
from refclf.learn.scaling import moments, range_scaling, rescale, standard_scalings, unscale
from refclf.numerics.cholesky import cholesky, log_determinant
from refclf.numerics.columns import dense_rows, from_rows, stored_cells
from refclf.numerics.matrices import times


def standard_scaling(column, weights):
    return standard_scalings([column], weights)[0]


def test_the_moments_of_weighted_rows_are_those_of_repeated_rows():
    columns, counts = [[2.0, 7.0, -1.5], [0.0, 1.0, 1.0]], [4, 1, 3]
    repeated = [[x for x, count in zip(column, counts) for _ in range(count)] for column in columns]
    expected = [approx((mean(column), pstdev(column)), rel=1e-14) for column in repeated]
    assert moments(columns, list(map(float, counts))) == expected
    assert moments(iter(columns), [1e-200 * count for count in counts]) == expected


def test_the_moments_of_a_constant_are_exact():
    assert moments([[0.1] * 7], [0.3] * 7) == [(0.1, 0)]


def test_the_moments_keep_their_digits_far_from_the_origin():
    assert moments([[1e12 + x for x in (-7.0, -1.0, 1.0, 7.0)]], [1.0] * 4) == [(1e12, approx(5, rel=1e-14))]


def test_standard_scaling_counts_weights():
    assert standard_scaling([2.0, 7.0], [4.0, 1.0]) == approx((3, 2))
    assert list(rescale([2.0, 7.0], (3.0, 2.0))) == [-0.5, 2]


def test_an_indicator_is_left_alone_and_a_constant_is_only_moved():
    for column, scaling in ([0.0, 1.0, 1.0], (0, 1)), ([0.1] * 3, (0.1, 1)):
        assert standard_scaling(column, [1.0] * 3) == range_scaling(column) == scaling


@pytest.mark.parametrize("unit", [1e-300, 1.5e308])
def test_scaling_at_the_ends_of_the_floats(unit):
    assert range_scaling([-unit, unit]) == (0, unit)
    assert standard_scaling([-unit, unit], [1.0, 1.0]) == (0, approx(unit, rel=1e-9, abs=0))


def test_robust_scaling_ignores_an_outlier_and_rounding():
    assert robust_scaling([4.0, 1.0, 8.0]) == (4, approx(5 / math.sqrt(3)))
    assert robust_scaling([1.0, 3.0, 4.0, 6.0, 1e9]) == (4, 20)
    assert robust_scaling([0.3, 0.3, 0.1 + 0.2]) == (0.3, 0)


def test_centring_carries_the_penalty_with_it():
    centred = centre(from_rows([[-2.0, 7.0]] + [[1.0, 7.0]] * 3), [16.0, 0.0], 4.0)
    assert centred.scalings == [(1, 2.5), (7, math.inf)]
    assert dense_rows(centred.matrix) == [[1, -1.2, 0]] + [[1, 0, 0]] * 3
    assert centred.penalties == approx([0, 2.56, 0])


def test_theta_gives_the_same_scores_on_the_centred_rows_and_back():
    rows, theta = [[-2.0, 7.0], [1.0, 7.0], [4.0, 7.0]], [1.0, 2.0, -3.0]
    centred = centre(from_rows(rows), [0.0, 0.0], 3.0)
    moved = scaled_theta(theta, centred.scalings)
    assert times(dense_rows(centred.matrix), moved) == approx([-24, -18, -12])
    assert unscale(moved, centred.scalings) == approx([-20, 2, 0])  # the intercept takes the constant's part


def test_a_rare_flag_that_the_sample_misses_is_not_a_constant():
    rows = [[5.0 + (i == 1)] for i in range(2 * SAMPLE_ROWS + 500)]
    centred = centre(from_rows(rows), [0.0], 1.0)
    assert centred.scalings == [(5, approx(1 / 50))]
    assert [i for i, row in enumerate(dense_rows(centred.matrix)) if row[1]] == [1] and len(
        dense_rows(centred.matrix)
    ) == len(rows)


@pytest.mark.parametrize("bend", [1.0, 1e-6])
def test_whitened_columns_are_far_from_dependent_and_map_back(bend):
    rows = [[x, 5.0, 2 * x + 1, x + bend * x * x] for x in (0.0, 1.0, 2.0, 5.0)]
    white = whiten(from_rows(rows))
    gram = white.basis.design.weighted_outer_sum([1.0] * 4)
    assert white.basis.kept == [0, 1, 4]
    assert all(pivot**2 > 1e-3 * gram[j][j] for j, pivot in enumerate(cholesky(gram).pivots))
    raw = to_raw(white, [1.0, -2.0, 3.0])
    assert raw[2:4] == [0, 0]
    assert times([[1.0, *row] for row in rows], raw) == approx(white.basis.design.times([1.0, -2.0, 3.0]))
    # det XᵀX is the sum of the squared Vandermonde determinants of the rows, three at a time.
    volume = log_volume(white) + log_determinant(cholesky(gram))
    assert volume == approx(math.log((2**2 + 20**2 + 30**2 + 12**2) * bend**2))


def test_whitening_keeps_levels_sparse_and_makes_a_mostly_constant_column_so():
    rows = [[float(i % 20 == level) for level in range(20)] + [7.0 + (i < 9)] for i in range(200)]
    basis = whiten(from_rows(rows)).basis
    assert basis.kept == [*range(20), 21] and stored_cells(basis.matrix) == 200 + 190 + 9


def test_the_independent_columns_of_a_wide_matrix_may_come_late():
    rows = [[x * k for k in range(1, 9)] + [x * x, x**3] for x in (0.0, 1.0, 3.0)]
    assert whiten(from_rows(rows)).basis.kept == [0, 1, 9]


def test_least_squares_on_anscombes_first_table():
    xs = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    ys = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]
    assert least_squares([[x] for x in xs], ys) == approx([3.0001, 0.5001], abs=5e-5)


def test_least_squares_gives_a_dependent_column_zero():
    rows = [[x, 5.0, 2 * x + 1, x * x] for x in (0.0, 1.0, 2.0, 5.0)]
    assert least_squares(rows, [3 - x + 2 * square for x, _, _, square in rows]) == approx([3, -1, 0, 0, 2])


def test_least_squares_tells_a_column_far_from_the_origin_from_the_constant():
    assert least_squares([[1.7e12 + x] for x in (0.0, 1.0, 2.0)], [1.0, 3.0, 5.0])[1] == approx(2)


def test_polynomial_terms_come_lowest_degree_first():
    assert polynomial_terms(2, 3)[5:] == [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]
    assert (polynomial_terms(3, 1), polynomial_terms(0, 2)) == ([[0], [1], [2]], [])


def test_a_column_that_varies_only_in_rows_of_no_weight_is_a_constant():
    assert standard_scaling([2.0, 7.0], [1.0, 0.0]) == (2, 1)
    assert standard_scaling([2.0], [1.0]) == (2, 1)
