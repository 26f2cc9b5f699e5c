"""A law passes no result that breaks it, and no malformed one. test_levels.py has results that must pass."""

import math

import pytest

from refclf.conformance import answer, load_cases
from tests.conformance.replies import mapped, outcome_of

CASES = {case.id.partition("/")[2]: case for case in load_cases() if case.comparison == "law"}
METHODS = ("gd", "newton", "cg", "bfgs")


def honest(name, **changes):
    case = CASES[name]
    return answer({**case._asdict(), "input": {**case.input, **changes}})["result"]


def mismatch(name, result):
    return outcome_of(CASES[name], result).mismatch


@pytest.mark.parametrize("name", CASES)
def test_a_lazy_or_malformed_result_fails_without_upsetting_the_runner(name):
    result = honest(name)
    assert not mismatch(name, result)
    fillers = 0, 1e160, 1e308, -1e308, math.nan, True, None, "1", [], {}
    spoilt = [mapped(lambda _, x=x: x, result) for x in fillers]
    spoilt += [result[:-1], result * 2] if isinstance(result, list) else []
    assert all(mismatch(name, wrong) for wrong in [*spoilt, None, [], {}, [[]], [{}] * 3])


@pytest.mark.parametrize("asked", [*METHODS, "lbfgs"])
def test_one_optimiser_does_not_pass_for_another(asked):
    name = f"optimiser_trace/{asked}-directions"
    for method in set(METHODS) - {asked.removeprefix("l")}:
        assert f"direction of {asked}" in mismatch(name, honest(name, method=method))


@pytest.mark.parametrize(
    ("name", "result", "fault"),
    [
        ("line_search/too-short", 2**-10, "has only flattened"),
        ("line_search/too-long", 12, "does not lower the cost"),
        ("rescale/plain", {"standard": [-1.6, -0.6, 6.4, -4.6, 0.4]}, "a deviation of 1"),
        ("stratified_folds/balanced", [0, 1, 2] * 5, "rows of class 0"),
        ("make_splits/any-deal", [{"used": [3, 4, 5, 6, 7, 8], "held_out": [0, 1, 2]}] * 3, "exactly once"),
        ("make_splits/any-deal", [{"used": list(range(9)), "held_out": [0, 1, 2]}] * 3, "each row once"),
        ("polynomial_features/any-order", {"values": [2] * 19}, "in some order"),
        ("polynomial_map/any-order", [1, 2, -3, 4, -6, 9, 8, -12, 18, -27], "K(x, x) is 144.703125"),
    ],
)
def test_a_broken_law_is_named(name, result, fault):
    assert fault in mismatch(name, result)


def test_a_step_of_smo_must_reach_the_top_and_stay_in_the_box():
    name = "smo_trace/any-pair"
    halved = [[beta / 2 for beta in state] for state in honest(name)]
    unboxed = honest(name, **{key: [9 * x for x in CASES[name].input[key]] for key in ("low", "high")})
    assert "should move" in mismatch(name, halved) and "should move" in mismatch(name, unboxed)
