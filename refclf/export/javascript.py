"""An ES module."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from .printer import Printer
from .program import Table

USAGE = (
    "predict(row) takes an object from the columns' names to their cells, with null or NaN for a gap. It "
    "returns an object."
)
RESULT = """
function result(label, values, note) {
    return Object.fromEntries([label, ...values, note].map((value, k) => [OUTPUTS[k], value]));
}
"""
NO_PREDICTION = """
function noPrediction(note) {
    return result(null, Array(OUTPUTS.length - 2).fill(null), note);
}
"""
NUMBER = """
// NaN for a gap, and infinity for what is not a number.
function number(row, name) {
    const cell = row[name];
    return cell === null ? NaN : ["number", "bigint"].includes(typeof cell) ? Number(cell) : Infinity;
}
"""
LEVEL = """
// The level's place in the table: -1 for a gap, and -2 for any other spelling.
function level(row, name, levels) {
    const cell = row[name];
    if (cell === null || Number.isNaN(cell)) return -1;
    const isPlain = ["string", "number", "bigint", "boolean"].includes(typeof cell);
    return isPlain && levels.includes(String(cell)) ? levels.indexOf(String(cell)) : -2;
}
"""
CODE_POINTS = """
// Those of the text, and then a space. They are -1 for what is not text.
function codePoints(row, name) {
    const cell = row[name];
    if (cell === null || Number.isNaN(cell)) return [];
    return typeof cell === "string" ? Array.from(cell + " ", (c) => c.codePointAt(0)) : [-1];
}
"""


class JavaScript(Printer):
    FORMS: Mapping[str, str] = {
        **Printer.FORMS,
        "==": "===",
        "!=": "!==",
        "NAN": "NaN",
        "row": "[{}]",
        "list": "[{}]",
        "range": "for (let {0} = {1}; {0} < {2}; {0}++) {{",
        "code_points": "for (const {0} of codePoints(row, {1})) {{",
    }
    CALLS: Mapping[str, str] = {
        **{name: f"Math.{name}({{}})" for name in ("exp", "log", "sqrt", "abs")},
        "min": "Math.min({}, {})",
        "max": "Math.max({}, {})",
        "power": "Math.pow({}, {})",
        "isnan": "Number.isNaN({})",
        "isfinite": "Number.isFinite({})",
        "zeros": "Array({}).fill(0)",
        "integers": "Array({}).fill(0)",
        "matrix": "Array.from(Array({}), () => Array({}).fill(0))",
        "argmax": "{0}.indexOf(Math.max(...{0}))",
        "number": "number(row, {})",
        "level": "level(row, {}, {})",
        "find_word": "{}.indexOf(String.fromCodePoint(...{}.slice(0, {})))",
        "prediction": 'result({}, {}, "")',
        "no_prediction": "noPrediction({})",
    }
    HELPERS: Mapping[str, str] = {
        "prediction": RESULT,
        "no_prediction": NO_PREDICTION,
        "number": NUMBER,
        "level": LEVEL,
        "code_points": CODE_POINTS,
    }

    def escape(self, character: str) -> str:
        return f"\\u{{{ord(character):x}}}"

    def declaration(self, name: str, value: ast.expr, scope: dict[str, Any]) -> str:
        scope[name] = None
        return f"let {name} = {self.text(value)}"

    def table_frame(self, name: str, table: Table) -> tuple[str, str]:
        return f"const {name} = [", "];"

    def source(self, header: list[str]) -> str:
        function = f"export function predict(row) {{\n{self.body()}\n}}"
        text = "\n\n".join(["\n".join(map(self.comment, header)), *self.tables(), function, *self.helpers()])
        # In a web page, these would end or derail the script, even from within a string or a comment.
        return re.sub("<(?=/|!--)", r"\\x3c", text) + "\n"
