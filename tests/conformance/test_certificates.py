"""A certificate passes any right answer, and no wrong or lazy one, even if it claims the right objective."""

import math

import pytest

from refclf.conformance import answer, load_cases
from tests.conformance.replies import mapped, outcome_of
from tests.conformance.reruns import RERUN

CASES = {case.id.partition("/")[2]: case for case in load_cases(RERUN) if case.comparison == "certificate"}


def honest(name):
    return answer(CASES[name]._asdict())["result"]


def outcome(name, result):
    return outcome_of(CASES[name], result)


def evidence(name):
    """The keys that only the certificate looks at."""
    return [key for key in honest(name) if key not in [*CASES[name].expected["result"], "converged"]]


@pytest.mark.parametrize("name", CASES)
def test_the_right_claim_with_lazy_or_malformed_evidence_fails(name):
    result, keys = honest(name), evidence(name)
    assert keys and outcome(name, result).status == "passed"
    spoilt = [{**result, **{key: mapped(lambda _: 0.0, result[key]) for key in keys}}]
    for key in keys:
        spoilt.append({other: value for other, value in result.items() if other != key})
        spoilt += [{**result, key: wrong} for wrong in (None, [], {}, "1", [[]])]
        spoilt += [{**result, key: mapped(lambda _, x=x: x, result[key])} for x in (math.nan, math.inf, True)]
        if isinstance(result[key], list):
            spoilt += [{**result, key: result[key][:-1]}, {**result, key: result[key] * 2}]
    assert {outcome(name, wrong).status for wrong in spoilt} == {"failed"}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("size", [1e160, 1e308, -1e308])
def test_huge_numbers_fail_without_upsetting_the_runner(name, size):
    result = honest(name)
    huge = {key: mapped(lambda _: size, result[key]) for key in evidence(name)}
    assert outcome(name, {**result, **huge}).status == "failed"


NO_FREE = "fit_linear_svm/no-free-vectors"


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        (NO_FREE, {"bias": -1.0}),
        (NO_FREE, {"bias": -0.764}),
        ("fit_kernel_svm/no-free-vectors", {"bias": -0.99}),
        ("fit_linear_svm/repeated-rows", {"alpha": [0.5, 0, 0.1, 0.4, 0]}),
        ("separate/separable", {"weights": [7, 7], "bias": -70}),
        ("separate/touching", {"shares": [0, 1, 1, 0]}),
        ("separating_direction/rare-flag", {"theta": [0, 0, 1e-9]}),
    ],
)
def test_another_right_answer_passes(name, changes):
    assert outcome(name, {**honest(name), **changes}).status == "passed"


@pytest.mark.parametrize(
    ("name", "changes", "fault"),
    [
        (NO_FREE, {"bias": -0.504}, "the primal objective, with this bias, works out at 0.035882"),
        (NO_FREE, {"alpha": [0.006] * 6}, "the dual objective"),
        (NO_FREE, {"alpha": [0.008] * 6}, "outside [0, 0.007]"),
        (NO_FREE, {"alpha": [0.007] * 5 + [0]}, "the sum of alpha times y"),
        (NO_FREE, {"objective": 0.03}, "result.objective"),
        ("fit_linear_svm/repeated-rows", {"alpha": [0.6, -0.1, 0.5, 0, 0]}, "outside [0, 10]"),
        ("fit_linear_svm/hard", {"bias": 0}, "which is below 1"),
        ("fit_kernel_svm/hard-xor", {"bias": -0.9}, "the primal objective"),
        ("fit_lp/separable", {"weights": [0, 0], "bias": 0}, "works out at 8"),
        ("separate/separable", {"weights": [0.5, 0.5], "bias": -5}, "which is below 1"),
        ("separate/xor", {"shares": [1, 1, 1, 1]}, "sum to 2"),
        ("separate/xor", {"shares": [1, 1, 0, 0]}, "differ by 1 in column 1"),
        ("separate/touching", {"shares": [-1, 2, 0, 1]}, "outside [0, 1]"),
        ("separating_direction/rare-flag", {"theta": [0.01, 0, 1]}, "margin 0 is -0.01"),
        ("solve_program/hard", {"theta": [1, 0.1]}, "which is below"),
        ("solve_program/hard", {"theta": [2, 2]}, "works out at 8"),
        ("solve_box/indefinite", {"beta": [-10, -10, -10, 10, 10, 10]}, "a pair can still improve"),
    ],
)
def test_a_wrong_answer_is_told_its_fault(name, changes, fault):
    assert fault in outcome(name, {**honest(name), **changes}).mismatch


def test_features_may_be_rotated_but_not_stretched():
    name = "kernel_features/rbf"
    result = honest(name)
    assert outcome(name, {**result, "rows": [row[::-1] for row in result["rows"]]}).status == "passed"
    stretched = mapped(lambda x: 1.001 * x, result["rows"])
    assert "rows 0 and 0" in outcome(name, {**result, "rows": stretched}).mismatch
