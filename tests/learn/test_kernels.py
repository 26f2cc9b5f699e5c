import math

import pytest
from pytest import approx

from refclf.learn import kernel_cache
from refclf.learn.kernels import (
    Kernel,
    default_gamma,
    gram_diagonal,
    is_indefinite,
    kernel_features,
    kernel_row,
)
from refclf.learn.safeguards.patterns import factored_rows


@pytest.mark.parametrize(
    ("kernel", "value"),
    [
        (Kernel("linear", 9.0), 16),
        (Kernel("poly"), 17**3),
        (Kernel("poly", 0.5, 2, -3.0), 25),
        (Kernel("rbf", 0.1), math.exp(-2.5)),
        (Kernel("function", function=lambda x, z: (x + z)[1] - z[0]), -2),
    ],
)
def test_kernel_values(kernel, value):
    assert kernel_row(kernel, (1.0, 2.0), [[4.0, 6.0]]) == approx([value])


def test_the_rbf_kernel_survives_rows_whose_squared_distance_overflows():
    assert kernel_row(Kernel("rbf"), [1e200], [[-1e200], [1e200]]) == [0, 1]


def test_the_default_gamma():
    # The weighted cells have mean 3 and variance (3 × (1 + 9) + (1 + 121)) / 8 = 19.
    assert default_gamma([[2.0, 0.0], [4.0, 14.0]], [3.0, 1.0]) == approx(1 / 38)
    assert default_gamma([[0.0], [1.0]], [1.0, 1.0]) == 4
    assert default_gamma([[2.0, 2.0]], [1.0]) == 1


@pytest.mark.parametrize("unit", [1e-100, 1.0, 1e100])
def test_a_negative_eigenvalue_is_told_from_rounding_in_any_units(unit):
    assert is_indefinite([[unit, 0.0], [0.0, -2e-9 * unit]])
    assert not is_indefinite([[unit, 0.0], [0.0, -5e-10 * unit]])
    assert not is_indefinite([[0.0]])


def test_features_come_from_the_worst_explained_row_and_stop_at_the_rank():
    rows = [[1.0, 1.0], [0.0, 4.0], [3.0, 2.0], [0.0, 0.0]]
    assert gram_diagonal(Kernel("linear"), rows) == [2, 16, 13, 0]
    features = kernel_features(Kernel("linear"), rows)
    assert features.landmarks == rows[1:3] and features.rows == [[1, 1], [4, 0], [2, 3], [0, 0]]
    assert kernel_features(Kernel("linear"), rows, most=1).rows == [[1], [4], [2], [0]]


def test_a_tiny_row_gets_a_feature_though_rounding_leaves_more_of_a_huge_one():
    rows = [[1e10 / 3, 0.0], [1e10 / 7, 0.0], [0.0, 1e-10]]
    assert kernel_features(Kernel("linear"), rows).landmarks == [rows[0], rows[2]]
    # All but 1e-14 of the second row is explained, and that is still more than the whole of the third.
    rows = [[2.0, 0.0, 0.0], [1.0, 1e-7, 0.0], [0.0, 0.0, 1e-10]]
    assert kernel_features(Kernel("linear"), rows).landmarks == [rows[0], rows[2]]


@pytest.mark.parametrize(("room", "computed"), [(0, [0, 1, 2, 1, 0]), (3, [0, 1, 2])])
def test_the_cache_keeps_the_latest_rows_that_fit_and_at_least_two(monkeypatch, room, computed):
    monkeypatch.setattr(kernel_cache, "CACHE_BYTES", room * 4 * 8)
    calls = []
    kernel = Kernel("function", function=lambda x, z: calls.append(x[0]) or x[0] * z[0] / 3)
    row = kernel_cache.cached_rows(kernel, [[0.0], [1.0], [2.0], [3.0]])
    for i in 0, 1, 0, 2, 1, 0:
        assert list(row(i)) == [i * k / 3 for k in range(4)]
    assert calls[::4] == computed


def test_the_default_gamma_keeps_its_digits_far_from_the_origin():
    assert default_gamma([[1e12 + x] for x in (0.0, 1.0, 3.0)], [1.0] * 3) == approx(9 / 14)


def test_a_row_of_zeros_is_never_a_landmark():
    assert kernel_features(Kernel("linear"), [[0.0], [2.0]]).landmarks == [[2]]


def test_a_kernel_with_an_unknown_name_is_refused():
    with pytest.raises(ValueError, match="RBF"):
        kernel_row(Kernel("RBF"), [0.0], [[1.0]])


@pytest.mark.parametrize("measurements", [0, 2])
def test_the_rbf_kernel_of_rows_with_levels_is_unchanged_by_factoring_it(measurements):
    levels = [[float(7 * i % 11 == level) for level in range(11)] for i in range(60)]
    rows = [[math.sin(i * j) for j in range(1, measurements + 1)] + x for i, x in enumerate(levels)]
    gram_row = factored_rows(Kernel("rbf", 0.3), rows)
    for i, x in enumerate(rows):
        expected = [math.exp(-0.3 * sum((a - b) ** 2 for a, b in zip(x, z))) for z in rows]
        assert list(gram_row(i)) == approx(expected, rel=1e-14)
