"""The suite fails a port whose mistake is in reading a request or in writing a reply."""

import json
import struct

import pytest

from refclf.conformance import answer, load_cases
from refclf.conformance.optimality import MEASURES
from refclf.conformance.runner import check_cases

CASES = load_cases()
FITS = [case for case in CASES if case.operation in MEASURES and "result" in case.expected]
CANDIDATES = [case for case in FITS if "candidate" in case.input]
# For each operation, its smallest case that must be solved.
SOLVED = {
    case.operation: case
    for case in sorted(FITS, key=lambda case: -len(str(case.input.get("rows"))))
    if case not in CANDIDATES and case.level == "book"
}


def each_text(change, value):
    if isinstance(value, dict):
        return {change(key): each_text(change, entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [each_text(change, entry) for entry in value]
    return change(value) if isinstance(value, str) else value


def reading(change):
    return lambda request: answer({**request, "input": each_text(change, request["input"])})


def in_32_bits(cell):
    try:
        return repr(struct.unpack("f", struct.pack("f", float(cell)))[0])
    except ValueError:
        return cell


def cells_in_32_bits(request):
    rows = each_text(in_32_bits, request["input"]["rows"])
    return answer({**request, "input": {**request["input"], "rows": rows}})


def first_basis(request):
    """A basis that is too short is read again from its start, so that the model still loads."""
    parts = request["input"]["model"]["fit"]["parts"]
    basis = parts[0]["rule"]["basis"]
    for part in parts:
        part["rule"]["basis"] = [basis[i % len(basis)] for i in range(len(part["rule"]["basis"]))]
    return answer(request)


def three_classes(request):
    """Only the first three scores or probabilities are worked out."""
    reply = answer(request)
    for row in filter(None, reply["result"]):
        row.update({key: value[:3] for key, value in row.items() if key != "label"})
    return reply


def split_pairs(text):
    """Each half of a surrogate pair is decoded alone, and so becomes U+FFFD."""
    return "".join(c if c <= "\uffff" else "\ufffd\ufffd" for c in text)


MISTAKES = [
    ("cells parsed as 32-bit floats", cells_in_32_bits),
    ("every part using the first part's kernel basis", first_basis),
    ("three classes hard-coded", three_classes),
    ("escapes left undecoded, or a surrogate pair split, in a label", reading(lambda s: json.dumps(s)[1:-1])),
    ("escapes left undecoded, or a surrogate pair split, in a label", reading(lambda s: s.replace('"', ""))),
    (
        "escapes left undecoded, or a surrogate pair split, in a label",
        reading(lambda s: s.replace("\\u0041", "A")),
    ),
    ("a surrogate pair split", reading(split_pairs)),
]


@pytest.mark.parametrize(("named", "port"), MISTAKES, ids=[mistake[0] for mistake in MISTAKES])
def test_a_mistake_in_predicting_fails_every_case_that_names_it(named, port):
    cases = [case for case in CASES if named in case.catches and case.operation == "predict"]
    assert cases and check_cases(port, cases).having("failed") == check_cases(port, cases).outcomes
    assert check_cases(port, [case for case in CASES if case.id == "model-file/predict/zero-score"]).ok or (
        port is first_basis
    ), "the plant is broken"


def mismatch(case, result):
    return check_cases(lambda _: {"id": case.id, "result": result}, [case]).outcomes[0].mismatch


def test_every_fit_is_asked_for_its_certificate_and_for_that_of_a_candidate():
    fits = {
        case.operation for case in CASES if case.operation.startswith("fit_") and case.stage != "safeguards"
    }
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
    return list(map(nudged, value)) if isinstance(value, list) else value + 0.001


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
