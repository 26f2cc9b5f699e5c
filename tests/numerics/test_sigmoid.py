import math

import pytest
from pytest import approx

from refclf.numerics.sigmoid import log_sum_exp, logit, sigmoid, sigmoid_derivative, softmax, softplus, step


@pytest.mark.parametrize("z", [40.0, 700.0])
def test_the_tails_keep_their_digits(z):
    tail = approx(math.exp(-z), rel=1e-15, abs=0)
    assert sigmoid(-z) == tail and softplus(-z) == tail and log_sum_exp([-z, 0.0]) == tail
    assert sigmoid_derivative(z) == tail and sigmoid_derivative(-z) == tail


def test_nothing_overflows():
    huge = 1.7e308
    assert (sigmoid(huge), sigmoid(-huge), sigmoid_derivative(-huge)) == (1, 0, 0)
    assert (softplus(huge), softplus(-huge), log_sum_exp([-huge, huge])) == (huge, 0, huge)
    assert softmax([-huge, huge]) == [0, 1]


def test_values_at_the_logs_of_small_numbers():
    logs = [math.log(k) for k in (2, 5, 1)]
    assert [sigmoid(z) for z in logs] == approx([2 / 3, 5 / 6, 1 / 2], rel=1e-15)
    assert [softplus(z) for z in logs] == approx([math.log(k) for k in (3, 6, 2)], rel=1e-15)
    assert softmax(logs) == approx([2 / 8, 5 / 8, 1 / 8], rel=1e-15)
    assert log_sum_exp(logs) == approx(math.log(8), rel=1e-15)


def test_logit_at_the_ends_and_in_the_middle():
    assert (logit(0.0), logit(1.0)) == (-math.inf, math.inf)
    assert logit(1e-300) == approx(-300 * math.log(10), rel=1e-15)
    assert logit(0.5 - 2.0**-54) == approx(-(2.0**-52), rel=1e-15, abs=0)


def test_the_step_rises_just_above_zero():
    assert (step(0.0), step(5e-324)) == (0, 1)
