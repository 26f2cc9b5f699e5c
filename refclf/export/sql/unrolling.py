"""Turn a program into SQL's expressions. SQL has no loops, so they are run here, and constants are folded.

A value that is read again becomes a column, one stage after the columns that it reads. Two things differ. The
terms are written where they are used, since there can be more of them than a query has columns. And a loop
over a table's rows becomes a subquery that sums over the table.
"""

import ast
import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Optional

from ..program import ATOM, OPERATORS, SIGNED, Names, Program, bracketed, operands
from .expressions import Sql, case, chained, combined, formed, identifier

LEAST_EXPONENT = -700.0  # PostgreSQL raises an error if a result underflows to 0
# Only a text differs from itself plus 0, and only SQLite lets one through. It becomes a number out of range.
NUMBER = "CASE WHEN +{0} <> {0} + 0 THEN 1e308 ELSE NULLIF(CAST({0} AS DOUBLE PRECISION), 'NaN') END"
CALLS = {
    "log": "LN({})",
    "sqrt": "SQRT({})",
    "abs": "ABS({})",
    "isnan": "({} IS NULL)",
    "isfinite": "({} IS NOT NULL)",
    "min": "CASE WHEN {0} < {1} THEN {0} ELSE {1} END",
    "max": "CASE WHEN {0} > {1} THEN {0} ELSE {1} END",
    "exp": "CASE WHEN {0} < {1} THEN 0.0 ELSE EXP({0}) END",
    "power": "CASE WHEN ABS({0}) < {2} THEN 0.0 ELSE POWER({0}, {1}) END",
}


class Sum(NamedTuple):
    """A value that is still being added to. Each part has its sign, and perhaps a comment."""

    parts: list[tuple[str, Any, str]]


class Definition(NamedTuple):
    value: Sql
    stage: int


class Unrolling:
    """Runs a program on a row whose cells are unknown."""

    def __init__(self, program: Program, names: Names, source: str) -> None:
        self.program, self.names, self.source = program, names, source
        self.variables: dict[str, Any] = {"NAN": Sql("NULL")}
        self.columns: dict[str, Definition] = {}
        self.tables: dict[str, str] = {}  # those that subqueries sum over, each with its name in the query
        self.refusals: list[tuple[Sql, str]] = []
        self.results: list[Any] = []  # the label, and then the values
        self.summed: Optional[str] = None  # the table whose rows the current loop is over
        self.remark = ""  # the label of the row last read from a table
        self.run(program.statements())

    def run(self, statements: Sequence[Any]) -> None:
        for node in statements:
            if isinstance(node, ast.For):
                self.loop(node)
            elif isinstance(node, ast.If):
                if isinstance(test := self.value(node.test), Sql):  # only a refusal depends on the row
                    self.refusals.append((test, node.body[0].value.args[0].value))  # type: ignore[attr-defined]
                elif test:
                    self.run(node.body)
            elif isinstance(node, ast.Assign):
                holder, key = self.place(node.targets[0])
                holder[key] = self.value(node.value)
            elif isinstance(node, ast.AugAssign):
                self.add_to(node)
            elif isinstance(node, ast.Return):
                self.results = self.value(node.value)

    def loop(self, node: Any) -> None:
        if isinstance(size := node.iter.args[0], ast.Call):
            self.summed = table = ast.unparse(size.args[0])
            self.tables[table] = self.names.new(table)
            self.variables[node.target.id] = None
            self.run(node.body)
            self.summed = None
        else:
            bounds = map(self.value, node.iter.args)
            for i in range(*bounds):
                self.variables[node.target.id] = i
                self.run(node.body)

    def add_to(self, node: ast.AugAssign) -> None:
        (holder, key), self.remark = self.place(node.target), ""
        value = self.value(node.value)
        if self.summed and isinstance(node.target, ast.Subscript):
            value = formed(f"(SELECT SUM({{}}) FROM {self.tables[self.summed]})", value)
        if not isinstance(holder[key], Sum):
            holder[key] = Sum([] if holder[key] == 0.0 else [("+", holder[key], "")])
        if value != 0.0:
            holder[key].parts.append((OPERATORS[type(node.op)][0], value, self.remark))

    def place(self, node: Any) -> tuple[Any, Any]:
        if isinstance(node, ast.Name):
            return self.variables, node.id
        holder, key = self.place(node.value)
        return holder[key], self.value(node.slice)

    def read(self, holder: Any, key: Any, name: str) -> Any:
        value = holder[key]
        if isinstance(value, Sum):
            value = chained(value.parts, OPERATORS[ast.Add][1], len(value.parts) > 2) if value.parts else 0.0
        is_written_out = holder is self.variables if self.summed else name == "terms"
        if isinstance(value, Sql) and not (is_written_out or value.is_column or name == "NAN"):
            value = self.column(name if holder is self.variables else f"{name}_{key}", value)
        holder[key] = value
        return value

    def column(self, name: str, value: Sql) -> Sql:
        name = self.names.new(name)
        stage = max([self.columns[read].stage + 1 for read in value.reads], default=0)
        self.columns[name] = Definition(value, stage)
        return Sql(name, ATOM, frozenset([name]), is_column=True)

    def value(self, node: Any) -> Any:
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return self.read(self.variables, node.id, node.id)
        if isinstance(node, ast.Subscript):
            return self.entry(node)
        if isinstance(node, ast.Call):
            return self.call(ast.unparse(node.func), node.args)
        if isinstance(node, ast.IfExp):
            test, chosen, other = map(self.value, (node.test, node.body, node.orelse))
            return case([(test, chosen)], None if other == Sql("NULL") else other)
        if isinstance(node, ast.UnaryOp):
            x = self.value(node.operand)
            if isinstance(node.op, ast.Not):
                return formed("NOT {}", x, rank=OPERATORS[ast.And][1])
            return formed("-" + bracketed("{}", x.rank, ATOM), x, rank=SIGNED) if isinstance(x, Sql) else -x
        joiner, nodes = operands(node)
        return combined(type(joiner), list(map(self.value, nodes)))

    def entry(self, node: Any) -> Any:
        indices: list[Any] = []
        while isinstance(node, ast.Subscript):
            indices, node = [self.value(node.slice), *indices], node.value
        if indices[0] is None:
            return Sql(f"{self.tables[node.id]}.c{indices[1]}")
        table = self.program.tables.get(node.id)
        holder = table.rows if table else self.variables[node.id]
        if isinstance(indices[0], Sql):
            entries = holder if table else self.entries(node.id)
            return case(list(enumerate(entries)), subject=indices[0])
        if table and table.labels:
            self.remark = table.labels[indices[0]] if node.id != "INTERCEPTS" else "intercept"
        holder = holder[indices[0]] if indices[1:] else holder
        return holder[indices[-1]] if table else self.read(holder, indices[-1], node.id)

    def entries(self, name: str) -> list[Any]:
        return [self.read(self.variables[name], k, name) for k in range(len(self.variables[name]))]

    def call(self, function: str, nodes: list[Any]) -> Any:
        if function in ("number", "level"):
            cell = f"{self.source}.{identifier(nodes[0].value)}"
            if function == "number":
                return Sql(NUMBER.format(cell))
            choices = [(level, k) for k, level in enumerate(self.program.tables[nodes[1].id].rows)]
            gap = Sql(f"CASE WHEN {cell} IS NULL THEN -1 ELSE -2 END")
            return case(choices, gap, Sql(f"CAST({cell} AS TEXT) || ''"))  # in SQLite, || drops a collation
        if function == "prediction":
            return [self.value(nodes[0]), *self.entries(nodes[1].id)]
        if function == "argmax":
            x = self.entries(nodes[0].id)
            leads = [[combined(ast.GtE, [x[k], later]) for later in x[k + 1 :]] for k in range(len(x) - 1)]
            return case([(combined(ast.And, tests), k) for k, tests in enumerate(leads)], len(x) - 1)
        values = list(map(self.value, nodes))
        if function == "zeros":
            return [[0.0] * values[1] for _ in range(values[0])] if values[1:] else [0.0] * values[0]
        if function == "exp":
            values.append(self.least_exponent())
        if function == "power":
            values.append(10.0 ** -(290 // values[1]) if values[1] > 1.0 else 0.0)
        return formed(CALLS[function], *values)

    def least_exponent(self) -> float:
        """A kernel's value, however small, can decide a sign. It is kept while its product is not 0."""
        if not self.summed:
            return LEAST_EXPONENT
        width = len(self.variables["terms"])
        weights = [abs(w) for row in self.program.tables[self.summed].rows for w in row[width:] if w]
        # Counted in multiples of the least float, 2^-1074, a result is rounded to 0 up to a half.
        multiples = 0.5 // min(weights, default=1.0) + 0.5
        return math.log(multiples) - 1074 * math.log(2.0) + 1e-9
