"""Print a program in a language that has statements. A subclass gives the language's spellings."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import Any

from ..text import WIDTH, printable
from .program import ATOM, CONDITIONAL, OPERATORS, SIGNED, Program, Table, bracketed, operands

INDENT = "    "


class Printer:
    """The defaults are those that C and JavaScript share."""

    # Each form is a template for `str.format`.
    FORMS: Mapping[str, str] = {
        "comment": "// {}",
        "statement": "{};",
        "end": "}",
        "or": "||",
        "and": "&&",
        "not": "!{}",
        "if": "if ({}) {{",
        "elif": "}} else if ({}) {{",
        "else": "}} else {{",
        "while": "while ({}) {{",
        "choice": "{0} ? {1} : {2}",
        "NAN": "NAN",
        "row": "{{{}}}",
        "list": "{{{}}}",
    }
    CALLS: Mapping[str, str] = {}  # any other function keeps its name
    HELPERS: Mapping[str, str] = {}  # the source of those that the language lacks

    def __init__(self, program: Program) -> None:
        self.program, self.called = program, set[str]()
        self.always_zero: list[str] = []  # the variables of loops that run once, and so are not written

    def escape(self, character: str) -> str:
        """How a string writes a character that is not printable."""
        raise NotImplementedError

    def declaration(self, name: str, value: ast.expr, scope: dict[str, Any]) -> str:
        """A variable's first assignment, which also puts it in the scope."""
        raise NotImplementedError

    def table_frame(self, name: str, table: Table) -> tuple[str, str]:
        """The lines before and after a table's rows."""
        raise NotImplementedError

    def string(self, text: str) -> str:
        characters = ("\\" + c if c in '"\\' else c if c.isprintable() else self.escape(c) for c in text)
        return '"' + "".join(characters) + '"'

    def comment(self, text: str) -> str:
        return self.FORMS["comment"].format(printable(text)).rstrip()

    def literal(self, value: Any) -> str:
        if isinstance(value, list):
            return self.FORMS["row"].format(", ".join(map(self.literal, value)))
        return self.string(value) if isinstance(value, str) else repr(value)

    def tables(self) -> Iterator[str]:
        for name, table in self.program.tables.items():
            opening, closing = self.table_frame(name, table)
            entries = [self.literal(row) + "," for row in table.rows]
            labelled = [f"{entry}  {self.comment(label)}" for entry, label in zip(entries, table.labels)]
            caption = map(self.comment, wrap(table.caption, WIDTH - 3))
            yield "\n".join([*caption, opening, *indented(labelled or _packed(entries)), closing])

    def helpers(self) -> list[str]:
        return [source.strip() for name, source in self.HELPERS.items() if name in self.called]

    def body(self) -> str:
        return "\n".join(self.block(self.program.statements(), {})).lstrip("\n")

    def block(self, statements: Sequence[Any], outer: dict[str, Any]) -> list[str]:
        lines, scope, line_number = list[str](), dict(outer), 0
        for node in statements:
            if not isinstance(node, ast.Expr):
                lines += self.statement(node, scope)
            elif node.lineno == line_number:
                lines[-1] += "  " + self.comment(ast.literal_eval(node.value))
            else:
                lines += ["", self.comment(ast.literal_eval(node.value))]
            line_number = node.lineno
        return indented(lines)

    def statement(self, node: Any, scope: dict[str, Any], keyword: str = "if") -> list[str]:
        forms, end = self.FORMS, self.FORMS["end"].split()
        if isinstance(node, ast.For) and ast.unparse(node.iter) == "range(1)":  # most models have one score
            self.always_zero.append(ast.unparse(node.target))
            lines = [line.removeprefix(INDENT) for line in self.block(node.body, scope)]
            self.always_zero.pop()
            return lines
        if isinstance(node, ast.For):
            name, call = ast.unparse(node.target), ast.unparse(node.iter).partition("(")[0]
            self.called.add(call)
            arguments = self.arguments(node.iter)
            if call == "code_points":
                opening = forms[call].format(name, *arguments).split("\n")
            else:
                bounds = arguments[-2:]
                opening = [forms["range"].format(name, *["0", *bounds][-2:], bounds=", ".join(bounds))]
            return [*opening, *self.block(node.body, {**scope, name: int}), *end]
        if isinstance(node, ast.While):
            return [forms["while"].format(self.text(node.test)), *self.block(node.body, scope), *end]
        if isinstance(node, ast.If):
            lines = [forms[keyword].format(self.text(node.test)), *self.block(node.body, scope)]
            if len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
                return lines + self.statement(node.orelse[0], scope, "elif")
            if node.orelse:
                lines += [forms["else"].format(), *self.block(node.orelse, scope)]
            return lines + end
        if isinstance(node, ast.Return):
            text = f"return {self.text(node.value)}"
        elif isinstance(node, ast.AugAssign):
            text = f"{self.text(node.target)} {OPERATORS[type(node.op)][0]}= {self.text(node.value)}"
        elif isinstance(target := node.targets[0], ast.Name) and target.id not in scope:
            text = self.declaration(target.id, node.value, scope)
        else:
            text = f"{self.text(target)} = {self.text(node.value)}"
        return [forms["statement"].format(text)]

    def text(self, node: Any, needed: int = CONDITIONAL) -> str:
        """An expression, in brackets if it binds less tightly than is needed."""
        return bracketed(*self.expression(node), needed)

    def expression(self, node: Any) -> tuple[str, int]:
        if isinstance(node, ast.Constant):
            return self.literal(node.value), ATOM
        if isinstance(node, ast.Name):
            return "0" if node.id in self.always_zero else self.name(node.id), ATOM
        if isinstance(node, ast.List):
            entries = indented(_packed([self.text(entry) + "," for entry in node.elts]))
            return self.FORMS["list"].format(f"\n{INDENT}".join(["", *entries, ""])), ATOM
        if isinstance(node, ast.Subscript):
            return f"{self.text(node.value)}[{self.text(node.slice)}]", ATOM
        if isinstance(node, ast.Call):
            return self.call(ast.unparse(node.func), node), ATOM
        if isinstance(node, ast.UnaryOp):
            form = self.FORMS["not"] if isinstance(node.op, ast.Not) else "-{}"
            return form.format(self.text(node.operand, ATOM)), SIGNED
        if isinstance(node, ast.IfExp):
            parts = self.text(node.test, 1), self.text(node.body, 1), self.text(node.orelse)
            return self.FORMS["choice"].format(*parts), CONDITIONAL
        operator, (first, *others) = operands(node)
        symbol, rank = OPERATORS[type(operator)]
        texts = [self.text(first, rank), *(self.text(other, rank + 1) for other in others)]
        if symbol == "+" and "0" in texts:  # from a loop that runs once
            texts.remove("0")
        return f" {self.FORMS.get(symbol, symbol)} ".join(texts), rank

    def name(self, name: str) -> str:
        return self.FORMS["NAN"] if name == "NAN" else name

    def arguments(self, call: Any) -> list[str]:
        return list(map(self.text, call.args))

    def call(self, function: str, node: ast.Call) -> str:
        self.called.add(function)
        arguments = self.arguments(node)
        form = self.CALLS.get(function)
        return form.format(*arguments) if form else f"{function}({', '.join(arguments)})"


def indented(lines: Sequence[str]) -> list[str]:
    return [line and INDENT + line for line in lines]


def _packed(entries: list[str]) -> list[str]:
    """As many entries on a line as fit."""
    lines = entries[:1]
    for entry in entries[1:]:
        if len(INDENT + lines[-1] + entry) < WIDTH:
            lines[-1] += " " + entry
        else:
            lines.append(entry)
    return lines
