import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from refclf.learn.hyperplane import (
    Hyperplane,
    band,
    from_theta,
    margin,
    project,
    score,
    signed_distance,
    slope_and_intercept,
    with_constant,
)
from refclf.numerics.vectors import dot, norm, scale, subtract
from tests.laws.cases import planes, points, separable_signed, thetas


@given(planes, points, points)
def test_w_is_orthogonal_to_its_boundary(plane, x, z):
    """w·(p − q) = 0 for any two points p and q of the hyperplane."""
    along = subtract(project(plane, x), project(plane, z))
    assert dot(plane.weights, along) == approx(0, abs=1e-9)


@given(planes, points, points)
def test_the_projection_is_the_nearest_point_of_the_hyperplane(plane, x, z):
    """The projection of x is on the hyperplane, |w·x + b| / ‖w‖ away, and no other point of it is nearer."""
    nearest = project(plane, x)
    assert score(plane, nearest) == approx(0, abs=1e-9)
    assert math.dist(x, nearest) == approx(abs(signed_distance(plane, x)))
    assert math.dist(x, nearest) <= math.dist(x, project(plane, z)) + 1e-12


@given(planes, points, st.floats(0.01, 100))
def test_scaling_w_and_b_changes_no_distance(plane, x, c):
    """(cw, cb) is the same hyperplane as (w, b), and a negative c swaps its sides."""
    for sign in (1, -1):
        scaled = Hyperplane(scale(sign * c, plane.weights), sign * c * plane.bias)
        assert signed_distance(scaled, x) == approx(sign * signed_distance(plane, x))


@given(planes, points, st.floats(-5, 5))
def test_the_bias_slides_the_hyperplane_without_turning_it(plane, x, change):
    """Adding c to b adds c / ‖w‖ to the distance of every point."""
    moved = Hyperplane(plane.weights, plane.bias + change)
    assert signed_distance(moved, x) == approx(signed_distance(plane, x) + change / norm(plane.weights))


@given(thetas, points)
def test_the_bias_is_a_weight_on_a_constant_one(theta, x):
    """w·x + b = θ·(1, x), where θ = (b, w)."""
    assert score(from_theta(theta), x) == approx(dot(theta, with_constant([x])[0]))


@given(planes, points)
def test_the_band_is_two_over_the_norm_of_w_wide(plane, x):
    """The hyperplanes w·x + b = ±1 lie at the distances ±1 / ‖w‖."""
    distances = [signed_distance(plane, project(edge, x)) for edge in band(plane)]
    assert distances == approx([-1 / norm(plane.weights), 1 / norm(plane.weights)])


@given(thetas, st.floats(-10, 10))
def test_slope_and_intercept_give_the_same_line(theta, x):
    """Every point of y = mx + k satisfies Ax + By + C = 0."""
    a, b, c = theta
    slope, intercept = slope_and_intercept(a, b, c)
    assert a * x + b * (slope * x + intercept) + c == approx(0, abs=1e-9)


@given(planes, separable_signed)
def test_the_margin_is_positive_exactly_when_every_row_is_on_its_side(plane, table):
    """min y × distance > 0 exactly when y(w·x + b) > 0 for every row."""
    rows, signs = table
    sides = [math.copysign(1, score(plane, x)) for x in rows]
    assert margin(plane, rows, sides) > 0
    assert (margin(plane, rows, signs) > 0) == (signs == sides)
