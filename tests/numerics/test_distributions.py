import math

import pytest
from pytest import approx

from refclf.numerics.distributions import chi_square_tail, critical_z, log_gamma_of_half, two_sided_p


@pytest.mark.parametrize("z", [0.0, 1e-8, 0.5, -1.0, 1.73, 1.74, 3.0, 10.0, -37.0])
def test_the_normal_tail_is_erfc(z):
    assert two_sided_p(z) == approx(math.erfc(abs(z) / math.sqrt(2)), rel=1e-12, abs=0)


@pytest.mark.parametrize("freedom", [2, 4, 10, 200, 4000])
@pytest.mark.parametrize("share", [0.01, 0.9, 1.0, 1.01, 1.5])
def test_an_even_chi_square_tail_is_a_poisson_sum(freedom, share):
    x = share * freedom / 2
    poisson = math.fsum(math.exp(k * math.log(x) - x - math.lgamma(k + 1)) for k in range(freedom // 2))
    assert chi_square_tail(2 * x, freedom) == approx(poisson, rel=1e-10, abs=0)


def test_the_ends_of_the_tail():
    assert [chi_square_tail(x, 3) for x in (-1e-12, 0.0, 1e6, math.inf)] == [1, 1, 0, 0]
    assert two_sided_p(1e200) == 0


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 6, 101])
def test_log_gamma(n):
    assert log_gamma_of_half(n) == approx(math.lgamma(n / 2), rel=1e-14, abs=1e-14)


@pytest.mark.parametrize("z", [0.01, 1.0, 1.96, 4.0])
def test_critical_z_inverts_erf(z):
    assert critical_z(math.erf(z / math.sqrt(2))) == approx(z, rel=1e-11)
