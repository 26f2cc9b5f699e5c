"""Write the conformance cases from their definitions:  python3 -m tests.conformance.regenerate

The expected values are the reference's answers. tests/oracle/test_conformance_cases.py confirms each of them.
"""

import json
import math
from collections import Counter
from importlib import import_module
from pathlib import Path

from refclf.conformance import STAGES, VERSION, answer
from refclf.conformance.optimality import MEASURES
from refclf.conformance.suite import file_name
from tests.conformance.definitions.functions import FUNCTIONS

FOLDER = Path(__file__).parents[2] / "refclf" / "conformance" / "cases"
REFUSALS = ("vertical", "separated", "too many features")
RECOMPUTED = ("converged", "optimality", "parts")  # of a fit: the runner checks these against the reply
LONG = 400  # the characters in a list that is worth storing once
SPARE_DIGITS = 3  # kept beyond the tolerance; the rest differ between runtimes and would only churn the files


def defined(stage):
    return import_module(f"tests.conformance.definitions.{stage.replace('-', '_')}").case


def tidy(value, relative=0, absolute=0):
    """Numbers rounded to a little more than a tolerance needs, and whole ones without their `.0`."""
    if isinstance(value, dict):
        return {key: tidy(entry, relative, absolute) for key, entry in value.items()}
    if isinstance(value, list):
        return [tidy(entry, relative, absolute) for entry in value]
    if not isinstance(value, float):
        return value
    if abs(value) < absolute / 10**SPARE_DIGITS:
        return 0
    if relative:
        value = float(f"{value:.{SPARE_DIGITS - round(math.log10(relative))}e}")
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def kept(result, keys):
    """Only these keys of an object, or of each object in a list. "a.b" keeps only the b of a."""
    if isinstance(result, list):
        return [kept(entry, keys) for entry in result]
    paths = [key.partition(".") for key in keys]
    return {key: kept(result[key], [rest]) if rest else result[key] for key, _, rest in paths}


def make_case(stage, definition):
    name, operation = f"{stage}/{definition.name}", definition.name.partition("/")[0]
    given, (comparison, tolerance) = tidy(definition.input), definition.comparison
    expected = answer({"id": name, "operation": operation, "input": given})
    if "result" not in expected and expected.get("error") not in REFUSALS:
        raise RuntimeError(f"The reference cannot answer: {expected}")
    del expected["id"]
    if comparison == "law":
        expected = {}
    elif definition.keep is not None:
        expected["result"] = kept(expected["result"], definition.keep)
    elif operation in MEASURES and "result" in expected:
        expected["result"] = {key: x for key, x in expected["result"].items() if key not in RECOMPUTED}
    chapter = defined(stage).chapters.get(operation)
    return {
        "id": name,
        "operation": operation,
        "catches": definition.catches,
        **({"chapter": chapter} if chapter else {}),
        "function": definition.function or FUNCTIONS[operation],
        **({"convention": definition.convention} if definition.convention else {}),
        "input": given,
        "expected": tidy(expected, *tolerance),
        "comparison": comparison,
        "tolerance": tolerance._asdict(),
    }


def share(cases):
    """Take out the long lists that several inputs hold, and return them. A case keeps their positions."""
    lists = [
        (case, key, json.dumps(x)) for case in cases for key, x in case["input"].items() if type(x) is list
    ]
    uses = Counter(text for _, _, text in lists)
    shared = [text for text, count in uses.items() if count > 1 and len(text) > LONG]
    for case, key, text in lists:
        if text in shared:
            del case["input"][key]
            case.setdefault("shared", {})[key] = shared.index(text)
    return list(map(json.loads, shared))


def make_stage(stage):
    cases = [make_case(stage, definition) for definition in defined(stage).definitions]
    head = {"version": VERSION, "stage": stage, "chapter": defined(stage).chapter}
    return {**head, **({"shared": shared} if (shared := share(cases)) else {}), "cases": cases}


def laid_out(content):
    """JSON with one field of a case on each line."""

    def fields(mapping, indent):
        return [
            f'{indent}"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in mapping.items()
        ]

    head = fields({key: value for key, value in content.items() if key != "cases"}, " ")
    cases = ["  {\n" + ",\n".join(fields(case, "   ")) + "\n  }" for case in content["cases"]]
    return "{\n" + ",\n".join(head) + ',\n "cases": [\n' + ",\n".join(cases) + "\n ]\n}\n"


if __name__ == "__main__":
    for stage in STAGES:
        (FOLDER / file_name(stage)).write_bytes(laid_out(make_stage(stage)).encode())
