"""From a row's numbers and levels to its scaled terms."""

import re
from itertools import groupby
from typing import Optional

from ..data.terms import Encoding, Form, Term
from ..learn.scaling import UNSCALED
from ..text import quote
from .cells import add_cells
from .program import Program
from .words import add_words

LONGEST_UNROLLED = 8  # a longer run of like terms, such as a factor's, gets a loop
COUNTER = re.compile(r"(?<=[ \[])\d+(?=[ \]])")  # the first place of a level, or index of an array
# How a base must compare with 0, by whether its power is whole and whether it is negative.
POWER_DOMAINS = {(True, False): "", (True, True): "!=", (False, False): ">=", (False, True): ">"}
RUN = """
    for j in range({first}, {stop}):
        terms[j] = {value}
"""


def add_terms(program: Program, encoding: Encoding, largest: Optional[float]) -> None:
    if not encoding.terms:
        return
    variables = add_cells(program, encoding, largest)
    pieces = _add_forms(program, encoding, variables)
    program.comment("Make the terms.")
    program.add("terms = zeros({count})", count=len(encoding.terms))
    _add_products(program, encoding, variables, pieces)
    if encoding.has_text:
        add_words(program, encoding)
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
                domain = POWER_DOMAINS[is_whole, form.power < 0]
            name = stage.name_for(encoding.columns[j].name)
            pieces[j, stage] = result = program.names.new(f"x_{name}")
            if domain:
                value += f" if {x} {domain} 0.0 else NAN"
            program.add("{result} = {value}", result=result, value=value)
            program.refuse(f"not isfinite({result})", f"no finite value of {quote(name)}")
    return pieces


def _add_products(
    program: Program, encoding: Encoding, variables: dict[int, str], pieces: dict[tuple[int, Form], str]
) -> None:
    """A term is the product of its numbers where the row has its levels, and is 0 elsewhere."""
    places = [{level: k for k, level in enumerate(column.levels or [])} for column in encoding.columns]

    def value_of(term: Term) -> str:
        product = " * ".join(pieces[piece] for piece in term.pieces if piece[1].level is None) or "1.0"
        tests = [f"{variables[j]} == {places[j][f.level]}" for j, f in term.pieces if f.level is not None]
        return f"{product} if {' and '.join(tests)} else 0.0" if tests else product

    def run_of(i: int) -> tuple[str, int, str]:
        """Consecutive terms share this if they differ only in a level or an index, which counts up."""
        if not (found := COUNTER.search(values[i])):
            return values[i], 0, ""
        return values[i][: found.start()], int(found[0]) - i, values[i][found.end() :]

    values = {i: value_of(term) for i, term in enumerate(encoding.terms) if term.columns[0] in variables}
    for (before, offset, after), group in groupby(values, run_of):
        run = list(group)
        if len(run) > LONGEST_UNROLLED and run[-1] - run[0] < len(run):  # with no word among them
            counter = f"j {'-' if offset < 0 else '+'} {abs(offset)}"
            program.add(RUN, first=run[0], stop=run[-1] + 1, value=before + counter + after)
        else:
            for i in run:
                program.add(
                    "terms[{i}] = {value}; {name!r}", i=i, value=values[i], name=encoding.terms[i].name
                )
