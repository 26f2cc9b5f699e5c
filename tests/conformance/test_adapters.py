"""The suite fails a `predict` whose mistake is in reading a request or in writing a reply."""

import json
import struct

import pytest

from refclf.conformance import answer, check, load_cases
from refclf.conformance.runner import check_cases

CASES = load_cases()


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


IN_A_LABEL = "escapes left undecoded, or a surrogate pair split, in a label"
MISTAKES = [
    ("cells parsed as 32-bit floats", cells_in_32_bits),
    ("every part using the first part's kernel basis", first_basis),
    ("three classes hard-coded", three_classes),
    (IN_A_LABEL, reading(lambda s: json.dumps(s)[1:-1])),
    (IN_A_LABEL, reading(lambda s: s.replace('"', ""))),
    (IN_A_LABEL, reading(lambda s: s.replace("\\u0041", "A"))),
    ("a surrogate pair split", reading(split_pairs)),
]


@pytest.mark.parametrize(("named", "port"), MISTAKES, ids=[mistake[0] for mistake in MISTAKES])
def test_a_mistake_in_predicting_fails_every_case_that_names_it(named, port):
    cases = [case for case in CASES if named in case.catches and case.operation == "predict"]
    assert {outcome.status for outcome in check_cases(port, cases).outcomes} == {"failed"}
    if port is not first_basis:  # which needs a model with parts
        assert check(port, case="model-file/predict/zero-score").ok, "the plant is broken"
