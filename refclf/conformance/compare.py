"""Compare a port's result with the expected one, and say where they first differ."""

import json
import math
from typing import Any

from .suite import NOT_FINITE, Tolerance

LONGEST_VALUE = 60


class Mismatch(Exception):
    """What is wrong with an answer."""


def shown(value: Any) -> str:
    """A value as short, plain ASCII. The inside of a list or an object is left out."""
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return "an object"
    text = json.dumps(value).removesuffix(".0")
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def compare(given: Any, expected: Any, tolerance: Tolerance, place: str = "result") -> None:
    """Raise Mismatch unless the two agree. An object may have more keys than the expected one."""
    if isinstance(expected, dict) and isinstance(given, dict):
        for key, entry in expected.items():
            if key not in given:
                raise Mismatch(f"{place}.{key} is missing")
            compare(given[key], entry, tolerance, f"{place}.{key}")
    elif isinstance(expected, list) and isinstance(given, list) and len(given) == len(expected):
        for i, entry in enumerate(expected):
            compare(given[i], entry, tolerance, f"{place}[{i}]")
    elif is_number(expected) and is_number(given):
        allowed = tolerance.absolute + tolerance.relative * abs(expected)
        if not abs(given - expected) <= allowed:
            within = f" to within {allowed:.1g}" if allowed else ""
            raise Mismatch(f"{place} is {shown(given)}, and should be {shown(expected)}{within}")
    elif type(given) is not type(expected) or given != expected:
        lost = given is None and expected in NOT_FINITE
        hint = " (infinity and NaN are sent as strings)" if lost else ""
        raise Mismatch(f"{place} is {shown(given)}, and should be {shown(expected)}{hint}")
