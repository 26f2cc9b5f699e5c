"""Answer the conformance suite on MicroPython, with the reference's operations, rewritten as the core is."""

import json
import math
import sys

import refclf


def as_json(value):
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: as_json(entry) for key, entry in value.items()}
    return list(map(as_json, value)) if isinstance(value, (list, tuple)) else value


def from_json(value):
    if isinstance(value, dict):
        return {key: from_json(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return list(map(from_json, value))
    return float(value) if value in ("Infinity", "-Infinity", "NaN") else value


class Wrapped:
    """MicroPython cannot rename a function."""

    def __init__(self, original, function):
        self.__name__, self.function = original.__name__, function

    def __call__(self, **given):
        return self.function(**given)


def load_operations():
    """First supply what the reference imports from outside the core."""
    refclf.wraps = lambda original: lambda function: Wrapped(original, function)
    refclf._define("refclf.data.records", lambda: {"as_json": as_json})
    refclf._define("refclf.learn.words", lambda: {"vocabulary": refclf.wraps})
    refclf._define("refclf.conformance.optimality", lambda: {"CONVERGED": 1e-6})
    with open("reference.py") as file:
        exec(file.read(), refclf.__dict__)
    found = {"critical_z": refclf.numerics.distributions.critical_z}  # its cache hides its name
    for module in sys.modules.values():
        found.update(getattr(module, "OPERATIONS", {}))
    return found


def main():
    operations = load_operations()
    from refclf.conformance.reference.operation import Refusal

    while line := sys.stdin.readline():
        request = json.loads(line)
        try:
            reply = {"result": as_json(operations[request["operation"]](**from_json(request["input"])))}
        except Refusal as refusal:
            reply = {"error": str(refusal)}
        except Exception as error:
            sys.print_exception(error, sys.stderr)
            reply = {"error": repr(error)}
        reply["id"] = request["id"]
        print(json.dumps(reply))


if __name__ == "__main__":
    main()
