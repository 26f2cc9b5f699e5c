"""From a row's cells to its numbers and levels, with their gaps filled."""

from typing import Optional

from ..data.cells import key, read_numeral
from ..data.columns.column import Column, marks_for
from ..data.columns.levels import POOLED_LEVEL
from ..data.columns.numbers import PLAIN
from ..data.terms import Encoding
from ..text import quote
from .program import Program

MOST_NAMED = 100  # more numeric columns than this are read in a loop, which compiles much sooner
CHECK_NUMBERS = """
    for j in range({count}):
        if not isfinite(numbers[j]):
            return no_prediction(NOTES[j])
"""


def add_cells(program: Program, encoding: Encoding, largest: Optional[float]) -> dict[int, str]:
    """Read every column but the texts, and return the variable that holds each.

    With `largest`, a number gets no prediction unless it is 0, or its size is from 1/largest to that.
    """
    columns = {j: column for j, column in enumerate(encoding.columns) if not column.text}
    if columns:
        program.comment("Read the columns. A level becomes its place in its table.")
    marks = {j: _marked_numbers(encoding, column) for j, column in columns.items() if column.is_numeric}
    fault = "is missing, or is not a number" + ("" if largest is None else " in range")
    variables = {}

    unmarked = {j: columns[j] for j in marks if not marks[j]}
    fills = [column.fill for column in unmarked.values() if column.fill is not None]
    if len(unmarked) > MOST_NAMED and len(fills) in (0, len(unmarked)):
        names = [column.name for column in unmarked.values()]
        program.table("notes", "What is said of a bad number.", [f"{quote(name)} {fault}" for name in names])
        fill = program.table("fills", "What a gap counts as.", fills, names) + "[j]" if fills else None
        program.add("numbers = [{cells}]", cells=", ".join(f"number({name!r})" for name in names))
        if (value := _usable("numbers[j]", fill, [], largest)) != "numbers[j]":
            program.add("for j in range({count}): numbers[j] = {value}", count=len(names), value=value)
        program.add(CHECK_NUMBERS, count=len(names))
        variables = {j: f"numbers[{k}]" for k, j in enumerate(unmarked)}

    for j, column in columns.items():
        if j in variables:
            continue
        variables[j] = x = program.names.new(f"x_{column.name}")
        if column.is_numeric:
            program.add("{x} = number({name!r})", x=x, name=column.name)
            if (value := _usable(x, column.fill, marks[j], largest)) != x:
                program.add("{x} = {value}", x=x, value=value)
            program.refuse(f"not isfinite({x})", f"{quote(column.name)} {fault}")
        else:
            _read_level(program, column, x)
    return variables


def _marked_numbers(encoding: Encoding, column: Column) -> list[float]:
    """A mark is the number that it spells, either plainly or as the column writes its numbers."""
    style, marks = column.style or PLAIN, marks_for(encoding.na, column.name)
    numbers = [float(number) for number in map(key, marks) if not isinstance(number, str)]
    numerals = [
        numeral for numeral in map(read_numeral, marks) if numeral and numeral.unit in ("", style.unit)
    ]
    return sorted({*numbers, *(numeral.value(style.decimal_mark) for numeral in numerals)})


def _usable(x: str, fill: object, marks: list[float], largest: Optional[float]) -> str:
    """The number x, or its fill if it is a gap, or else NAN."""
    value = x
    if largest is not None:
        value = f"{x} if {x} == 0.0 or abs({x}) >= {1 / largest:g} and abs({x}) <= {largest:g} else NAN"
    gaps = [f"{x} == {mark}" for mark in marks]
    if fill is not None:
        return f"{fill} if {' or '.join([f'isnan({x})', *gaps])} else {value}"
    return f"NAN if {' or '.join(gaps)} else {value}" if gaps else value


def _read_level(program: Program, column: Column, x: str) -> None:
    levels, pooled = column.levels or [], column.pooled or []
    caption, value = f"The levels of {quote(column.name)}.", x
    if pooled:
        caption += f" Those after the first {len(levels)} count as {POOLED_LEVEL}."
        value = f"{levels.index(POOLED_LEVEL)} if {x} >= {len(levels)} else {x}"
    if column.fill_level is not None:
        value = f"{levels.index(column.fill_level)} if {x} == -1 else {value}"
    table = program.table(f"levels_{column.name}", caption, levels + pooled)
    program.add("{x} = level({name!r}, {table})", x=x, name=column.name, table=table)
    if value != x:
        program.add("{x} = {value}", x=x, value=value)
    program.refuse(f"{x} < 0", f"{quote(column.name)} is missing, or is not spelt as one of its levels")
