"""A Python module. It imports only `math`, and runs in MicroPython too."""

import ast
from collections.abc import Mapping
from typing import Any

from .printer import Printer
from .program import Table

USAGE = (
    "predict(row) takes a dict from the columns' names to their cells, with None or NaN for a gap. It "
    "returns a dict."
)
RESULT = """
def result(label, values, note):
    return dict(zip(OUTPUTS, [label] + values + [note]))
"""
NO_PREDICTION = """
def no_prediction(note):
    return result(None, [None] * (len(OUTPUTS) - 2), note)
"""
NUMBER = '''
def number(row, name):
    """NaN for a gap, and infinity for what is not a number."""
    cell = row.get(name, "")
    if cell is None:
        return float("nan")
    try:
        return float("inf") if isinstance(cell, (str, bytes, bool)) else float(cell)
    except (TypeError, ValueError, OverflowError):
        return float("inf")
'''
LEVEL = '''
def level(row, name, levels):
    """The level's place in the table: -1 for a gap, and -2 for any other spelling."""
    if name not in row:
        return -2
    cell = row[name]
    if cell is None or cell != cell:
        return -1
    if isinstance(cell, float) and cell % 1 == 0 and str(cell) not in levels:
        cell = int(cell)
    return levels.index(str(cell)) if str(cell) in levels else -2
'''
CODE_POINTS = '''
def code_points(row, name):
    """Those of the text, and then a space. They are -1 for what is not text."""
    cell = row.get(name, -1)
    if cell is None or cell != cell:
        return []
    return [ord(c) for c in cell + " "] if isinstance(cell, str) else [-1]
'''
FIND_WORD = """
def find_word(words, letters, length):
    word = "".join([chr(letter) for letter in letters[:length]])
    return words.index(word) if word in words else -1
"""
POWER = """
def power(x, exponent):
    try:
        return math.pow(x, exponent)
    except (ValueError, OverflowError):
        return float("nan")
"""


class Python(Printer):
    FORMS: Mapping[str, str] = {
        "comment": "# {}",
        "statement": "{}",
        "end": "",
        "not": "not {}",
        "if": "if {}:",
        "elif": "elif {}:",
        "else": "else:",
        "while": "while {}:",
        "choice": "{1} if {0} else {2}",
        "NAN": 'float("nan")',
        "row": "({})",  # MicroPython compiles a table of lists in quadratic time, but not one of tuples
        "list": "[{}]",
        "range": "for {0} in range({bounds}):",
        "code_points": "for {0} in code_points(row, {1}):",
    }
    CALLS: Mapping[str, str] = {
        **{name: f"math.{name}({{}})" for name in ("exp", "log", "sqrt", "isnan", "isfinite")},
        "zeros": "[0.0] * {}",
        "matrix": "[[0.0] * ({1}) for _ in range({0})]",
        "integers": "[0] * {}",
        "argmax": "{0}.index(max({0}))",
        "number": "number(row, {})",
        "level": "level(row, {}, {})",
        "prediction": 'result({}, {}, "")',
        "no_prediction": "no_prediction({})",
    }
    HELPERS: Mapping[str, str] = {
        "prediction": RESULT,
        "no_prediction": NO_PREDICTION,
        "number": NUMBER,
        "level": LEVEL,
        "code_points": CODE_POINTS,
        "find_word": FIND_WORD,
        "power": POWER,
    }

    def literal(self, value: Any) -> str:
        text = super().literal(value)
        return f"{text[:-1]},)" if isinstance(value, list) and len(value) == 1 else text

    def escape(self, character: str) -> str:
        return ascii(character)[1:-1]

    def declaration(self, name: str, value: ast.expr, scope: dict[str, Any]) -> str:
        return f"{name} = {self.text(value)}"

    def table_frame(self, name: str, table: Table) -> tuple[str, str]:
        return f"{name} = (", ")"

    def source(self, header: list[str]) -> str:
        function = f"def predict(row):\n{self.body()}"
        opening = "\n\n".join(["\n".join(map(self.comment, header)), "import math", *self.tables()])
        return "\n\n\n".join([opening, function, *self.helpers()]) + "\n"
