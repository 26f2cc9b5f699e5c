"""What the checks ask of the parts of a port's result: a shape, or a constraint. A fault raises Mismatch."""

import math
from typing import Any

from ..text import counted
from .compare import Mismatch, is_number

Fields = dict[str, Any]
Vector = list[float]
Matrix = list[Vector]


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise Mismatch(fault)


def are_numbers(values: Any, count: int) -> bool:
    return isinstance(values, list) and len(values) == count and all(map(is_number, values))


def are_rows(values: Any, count: int, width: int) -> bool:
    return isinstance(values, list) and len(values) == count and all(are_numbers(v, width) for v in values)


def number(result: Fields, key: str) -> float:
    require(is_number(result.get(key)), f"result.{key} should be a finite number")
    return float(result[key])


def numbers(result: Fields, key: str, count: int) -> Vector:
    require(are_numbers(result.get(key), count), f"result.{key} should be a list of {count} finite numbers")
    return list(result[key])


def matrix(result: Fields, key: str, count: int, width: int) -> Matrix:
    fault = f"result.{key} should be {counted(count, 'list')} of {width} finite numbers"
    require(are_rows(result.get(key), count, width), fault)
    return list(result[key])


def require_at_least(values: Vector, bounds: Vector, tolerance: float, what: str) -> None:
    for i, (value, bound) in enumerate(zip(values, bounds)):
        require(value >= bound - tolerance, f"row {i} has {what} {value:.10g}, which is below {bound:g}")


def require_box(values: Vector, low: Vector, high: Vector, tolerance: float, key: str) -> None:
    slack = tolerance * max(map(abs, values))
    for i, value in enumerate(values):
        inside = low[i] - slack <= value <= high[i] + slack
        require(inside, f"result.{key}[{i}] is {value:.10g}, outside [{low[i]:g}, {high[i]:g}]")


def require_zero_sum(terms: Vector, tolerance: float, what: str) -> None:
    total = math.fsum(terms)
    require(abs(total) <= tolerance * math.fsum(map(abs, terms)), f"{what} is {total:.3g}, and should be 0")
