"""SQL's expressions, written so that SQLite, DuckDB and PostgreSQL read them alike."""

import operator
from collections.abc import Sequence
from typing import Any, Callable, NamedTuple

from ...errors import InputError
from ...text import printable, quote
from ..program import ATOM, OPERATORS, SIGNED, bracketed

# The databases refuse an expression that is 1,000 deep, and SQLite adds up the depths of all the stages.
LONGEST_CHAIN = 8
LONGEST_TABLE = 40  # a chain with comments is a table of weights, and only one stage has those
SMALL_FACTOR = 1e-30  # a smaller one could make a product underflow
LINE_BREAK = "\0"  # stands in for one within a string or a name, until the query has been indented
SYMBOLS = {"==": "=", "!=": "<>", "and": "AND", "or": "OR"}
FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "!=": operator.ne,
}


class Sql(NamedTuple):
    text: str
    rank: int = ATOM
    reads: frozenset[str] = frozenset()  # the columns of earlier stages
    is_column: bool = False


def quoted(text: str, mark: str = "'") -> str:
    if any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise InputError(
            f"SQL cannot hold {quote(text)}, which has a NUL or half of a character.",
            "Change it in the data and fit again, or export to Python or JavaScript.",
        )
    return mark + text.replace(mark, mark * 2).replace("\n", LINE_BREAK) + mark


def identifier(name: str) -> str:
    return quoted(name, '"')


def sql(value: Any) -> Sql:
    """A constant as SQL. Without an exponent, DuckDB would read a float as a decimal of limited size."""
    if isinstance(value, Sql):
        return value
    if isinstance(value, str):
        return Sql(quoted(value))
    is_plain = isinstance(value, int) or "e" in repr(value) or value in (0.0, 1.0)
    return Sql(repr(value) + "e0" * (not is_plain), SIGNED if repr(value)[0] == "-" else ATOM)


def formed(template: str, *values: Any, rank: int = ATOM) -> Sql:
    parts = list(map(sql, values))
    reads = frozenset().union(*[part.reads for part in parts])
    return Sql(template.format(*[part.text for part in parts]), rank, reads)


def case(choices: Sequence[tuple[Any, Any]], otherwise: Any = None, subject: Any = None) -> Sql:
    """With several choices, each has a line."""
    gap, end = ("\n    ", "\nEND") if len(choices) > 1 else (" ", " END")
    start = "CASE" if subject is None else "CASE {}"
    last = "" if otherwise is None else gap + "ELSE {}"
    values = [subject, *(value for choice in choices for value in choice), otherwise]
    template = start + (gap + "WHEN {} THEN {}") * len(choices) + last + end
    return formed(template, *[value for value in values if value is not None])


def chained(parts: Sequence[tuple[str, Any, str]], rank: int, is_tall: bool = False) -> Sql:
    """Values, each after its operator. A long chain is cut into bracketed groups, so it is not too deep."""
    longest = LONGEST_TABLE if parts[0][2] else LONGEST_CHAIN
    if len(parts) > longest:
        groups = [parts[i : i + longest] for i in range(0, len(parts), longest)]
        joiner = parts[0][0].replace("-", "+")
        return chained([(joiner, chained(group, rank, is_tall), "") for group in groups], rank, is_tall)
    lines, values = [], [sql(value) for _, value, _ in parts]
    for i, ((symbol, _, remark), value) in enumerate(zip(parts, values)):
        is_first = i == 0 and symbol != "-"
        text = bracketed(value.text, value.rank, rank + (not is_first))
        if symbol == "+" and text[0] == "-" and not is_first:
            symbol, text = "-", text[1:]
        remark = f"  -- {printable(remark)}" if remark and is_tall else ""
        lines.append(text + remark if is_first else f"{symbol} {text}{remark}")
    reads = frozenset().union(*[value.reads for value in values])
    if is_tall:
        return Sql("\n".join(["(", *lines]).replace("\n", "\n    ") + "\n)", ATOM, reads)
    return Sql(" ".join(lines), rank, reads)


def combined(kind: type, values: list[Any]) -> Any:
    """The values joined by one of the program's operators, less whatever constants make needless."""
    (symbol, rank), first, last = OPERATORS[kind], values[0], values[-1]
    if symbol in FOLDS and not any(isinstance(value, Sql) for value in values):
        return FOLDS[symbol](first, last)
    if (symbol, last) in [("+", 0), ("-", 0), ("*", 1), ("/", 1)] or (symbol, first) == ("*", 0):
        return first
    if symbol == "*" and not isinstance(first, Sql) and abs(first) < SMALL_FACTOR:
        values = [first, formed("CASE WHEN ABS({0}) < {1} THEN 0.0 ELSE {0} END", last, 1e-300 / abs(first))]
    parts = [(SYMBOLS.get(symbol, symbol), value, "") for value in values]
    return chained([("+", first, ""), *parts[1:]] if symbol == "-" else parts, rank)
