"""Tail areas of the chi-square and normal distributions.

Both are values of the upper incomplete gamma function,

    Q(a, x) = ∫ₓ^∞ tᵃ⁻¹e⁻ᵗ dt / Γ(a).
"""

import math
from functools import cache

# Both expansions below have settled to the last digit after 100 + 10√a terms.
TERMS = 100


def chi_square_tail(statistic: float, freedom: int) -> float:
    """P(χ² > statistic) = Q(the degrees of freedom / 2, statistic / 2).

    >>> round(chi_square_tail(3.841459, 1), 6)
    0.05
    """
    a, x = freedom / 2, statistic / 2
    if x <= 0.0:
        return 1.0
    if x == math.inf:
        return 0.0
    front = math.exp(a * math.log(x) - x - log_gamma_of_half(freedom))  # xᵃe⁻ˣ / Γ(a)
    terms = TERMS + 10 * math.ceil(math.sqrt(a))
    if x < a + 1.0:
        # The area to the left is front × (1/a + x/(a(a+1)) + x²/(a(a+1)(a+2)) + …).
        series = 1.0
        for n in range(terms, 0, -1):
            series = 1.0 + series * x / (a + n)
        return 1.0 - front * series / a
    # Far to the right that subtraction would lose every digit. Legendre's continued
    # fraction gives the small tail directly.
    fraction = 0.0
    for n in range(terms, 0, -1):
        fraction = n * (n - a) / (x + 2 * n + 1 - a - fraction)
    return front / (x + 1.0 - a - fraction)


def log_gamma_of_half(n: int) -> float:
    """log Γ(n / 2), by Γ(a + 1) = a Γ(a) from Γ(1) = 1 or Γ(½) = √π."""
    first = math.log(math.pi) / 2 if n % 2 else 0.0
    return first + sum([math.log(k / 2) for k in range(n - 2, 0, -2)])


def two_sided_p(z: float) -> float:
    """P(|Z| > |z|) for a standard normal Z. Z² is χ² with one degree of freedom.

    >>> round(two_sided_p(1.96), 3)
    0.05
    """
    return chi_square_tail(z * z, 1)


@cache
def critical_z(level: float) -> float:
    """The z with P(|Z| < z) = level, by bisection.

    >>> round(critical_z(0.95), 6)
    1.959964
    """
    low, high = 0.0, 40.0
    for _ in range(60):
        middle = (low + high) / 2
        if two_sided_p(middle) > 1.0 - level:
            low = middle
        else:
            high = middle
    return high
