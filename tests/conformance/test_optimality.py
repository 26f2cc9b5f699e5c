"""A fit fails unless its reply has a certificate, and that certificate is true."""

import pytest

from refclf.conformance import answer, load_cases
from refclf.conformance.optimality import MEASURES
from tests.conformance.replies import mapped, outcome_of

CASES = load_cases()
FITS = [case for case in CASES if case.operation in MEASURES and "result" in case.expected]
CANDIDATES = [case for case in FITS if "candidate" in case.input]
# For each operation, its smallest case that must be solved.
SOLVED = {
    case.operation: case
    for case in sorted(FITS, key=lambda case: -len(str(case.input.get("rows"))))
    if case not in CANDIDATES and case.level == "book"
}


def mismatch(case, result):
    return outcome_of(case, result).mismatch


def test_every_fit_is_asked_for_its_certificate_and_for_that_of_a_candidate():
    fits = {case.operation for case in CASES if case.operation.startswith("fit_")}
    assert fits == set(SOLVED) == {case.operation for case in CANDIDATES}


@pytest.mark.parametrize("operation", SOLVED)
def test_a_right_fit_fails_if_its_certificate_is_absent_or_false(operation):
    case = SOLVED[operation]
    result = answer(case._asdict())["result"]
    assert not mismatch(case, result)
    for key in "converged", "optimality":
        assert key in mismatch(case, {other: value for other, value in result.items() if other != key})
    for claim in None, "0", True, -1e-9, 1e-3, "NaN":
        assert "result.optimality" in mismatch(case, {**result, "optimality": claim})
    for claim in None, 1, "true", False:
        assert "result.converged" in mismatch(case, {**result, "converged": claim})


@pytest.mark.parametrize("operation", SOLVED)
def test_a_constant_certificate_fails(operation):
    claim = {"converged": True, "optimality": 0}
    assert any(mismatch(case, claim) for case in CANDIDATES if case.operation == operation)


def nudged(value):
    return mapped(lambda x: x + 0.001, value)


@pytest.mark.parametrize(
    ("operation", "key", "change", "fault"),
    [
        ("fit_one_vs_rest", "thetas", nudged, "works out at"),
        ("fit_one_vs_rest", "thetas", lambda thetas: [[1e20] * len(thetas[0])], "works out at"),
        ("fit_one_vs_rest", "thetas", lambda _: None, "in one of result.parts"),
        ("fit_one_vs_one", "weights", nudged, "works out at"),
        ("fit_one_vs_one", "bias", lambda _: 1e308, "works out at nan"),
        ("fit_one_vs_one", "alpha", lambda alpha: [a / 2 for a in alpha], "works out at"),
    ],
)
def test_a_part_that_is_not_optimal_cannot_be_called_so(operation, key, change, fault):
    result = answer(SOLVED[operation]._asdict())["result"]
    result["parts"][-1][key] = change(result["parts"][-1][key])
    assert fault in mismatch(SOLVED[operation], result)
