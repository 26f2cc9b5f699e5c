"""Every expected value in the conformance suite is confirmed by code that shares nothing with refclf."""

import ast
import decimal
import math
from fractions import Fraction
from pathlib import Path

import pytest

for library in ("numpy", "scipy", "sklearn", "statsmodels"):
    pytest.importorskip(library, reason="the oracle tests need tests/requirements/oracle.txt")

import numpy as np  # noqa: E402

from refclf.conformance import load_cases  # noqa: E402
from refclf.conformance.runner import check_cases  # noqa: E402
from refclf.conformance.suite import from_json  # noqa: E402
from tests.oracle.conformance import choosing, evidence, exact, programs, safeguards, saved, smooth, tables  # noqa: E402

ORACLES = {**exact.ORACLES, **smooth.ORACLES, **programs.ORACLES, **choosing.ORACLES, **saved.ORACLES}
CASES = load_cases()
HEADROOM = 10  # the expected value uses at most a tenth of the tolerance, and leaves the rest to the port


def plain(value):
    if isinstance(value, dict):
        return {key: plain(entry) for key, entry in value.items()}
    if isinstance(value, (list, tuple, np.ndarray)):
        return [plain(entry) for entry in value]
    if isinstance(value, np.generic):
        return value.item()
    return float(value) if isinstance(value, (decimal.Decimal, Fraction)) else value


def decoded(case, value):
    """In a model file's names and cells, "Infinity" is only text."""
    return value if case.operation == "predict" else from_json(value)


def oracle_answer(case):
    """An oracle returns a ValueError where the problem has no answer."""
    oracles = ORACLES | {"tables": tables.ORACLES, "safeguards": safeguards.ORACLES}.get(case.stage, {})
    with decimal.localcontext(exact.PRECISION):
        result = evidence.certified(case.operation, oracles[case.operation])(**decoded(case, case.input))
    return {"error": str(result)} if isinstance(result, ValueError) else {"result": plain(result)}


def assert_confirmed(expected, found, tolerance):
    if isinstance(expected, dict):
        for key in expected:
            assert_confirmed(expected[key], found[key], tolerance)
    elif isinstance(expected, list):
        assert len(expected) == len(found)
        for pair in zip(expected, found):
            assert_confirmed(*pair, tolerance)
    elif type(expected) in (int, float) and math.isfinite(expected):
        assert abs(expected - found) <= (tolerance.absolute + tolerance.relative * abs(found)) / HEADROOM
    else:
        assert expected == found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_the_expected_value_is_right_and_the_independent_answer_passes(case):
    """Where the answer is not unique the oracle's is another one, so this also tries the certificates."""
    found = oracle_answer(case)
    assert_confirmed(decoded(case, case.expected), found, case.tolerance)
    report = check_cases(lambda request: {"id": request["id"], **found}, [case])
    assert report.ok, report.summary()


def test_no_case_is_left_unconfirmed():
    assert set(ORACLES | safeguards.ORACLES) == {case.operation for case in CASES}


@pytest.mark.parametrize("path", sorted(Path(exact.__file__).parent.glob("*.py")), ids=lambda path: path.name)
def test_the_oracles_do_not_import_refclf(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    imports = [ast.unparse(node) for node in nodes if isinstance(node, (ast.Import, ast.ImportFrom))]
    assert imports and not [line for line in imports if "refclf" in line]
