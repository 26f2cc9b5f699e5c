import math

import pytest
from pytest import approx

from refclf.learn.logistic import make_problem
from refclf.learn.safeguards import separation
from refclf.learn.safeguards.blame import largest_first, try_complete_separation
from refclf.learn.safeguards.separating_program import margin_design
from refclf.numerics.cholesky import Cholesky, cholesky
from refclf.numerics.columns import from_rows
from refclf.numerics.design import dense
from refclf.numerics.generator import Generator
from refclf.numerics.matrices import times, weighted_sum
from refclf.optimize import interior_point_safeguards
from refclf.optimize.minimize import METHODS
from refclf.optimize.objective import Point, State
from tests.laws.cases import diagnose, fit_unpenalised, normal_rows, on_rows, ones

CASES = {
    "one row a class": ([[0], [1]], [0, 1], "complete", [0], [0, 1]),
    "three classes in a line": ([[0], [1], [2]], [1, 0, 2], "complete", [0], [0, 1, 2]),
    "a constant beside the culprit": ([[7, 0], [7, 1]], [0, 1], "complete", [1], [0, 1]),
    "more columns than rows": ([[0, 5, 1, 2], [1, 3, 1, 0]], [0, 1], "complete", [0], [0, 1]),
    "a narrow gap": ([[0], [1], [1 + 1e-6], [2]], [0, 0, 1, 1], "complete", [0], [0, 1, 2, 3]),
    "a narrow overlap": ([[0], [1], [1 - 1e-6], [2]], [0, 0, 1, 1], "none", [], []),
    "equal rows with opposite labels": ([[1], [1]], [0, 1], "none", [], []),
    "a tie on the boundary": ([[0], [1], [1], [2]], [0, 0, 1, 1], "quasi-complete", [0], [0, 3]),
    "a tie in decimals": (
        [[0.1, 0.2], [0.2, 0.1], [0.15, 0.15], [0.0, 0.0], [0.3, 0.3]],
        [0, 0, 1, 0, 1],
        "quasi-complete",
        [0, 1],
        [3, 4],
    ),
    "a level that lacks one class": ([[0]] * 3 + [[1]] * 2, [0, 1, 2, 0, 1], "quasi-complete", [0], [3, 4]),
    "one class apart": ([[0], [1], [2], [9]], [0, 1, 0, 2], "quasi-complete", [0], [0, 1, 2, 3]),
}


@pytest.mark.parametrize("unit", [1e-150, 1.0, 1e150])
@pytest.mark.parametrize("name", CASES)
def test_diagnosis(name, unit):
    rows, labels, *expected = CASES[name]
    rows = [[unit * x for x in row] for row in rows]
    outcome = fit_unpenalised(rows, labels, ones(rows), METHODS["newton"])
    assert list(outcome.separation) == expected
    assert (outcome.estimate is None) == (expected[0] != "none")


@pytest.mark.parametrize("name", CASES)
def test_weights_play_no_part_in_the_diagnosis(name):
    rows, labels, kind, _, separated = CASES[name]
    weights = [(1e-6, 1e6)[i % 2] for i in range(len(rows))]
    found = fit_unpenalised(rows, labels, weights, METHODS["newton"]).separation
    assert (found.kind, found.rows) == (kind, separated)


@pytest.mark.parametrize("culprits", [[3], [1, 4], [0, 2, 3, 5], [0, 1, 2, 3, 4, 5]])
def test_complete_separation_blames_the_few_columns_that_are_enough(culprits):
    rows = normal_rows(Generator(0), 150, 6)
    labels = [int(sum(x[j] for j in culprits) > 0) for x in rows]
    assert diagnose(rows, labels)[:2] == ("complete", culprits)


def test_a_column_is_blamed_beside_two_that_are_nearly_equal_and_have_huge_weights():
    draws = normal_rows(Generator(0), 60, 3)
    rows = [[x, x + 1e-8 * z, v] for x, z, v in draws]
    assert diagnose(rows, [int(z + v > 0) for _, z, v in draws])[:2] == ("complete", [0, 1, 2])


def test_a_failed_linear_program_gives_no_diagnosis(monkeypatch):
    monkeypatch.setattr(interior_point_safeguards, "MAX_STEPS", 2)
    assert diagnose(*CASES["a tie in decimals"][:2]) is None


@pytest.mark.parametrize(("labels", "kind"), [([0, 1, 0, 1], "none"), ([0, 0, 1, 1], "complete")])
def test_a_plain_case_is_diagnosed_without_the_linear_program(monkeypatch, labels, kind):
    monkeypatch.setattr(interior_point_safeguards, "MAX_STEPS", 0)
    assert diagnose([[-9.0], [-1.0], [1.0], [9.0]], labels).kind == kind


def test_the_quick_search_finds_only_complete_separation():
    reference, (_, w) = on_rows(try_complete_separation)([[0.0], [1.0], [2.0]], [1, 1, 0])
    assert reference == [0, 0] and w < 0
    assert on_rows(try_complete_separation)(*CASES["a tie on the boundary"][:2]) is None


def test_the_cost_that_proves_complete_separation_follows_the_lightest_row():
    problem = make_problem([[1.0], [1.0]], [0, 1], [4.0, 100.0])
    assert separation.separates_completely(problem, 1.38)
    assert not separation.separates_completely(problem, 1.39)


def test_collapse_is_judged_against_the_first_pivots():
    problem, gram = make_problem([[1.0, 3.0], [1.0, -3.0]], [0, 1]), Cholesky([[], [0.0]], [1.0, 3.0])
    assert separation.has_collapsed(cholesky([[1.0, 0.0], [0.0, 8e-10]]), problem, gram)
    assert not separation.has_collapsed(cholesky([[1.0, 0.0], [0.0, 1e-9]]), problem, gram)


@pytest.mark.parametrize(
    ("score", "change", "proved"),
    [(0, 0.4, True), (0, 0.9, True), (0, 1.1, False), (0, -5, True), (30, 0.6, False), (1000, 5, True)],
)
def test_a_newton_step_proves_a_finite_optimum_unless_it_halves_a_rival(score, change, proved):
    state = State(Point([score], 0.0, []), 0.0, [change], 1.0, [])
    assert separation.proves_finite(make_problem([[1.0]], [1]), state) == proved


@pytest.mark.parametrize(
    ("changes", "proved"), [([0.4, -0.4], True), ([0.6, -0.6], False), ([-0.6, -1.2], False)]
)
def test_a_rival_falls_by_how_far_its_score_lags_the_mean(changes, proved):
    # The three classes are equally likely, and the row's own score stands still.
    state = State(Point([0.0, 0.0], 0.0, []), 0.0, changes, 1.0, [])
    assert separation.proves_finite(make_problem([[1.0]], [0]), state) == proved


def test_the_products_of_the_margins_are_those_of_the_matrix_written_out():
    rows = [[1.0, 2.0], [1.0, 3.0], [1.0, 5.0]]
    margins = margin_design(from_rows(rows), dense(rows), [0, 1, 2])
    matrix = [[-1, -2, 0, 0], [0, 0, -1, -2], [1, 3, 0, 0], [1, 3, -1, -3], [0, 0, 1, 5], [-1, -5, 1, 5]]
    theta, u = [1.0, -2.0, 3.0, 4.0], [1.0, 2.0, 4.0, 8.0, 16.0, 32.0]
    assert (margins.height, margins.width) == (6, 4)
    assert margins.times(theta) == approx(times(matrix, theta))
    assert margins.weighted_sum(u) == weighted_sum(matrix, u)
    assert margins.weighted_outer_sum(u) == dense(matrix).weighted_outer_sum(u)


def test_columns_are_ranked_by_their_weights_in_all_classes():
    thetas = [[9.0, 3.0, 0.0, 1e-4, -4.5], [9.0, 4.0, 0.0, 0.0, 0.0]]
    assert (largest_first(thetas, 0.0), largest_first(thetas, 3e-5)) == ([0, 3, 2], [0, 3])


@pytest.mark.parametrize("unit", [1e-150, 1.0, 1e150])
def test_the_quick_search_stops_soon_after_its_proof_in_any_units(unit):
    # The centred rows are −√2 and 0. Going on would drive the cost towards 0.
    _, (b, w) = on_rows(try_complete_separation)([[0.0], [unit]], [0, 1])
    cost = math.log1p(math.exp(b - w * math.sqrt(2))) + math.log1p(math.exp(-b))
    assert 0.01 < cost < math.log(2) / 2


def test_the_labels_are_not_read_again_for_each_separated_row():
    class Labels(list):
        passes = 0

        def __iter__(self):
            self.passes += 1
            return super().__iter__()

    count = 1000
    labels = Labels([0, 1] + [1] * count)
    outcome = fit_unpenalised([[0.0]] * 2 + [[1.0]] * count, labels, [1.0] * len(labels), METHODS["newton"])
    assert outcome.separation == ("quasi-complete", [0], list(range(2, count + 2)))
    assert labels.passes < count
