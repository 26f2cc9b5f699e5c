"""Scaling, conditioning, and the features made from columns."""

import math

import pytest
from pytest import approx
from refclf.learn.conditioning import SAMPLE, centre, log_volume, rough_scaling, to_raw, whiten

from refclf.learn.features import polynomial_terms
from refclf.learn.least_squares import least_squares
from refclf.learn.scaling import range_scaling, rescale, standard_scaling
from refclf.numerics.matrices import identity, times, weighted_outer_sum
from tests.laws.cases import flat


def test_standard_scaling_counts_weights():
    assert standard_scaling([2.0, 7.0], [4.0, 1.0]) == approx((3, 2))
    assert rescale([2.0, 7.0], (3.0, 2.0)) == [-0.5, 2]


def test_an_indicator_is_left_alone_and_a_constant_is_only_moved():
    for column, scaling in ([0.0, 1.0, 1.0], (0, 1)), ([0.1] * 3, (0.1, 1)):
        assert standard_scaling(column, [1.0] * 3) == range_scaling(column) == scaling


@pytest.mark.parametrize("unit", [1e-300, 1.5e308])
def test_scaling_at_the_ends_of_the_floats(unit):
    assert range_scaling([-unit, unit]) == (0, unit)
    assert standard_scaling([-unit, unit], [1.0, 1.0]) == (0, approx(unit, rel=1e-9, abs=0))


def test_rough_scaling_ignores_an_outlier_and_rounding():
    assert rough_scaling([4.0, 1.0, 8.0]) == (4, approx(5 / math.sqrt(3)))
    assert rough_scaling([1.0, 3.0, 4.0, 6.0, 1e9]) == (4, 20)
    assert rough_scaling([0.3, 0.3, 0.1 + 0.2]) == (0.3, 0)


def test_centring_carries_the_penalty_with_it():
    centred = centre([[-2.0, 7.0], [1.0, 7.0], [1.0, 7.0], [1.0, 7.0]], [16.0, 0.0], 4.0)
    assert centred.scalings == [(1, 2.5), (7, math.inf)]
    assert centred.rows == [[1, -1.2, 0]] + [[1, 0, 0]] * 3
    assert centred.penalties == approx([0, 2.56, 0])


def test_a_rare_flag_that_the_sample_misses_is_not_a_constant():
    rows = [[5.0 + (i == 1)] for i in range(2 * SAMPLE + 500)]
    centred = centre(rows, [0.0], 1.0)
    assert centred.scalings == [(5, approx(1 / 50))]
    assert [i for i, row in enumerate(centred.rows) if row[1]] == [1] and len(centred.rows) == len(rows)


def test_whitened_columns_are_uncorrelated_and_map_back():
    rows = [[x, 5.0, 2 * x + 1, x * x] for x in (0.0, 1.0, 2.0, 5.0)]
    white = whiten(rows)
    assert white.kept == [0, 1, 4]
    assert flat(weighted_outer_sum(white.rows, [0.25] * 4)) == approx(flat(identity(3)))
    raw = to_raw(white, [1.0, -2.0, 3.0])
    assert raw[2:4] == [0, 0]
    assert times([[1.0, *row] for row in rows], raw) == approx(times(white.rows, [1.0, -2.0, 3.0]))
    # det XᵀX is the sum of the squared Vandermonde determinants of the rows, three at a time.
    assert log_volume(white) == approx(math.log((2**2 + 20**2 + 30**2 + 12**2) / 4**3))


def test_least_squares_on_anscombes_first_table():
    xs = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    ys = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]
    assert least_squares([[x] for x in xs], ys) == approx([3.0001, 0.5001], abs=5e-5)


def test_polynomial_terms_come_lowest_degree_first():
    assert polynomial_terms(2, 3)[5:] == [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]
    assert (polynomial_terms(3, 1), polynomial_terms(0, 2)) == ([[0], [1], [2]], [])


def test_a_column_that_varies_only_in_rows_of_no_weight_is_a_constant():
    assert standard_scaling([2.0, 7.0], [1.0, 0.0]) == (2, 1)
    assert standard_scaling([2.0], [1.0]) == (2, 1)
