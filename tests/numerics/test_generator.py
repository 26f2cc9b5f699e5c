"""The reference values come from the same definition written in JavaScript, with Math.imul."""

import pytest
from pytest import approx

from refclf.numerics.generator import Generator


@pytest.mark.parametrize(
    ("seed", "outputs"),
    [
        (0, [2462723854, 1020716019, 454327756, 1275600319, 1215922603]),
        (42, [939911724, 3948730756, 321366731, 3317318717, 527392959]),
        (2**32 + 42, [939911724, 3948730756, 321366731, 3317318717, 527392959]),
        (-1, [920564995, 4230986166, 697614773, 1778835764, 280495159]),
    ],
)
def test_bits(seed, outputs):
    generator = Generator(seed)
    assert [generator.bits() for _ in outputs] == outputs


def test_draws():
    assert Generator(42).uniform() == 939911724 / 2**32
    assert Generator(42).below(1000) == 218
    assert Generator(42).normal() == approx(0.614571088969729, rel=1e-13)
    assert Generator(42).shuffled(8) == [2, 4, 7, 5, 3, 0, 6, 1]


def test_a_shuffle_takes_one_draw_for_each_place_but_the_first():
    generator = Generator(42)
    generator.shuffled(3)
    assert generator.bits() == 321366731
    assert (generator.shuffled(0), generator.shuffled(1)) == ([], [0])


def test_every_order_is_equally_likely():
    generator = Generator(1)
    orders = [tuple(generator.shuffled(3)) for _ in range(6000)]
    assert [orders.count(order) for order in set(orders)] == approx([1000] * 6, abs=100)
