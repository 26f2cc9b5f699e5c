"""Turn a program into SQL's expressions. SQL has no loops, so they are run here, and constants are folded.

A value that is read again becomes a column, one stage after the columns that it reads. Two things differ. The
terms are written where they are used, since there can be more of them than a query has columns. And a loop
over a table's rows becomes a subquery that sums over the table.
"""

import ast
import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Optional

from ..program import ATOM, OPERATORS, SIGNED, Names, Program, Table, bracketed, operands
from .expressions import Sql, case, chained, combined, formed, identifier

SOURCE = "source"  # what the query calls the user's table
EACH_ROW = object()  # the variable of a loop over a table's rows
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

    def __init__(self, program: Program, names: Names) -> None:
        self.program, self.names = program, names
        self.variables: dict[str, Any] = {"NAN": Sql("NULL")}
        self.columns: dict[str, Definition] = {}
        self.tables: dict[str, Table] = {}  # those that subqueries sum over, by their names in the query
        self.refusals: list[tuple[Sql, str]] = []
        self.results: list[Any] = []  # the label, and then the values
        self.summed: Optional[str] = None  # the one whose rows the current loop is over
        self.remark = ""  # the label of the row last read from a table
        self.run(program.statements())

    def run(self, statements: Sequence[Any]) -> None:
        for node in statements:
            if isinstance(node, ast.For):
                self.loop(node)
            elif isinstance(node, ast.If):
                if isinstance(test := self.value(node.test), Sql):  # only a refusal depends on the row
                    refusal: Any = node.body[0]
                    self.refusals.append((test, self.value(refusal.value.args[0])))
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
        if node.iter.func.id == "range":
            bounds = map(self.value, node.iter.args)
            for i in range(*bounds):
                self.variables[node.target.id] = i
                self.run(node.body)
            return
        name, start, stop = node.iter.args
        table = self.program.tables[name.id]
        if rows := table.rows[self.value(start) : self.value(stop)]:
            self.summed = self.names.new(name.id)
            self.tables[self.summed] = table._replace(rows=rows)
            self.variables[node.target.id] = EACH_ROW
            self.run(node.body)
            self.summed = None

    def add_to(self, node: ast.AugAssign) -> None:
        (holder, key), self.remark = self.place(node.target), ""
        value = self.value(node.value)
        if self.summed and isinstance(node.target, ast.Subscript):
            value = formed(f"(SELECT SUM({{}}) FROM {self.summed})", value)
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
        # A subquery has no stages for its own variables, but the terms that it reads are made only once.
        is_in_subquery = self.summed and holder is self.variables
        is_written_out = is_in_subquery or (name == "terms" and not self.summed)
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
        if isinstance(node, ast.List):
            return list(map(self.value, node.elts))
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
                return x._replace(text=x.text.replace("IS NOT NULL", "IS NULL"))  # only `isfinite` is negated
            return formed("-" + bracketed("{}", x.rank, ATOM), x, rank=SIGNED) if isinstance(x, Sql) else -x
        joiner, nodes = operands(node)
        return combined(type(joiner), list(map(self.value, nodes)))

    def entry(self, node: Any) -> Any:
        indices: list[Any] = []
        while isinstance(node, ast.Subscript):
            indices, node = [self.value(node.slice), *indices], node.value
        if indices[0] is EACH_ROW:
            return Sql(f"{self.summed}.c{indices[1]}")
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
            cell = f"{SOURCE}.{identifier(nodes[0].value)}"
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
            return [0.0] * values[0]
        if function == "matrix":
            return [[0.0] * values[1] for _ in range(values[0])]
        if function == "exp":
            values.append(self.least_exponent())
        if function == "power":
            values.append(10.0 ** -(290 // values[1]) if values[1] > 1.0 else 0.0)
        return formed(CALLS[function], *values)

    def least_exponent(self) -> float:
        """A kernel's value, however small, can decide a sign. It is kept while its product is not 0."""
        if not self.summed:
            return LEAST_EXPONENT
        weight = min([abs(row[-1]) for row in self.tables[self.summed].rows if row[-1]], default=1.0)
        # Count in units of the least float, 2^-1074. The product is not 0 if it is over half a unit, and for
        # that the value must be so many whole units. Rounding gives it them from half a unit less.
        units = math.floor(0.5 / weight) + 1
        return math.log(units - 0.5) - 1074 * math.log(2.0) + 1e-9
