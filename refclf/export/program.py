"""A model's prediction as a program, which every language prints.

The program is tables of constants and one function, written in a small part of Python:

    statements    =, += and -=;  if;  for;  while;  return
    expressions   arithmetic, comparisons, and, or, not, `a if test else b`, lists and subscripts
    a string      standing as a statement, is a comment

A variable keeps the type that it starts with, and lives in the block where it starts. Besides NAN, the
functions exp, log, sqrt, power, abs, min, max, isnan and isfinite, and the tables, a program may use:

    zeros(n), matrix(n, m), integers(n)  an array of zeros
    range(start, stop)                   what a loop runs over
    rows(TABLE, start, stop)             the same, for a loop that sums over those rows of a table
    argmax(array)                        the place of the first of its largest entries
    number(column)                       the row's number: NAN for a gap, and too large for anything else
    level(column, LEVELS)                the place of the row's level: -1 for a gap, and -2 for anything else
    code_points(column)                  those of the row's text, and then a space; -1 if it is no text
    find_word(WORDS, letters, length)    the place of the word with those code points, or -1
    prediction(label, values), no_prediction(note)   the two results

SQL runs every program that reads no text. In those, an `if` that depends on the row may only refuse it, and
the array of terms is called `terms`.
"""

import ast
import re
from collections.abc import Iterable, Sequence
from itertools import count
from textwrap import dedent
from typing import Any, NamedTuple

LONGEST_IDENTIFIER = 40
# How tightly each operator binds, which is the same in every language once `not` has brackets.
OPERATORS: dict[type, tuple[str, int]] = {
    ast.Or: ("or", 1),
    ast.And: ("and", 2),
    ast.Eq: ("==", 3),
    ast.NotEq: ("!=", 3),
    ast.Lt: ("<", 3),
    ast.Gt: (">", 3),
    ast.LtE: ("<=", 3),
    ast.GtE: (">=", 3),
    ast.RShift: (">>", 6),  # tighter than it is, since a C compiler wants brackets round a sum there
    ast.Add: ("+", 5),
    ast.Sub: ("-", 5),
    ast.Mult: ("*", 6),
    ast.Div: ("/", 6),
}
CONDITIONAL, SIGNED, ATOM = 0, 7, 8


class Table(NamedTuple):
    caption: str
    rows: Sequence[Any]  # numbers, strings, or lists of numbers
    labels: Sequence[str]  # for comments on the rows, if they have any


class Names:
    """Hands out identifiers that resemble any text, and that differ from each other."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self.numbers: dict[str, count[int]] = {}

    def new(self, text: str) -> str:
        """
        >>> names = Names(["int"])
        >>> [names.new(text) for text in ["Age (years)", "age-years", "int", "2nd", "東京"]]
        ['age_years', 'age_years_2', 'int_2', 'column_2nd', 'column']
        """
        stem = "_".join(re.findall("[a-z0-9]+", text.lower()))
        name = stem = (stem if stem[:1].isalpha() else f"column_{stem}")[:LONGEST_IDENTIFIER].rstrip("_")
        while name in self.taken:
            name = f"{stem}_{next(self.numbers.setdefault(stem, count(2)))}"
        self.taken.add(name)
        return name


class Program:
    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.lines: list[str] = []
        self.names = Names()

    def table(self, name: str, caption: str, rows: Sequence[Any], labels: Sequence[str] = ()) -> str:
        """Add a table, and return the name that it was given."""
        name = self.names.new(name).upper()
        self.tables[name] = Table(caption, rows, labels)
        return name

    def comment(self, text: str) -> None:
        self.lines.append(repr(text))

    def add(self, code: str, **fields: object) -> None:
        """Add statements. Users' text may come in only as a field, and only as a literal."""
        self.lines.append(dedent(code).strip().format(**fields))

    def refuse(self, test: str, note: str) -> None:
        self.add("if {test}: return no_prediction({note!r})", test=test, note=note)

    def statements(self) -> list[ast.stmt]:
        return ast.parse("\n".join(self.lines)).body


def operands(node: ast.expr) -> tuple[ast.AST, list[ast.expr]]:
    """The operator of an arithmetical, logical or comparing expression, and what it joins."""
    if isinstance(node, ast.BoolOp):
        return node.op, node.values
    if isinstance(node, ast.Compare):
        return node.ops[0], [node.left, *node.comparators]
    assert isinstance(node, ast.BinOp)
    return node.op, [node.left, node.right]


def bracketed(text: str, rank: int, needed: int) -> str:
    return text if rank >= needed else f"({text})"
