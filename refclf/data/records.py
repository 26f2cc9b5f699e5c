"""Records to and from JSON. A record's type annotations are its schema."""

import json
import math
import sys
from collections.abc import Container
from functools import cache
from typing import Any, Union, get_args, get_origin, get_type_hints

from ..errors import InputError

# JSON has no infinity.
INFINITIES = {"Infinity": math.inf, "-Infinity": -math.inf}
_field_types = cache(get_type_hints)  # a wide model has thousands of records of one kind


def as_json(value: Any, keep_infinite: bool = False, keep_nan: bool = False) -> Any:
    """Records as objects, and tuples as arrays. A number that is not finite is null, or a string if kept.

    >>> as_json({"odds": (1.5, math.inf)}), as_json(math.inf, keep_infinite=True)
    ({'odds': [1.5, None]}, 'Infinity')
    >>> as_json(math.nan, keep_infinite=True), as_json([math.nan], keep_nan=True)
    (None, ['NaN'])
    """
    if isinstance(value, float) and not math.isfinite(value):
        return json.dumps(value) if (keep_nan if math.isnan(value) else keep_infinite) else None
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: as_json(entry, keep_infinite, keep_nan) for name, entry in value.items()}
    if isinstance(value, (list, tuple)):
        return [as_json(entry, keep_infinite, keep_nan) for entry in value]
    return value


def readable(value: Any, only_ascii: bool = True, indent: str = "") -> str:
    """JSON text, indented, but with each array or short object of plain values on one line."""
    if not isinstance(value, (dict, list)):
        return json.dumps(value, allow_nan=False, ensure_ascii=only_ascii)
    entries = list(value.values()) if isinstance(value, dict) else value
    is_long = isinstance(value, dict) and (len(entries) > 8 or not indent)
    if not is_long and not any(isinstance(entry, (dict, list)) and entry for entry in entries):
        return json.dumps(value, allow_nan=False, ensure_ascii=only_ascii)
    inner = indent + "  "
    lines = [readable(entry, only_ascii, inner) for entry in entries]
    if isinstance(value, dict):
        lines = [f"{readable(name, only_ascii)}: {line}" for name, line in zip(value, lines)]
    opening, closing = ("{", "}") if isinstance(value, dict) else ("[", "]")
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"


def from_json(kind: Any, value: Any, place: str, absent: Container[str] = ()) -> Any:
    """The value as the given type, or an InputError that says where it is not one.

    A record may lack the keys in `absent`, if it has defaults for them.
    """
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is float:
        if type(value) in (int, float) and abs(value) <= sys.float_info.max:
            return float(value)
        if isinstance(value, str) and value in INFINITIES:
            return INFINITIES[value]
    elif kind is Any or type(value) is kind:
        return value
    elif origin is Union:  # always Optional
        return None if value is None else from_json(arguments[0], value, place, absent)
    elif origin is list and isinstance(value, list):
        return [from_json(arguments[0], entry, place, absent) for entry in value]
    elif origin is dict and isinstance(value, dict):
        return {name: from_json(arguments[1], entry, place, absent) for name, entry in value.items()}
    elif hasattr(kind, "_fields") and isinstance(value, dict):
        return _record(kind, value, place, absent)
    raise InputError(f"{place} has a value of the wrong type")


def _record(kind: Any, fields: dict[str, Any], place: str, absent: Container[str]) -> Any:
    defaults = {name: value for name, value in kind._field_defaults.items() if name in absent}
    if fields.keys() | defaults.keys() != set(kind._fields):
        raise InputError(f"{place} must have exactly the keys {', '.join(kind._fields)}")
    types = _field_types(kind)
    return kind(**{name: from_json(types[name], x, f"{place}.{name}", absent) for name, x in fields.items()})
