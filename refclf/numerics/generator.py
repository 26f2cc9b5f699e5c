"""The one source of randomness. Any language with 32-bit integers can reproduce it.

The state counts up in steps of 2³² divided by the golden ratio. Each output is the
state, scrambled by the finishing step of the MurmurHash3 hash. The period is 2³². It is
not for cryptography.
"""

import math

MASK = 0xFFFFFFFF  # `& MASK` keeps the low 32 bits


class Generator:
    """A stream of random numbers, fixed by its seed.

    >>> Generator(7).shuffled(5) == Generator(7).shuffled(5)
    True
    """

    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    def bits(self) -> int:
        """A whole number from 0 to 2³² − 1."""
        self.state = (self.state + 0x9E3779B9) & MASK
        z = self.state
        z = ((z ^ (z >> 16)) * 0x85EBCA6B) & MASK
        z = ((z ^ (z >> 13)) * 0xC2B2AE35) & MASK
        return z ^ (z >> 16)

    def uniform(self) -> float:
        """A number in [0, 1)."""
        return self.bits() / 4294967296.0

    def below(self, count: int) -> int:
        """A whole number from 0 to count − 1."""
        return math.floor(self.uniform() * count)

    def normal(self) -> float:
        """A standard normal draw, from a random radius and angle (Box and Muller)."""
        radius = math.sqrt(-2.0 * math.log(1.0 - self.uniform()))
        return radius * math.cos(2.0 * math.pi * self.uniform())

    def shuffled(self, count: int) -> list[int]:
        """The numbers 0 to count − 1 in random order (Fisher and Yates)."""
        order = list(range(count))
        for last in range(count - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
