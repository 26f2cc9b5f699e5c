"""The first half of a prediction: from a row's cells to its scaled terms."""

from itertools import groupby
from typing import Optional

from ..data.cells import key
from ..data.columns.column import Column
from ..data.columns.levels import POOLED_LEVEL
from ..data.terms import Encoding, Form
from ..learn.scaling import UNSCALED
from ..text import quote
from .program import Program
from .words import add_words

LONGEST_UNROLLED = 8  # a factor with more terms than this gets a loop


def add_terms(program: Program, encoding: Encoding, largest: Optional[float]) -> None:
    """With `largest`, a number gets no prediction unless it is 0, or its size is from 1/largest to that."""
    if not encoding.terms:
        return
    variables: dict[int, str] = {}
    for j, column in enumerate(encoding.columns):
        if not column.text:
            if not variables:
                program.comment("Read the columns. A level becomes its place in its table.")
            variables[j] = program.names.new(f"x_{column.name}")
            if column.is_numeric:
                _read_number(program, column, variables[j], marks_of(encoding, column), largest)
            else:
                _read_level(program, column, variables[j])
    pieces = _add_forms(program, encoding, variables)
    program.comment("Make the terms.")
    program.add("terms = zeros({count})", count=len(encoding.terms))
    _add_products(program, encoding, variables, pieces)
    if encoding.has_text:
        add_words(program, encoding, [marks_of(encoding, column) for column in encoding.columns])
    if any(scaling != UNSCALED for scaling in encoding.scalings):
        rows = list(map(list, encoding.scalings))
        program.table("scalings", "Each term's centre and spread.", rows, encoding.term_names)
        program.comment("Scale them.")
        program.add(
            """
            for j in range({count}):
                terms[j] = (terms[j] - SCALINGS[j][0]) / SCALINGS[j][1]
            """,
            count=len(rows),
        )


def marks_of(encoding: Encoding, column: Column) -> list[str]:
    return encoding.na.get("", []) + encoding.na.get(column.name, [])


def _read_number(
    program: Program, column: Column, x: str, marks: list[str], largest: Optional[float]
) -> None:
    program.add("{x} = number({name!r})", x=x, name=column.name)
    value = x
    if largest is not None:
        value = f"{x} if {x} == 0.0 or abs({x}) >= {1 / largest:g} and abs({x}) <= {largest:g} else NAN"
    gaps = [f"isnan({x})"] * (column.fill is not None)
    gaps += [f"{x} == {float(mark)}" for mark in map(key, marks) if not isinstance(mark, str)]
    if gaps:
        value = f"{'NAN' if column.fill is None else column.fill} if {' or '.join(gaps)} else {value}"
    if value != x:
        program.add("{x} = {value}", x=x, value=value)
    fault = "missing, or is not a number" if largest is None else "missing, or is not a number in range"
    _refuse(program, f"not isfinite({x})", f"{quote(column.name)} is {fault}")


def _read_level(program: Program, column: Column, x: str) -> None:
    levels, pooled = column.levels or [], column.pooled or []
    caption = f"The levels of {quote(column.name)}."
    caption += f" Those after the first {len(levels)} count as {POOLED_LEVEL}." * bool(pooled)
    table = program.table(f"levels_{column.name}", caption, levels + pooled)
    program.add("{x} = level({name!r}, {table})", x=x, name=column.name, table=table)
    value = f"{levels.index(POOLED_LEVEL)} if {x} >= {len(levels)} else {x}" if pooled else x
    if column.fill_level is not None:
        value = f"{levels.index(column.fill_level)} if {x} == -1 else {value}"
    if value != x:
        program.add("{x} = {value}", x=x, value=value)
    _refuse(program, f"{x} < 0", f"{quote(column.name)} is missing, or is not a level as spelt in training")


def _refuse(program: Program, test: str, note: str) -> None:
    program.add("if {test}: return no_prediction({note!r})", test=test, note=note)


def _add_forms(
    program: Program, encoding: Encoding, variables: dict[int, str]
) -> dict[tuple[int, Form], str]:
    """Take a formula's functions and powers, and return the variable that holds each number of a term."""
    pieces = {(j, Form()): x for j, x in variables.items()}
    wanted = [piece for term in encoding.terms for piece in term.pieces if piece[1].level is None]
    for j, form in dict.fromkeys(wanted):
        for stage in (Form(function=form.function), form):  # the function, and then its power
            if (j, stage) in pieces:
                continue
            if stage.power == 1.0:
                x = variables[j]
                value, domain = f"{form.function}({x})", ">" if form.function == "log" else ">="
            else:
                x, is_whole = pieces[j, Form(function=form.function)], form.power % 1 == 0
                value = f"power({x}, {float(form.power)})"
                domain = ("!=" if is_whole else ">") if form.power < 0 else "" if is_whole else ">="
            name = stage.name_for(encoding.columns[j].name)
            pieces[j, stage] = result = program.names.new(f"x_{name}")
            value += f" if {x} {domain} 0.0 else NAN" * bool(domain)
            program.add("{result} = {value}", result=result, value=value)
            _refuse(program, f"not isfinite({result})", f"no finite value of {quote(name)}")
    return pieces


def _add_products(
    program: Program, encoding: Encoding, variables: dict[int, str], pieces: dict[tuple[int, Form], str]
) -> None:
    """A term is the product of its numbers where the row has its levels, and is 0 elsewhere."""
    places = [{level: k for k, level in enumerate(column.levels or [])} for column in encoding.columns]

    def run_of(i: int) -> tuple[int, Optional[int]]:
        """Consecutive terms share this if they are consecutive levels of one factor."""
        j, level = encoding.terms[i].columns[0], encoding.terms[i].level
        return j, None if level is None else places[j][level] - i

    others = [i for i, term in enumerate(encoding.terms) if term.columns[0] in variables]
    for (column, offset), group in groupby(others, run_of):
        run = list(group)
        if offset is not None and len(run) > LONGEST_UNROLLED:
            program.add(
                """
                for j in range({first}, {stop}):
                    terms[j] = 1.0 if {x} == j {sign} {size} else 0.0
                """,
                first=run[0],
                stop=run[-1] + 1,
                x=variables[column],
                sign="-" if offset < 0 else "+",
                size=abs(offset),
            )
            continue
        for i in run:
            term = encoding.terms[i]
            value = " * ".join(pieces[piece] for piece in term.pieces if piece[1].level is None) or "1.0"
            tests = [f"{variables[j]} == {places[j][f.level]}" for j, f in term.pieces if f.level is not None]
            value += f" if {' and '.join(tests)} else 0.0; {term.name!r}" * bool(tests)
            program.add("terms[{i}] = {value}", i=i, value=value)
