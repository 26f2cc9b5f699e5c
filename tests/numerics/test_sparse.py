"""A matrix has the same cells and products however its columns are stored."""

import pytest
from pytest import approx

from refclf.numerics import columns
from refclf.numerics.generator import Generator
from refclf.numerics.sparse import design_of

SHARES = [[0.1, 1.0, 0.0, 0.2, 0.6, 0.02], [0.1, 0.2], [1.0], []]


def table(shares, count=40):
    draw = Generator(0)
    return [[draw.normal() * (draw.below(100) < 100 * share) for share in shares] for _ in range(count)]


@pytest.mark.parametrize("shares", SHARES)
def test_the_products_are_the_sums_that_define_them(shares):
    rows, places = table(shares), range(len(shares))
    theta, weights = [j - 1.5 for j in places], [i % 3 - 0.5 * (i % 2) for i in range(len(rows))]
    design = design_of(columns.from_rows(rows))
    assert design.times(theta) == approx([sum(t * x for t, x in zip(theta, row)) for row in rows])
    assert design.weighted_sum(weights) == approx(
        [sum(w * x[j] for w, x in zip(weights, rows)) for j in places]
    )
    assert design.weighted_outer_sum(weights) == [
        approx([sum(w * x[j] * x[k] for w, x in zip(weights, rows)) for k in places]) for j in places
    ]


@pytest.mark.parametrize("shares", SHARES)
def test_storage_depends_on_the_values_and_not_on_how_they_were_given(shares):
    rows = table(shares)
    matrix = columns.from_rows(rows)
    assert columns.dense_rows(matrix) == rows
    for keep in bool, lambda _: True:
        given = [{j: x for j, x in enumerate(row) if keep(x)} for row in rows]
        assert columns.from_sparse_rows(given, len(shares)) == matrix
    for chosen in [], [3], [30, 2, 7, 11], range(5, 40):
        assert columns.take_rows(matrix, chosen) == columns.from_rows([rows[i] for i in chosen], len(shares))


def test_zeros_take_no_room():
    matrix = columns.from_sparse_rows([{0: 1.0, i + 1: 2.0} for i in range(1000)], 1001)
    assert columns.stored_cells(matrix) == 2000
    assert columns.transposed(matrix).entries[7] == ([0, 8], [1, 2])
