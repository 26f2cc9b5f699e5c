import pytest

from refclf.numerics.design import BLOCK, dense, remembering, to_rows
from refclf.numerics.generator import Generator

HEIGHTS = [1, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK + 1]


def whole_numbers(generator, count):
    """Their sums are exact, in whatever order they are taken."""
    return [generator.below(19) - 9.0 for _ in range(count)]


@pytest.mark.parametrize("height", HEIGHTS)
@pytest.mark.parametrize("width", [1, 4])
def test_the_products_are_the_sums_written_out(height, width):
    generator, columns = Generator(height), range(width)
    rows = [whole_numbers(generator, width) for _ in range(height)]
    theta, weights = whole_numbers(generator, width), whole_numbers(generator, height)
    design = dense(rows)
    assert (design.height, design.width) == (height, width)
    assert design.times(theta) == [sum(x[j] * theta[j] for j in columns) for x in rows]
    assert design.weighted_sum(weights) == [sum(w * x[j] for w, x in zip(weights, rows)) for j in columns]
    assert design.weighted_outer_sum(weights) == [
        [sum(w * x[j] * x[k] for w, x in zip(weights, rows)) for k in columns] for j in columns
    ]
    assert to_rows(design) == rows


@pytest.mark.parametrize("n", HEIGHTS)
def test_sums_over_blocks_give_the_sums_of_powers(n):
    design, weights = dense([[1.0, i + 1.0] for i in range(n)]), [i + 1.0 for i in range(n)]
    first, second = n * (n + 1) // 2, n * (n + 1) * (2 * n + 1) // 6
    assert design.weighted_sum(weights) == [first, second]
    assert design.weighted_outer_sum(weights) == [[first, second], [second, first**2]]


def test_a_remembering_design_multiplies_again_only_for_a_theta_that_it_has_forgotten():
    plain, asked = dense([[1.0], [2.0]]), []
    design = remembering(plain._replace(times=lambda theta: asked.extend(theta) or plain.times(theta)), 2)
    for t in 1.0, 2.0, 1.0, 2.0, 3.0, 2.0, 1.0:
        assert design.times([t]) == [t, 2 * t]
    assert asked == [1, 2, 3, 1]


def test_a_remembering_design_notices_that_theta_was_changed_in_place():
    design, theta = remembering(dense([[1.0], [2.0]]), 1), [1.0]
    assert design.times(theta) == [1, 2]
    theta[0] = 5.0
    assert design.times(theta) == [5, 10]
