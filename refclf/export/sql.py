"""One query, which SQLite, DuckDB and PostgreSQL all run."""

import math
from collections.abc import Iterator, Sequence

from ..data.terms import Encoding
from ..errors import InputError, LimitError
from ..fitted.fit import Fit
from ..text import printable, quote
from .program import Names, Program, Table
from .scores import rules_of
from .unrolling import LINE_BREAK, Sql, Unrolling, case, formed, quoted, sql

MOST_COLUMNS = 1_600  # in PostgreSQL; SQLite allows 2,000
MOST_CLASSES = 200  # finding the largest score compares every pair
LONGEST_NAME = 63  # in bytes, after which PostgreSQL cuts a name off
DIGITS = 250  # of a float's 308, which leaves room for sums and for small weights
FLOAT_DIGITS = 16  # so a log is 0 or at least 1e-16, and rounding leaves other numbers that small
ELSEWHERE = "Export to Python, JavaScript or C."
USAGE = (
    "This query runs in SQLite 3.35, DuckDB and PostgreSQL 12, or later. A gap is NULL. PostgreSQL stops on "
    "an overflow or an underflow, so a number is in range only if it is 0 or its size is from {least:g} to "
    "{largest:g}."
)


def check_model(encoding: Encoding) -> None:
    if encoding.has_text:
        raise InputError("SQL cannot split a text into words as this model does.", ELSEWHERE)
    if len(encoding.classes) > MOST_CLASSES:
        raise LimitError(f"The limit for SQL is {MOST_CLASSES} classes.", ELSEWHERE)
    _check_width(len(encoding.columns))


def largest_number(encoding: Encoding, fit: Fit) -> float:
    """The largest power of ten that a cell, or its reciprocal, can reach with no overflow or underflow.

    Sizes are counted in digits: a product adds its factors' digits, and a power multiplies them.
    """

    def digits(values: Sequence[float]) -> float:
        powers = [math.log10(abs(x)) for x in [*values, 1.0] if x]
        return max(max(powers), -min(powers) - FLOAT_DIGITS)

    rules, slopes = rules_of(fit), fit.calibration.slopes if fit.calibration else []
    degree = max(
        [sum(abs(f.power) for _, f in term.pieces if f.level is None) for term in encoding.terms] + [1]
    )
    scaling = digits([size for centre, spread in encoding.scalings for size in (centre, spread, 1 / spread)])
    logs = [sum(abs(f.power) for _, f in term.pieces if f.function == "log") for term in encoding.terms]
    # A small factor needs no room where it is a constant of the query, since `unrolling` guards its product.
    weights = [w for rule in rules for row in rule.weights for w in row if rule.kernel or abs(w) > 1.0]
    room = DIGITS - digits(weights) - digits([b for b in slopes if abs(b) > 1.0])
    basis = digits([x for rule in rules for z in rule.basis for x in z])
    if kernels := [rule.kernel for rule in rules if rule.kernel]:
        room /= max({"linear": 1, "rbf": 2, "poly": kernel.degree}[kernel.name] for kernel in kernels)
        room -= digits([size for kernel in kernels for size in (kernel.gamma, kernel.coef0)])
        room -= basis + digits([len(encoding.terms)])
    room -= FLOAT_DIGITS * max(logs, default=0)
    if room - scaling < max(scaling + basis, degree):  # so not even the training rows would be safe
        raise LimitError("This model's numbers are so large or so small that SQL could overflow.", ELSEWHERE)
    return 10.0 ** math.floor((room - scaling) / degree)


def query(program: Program, header: list[str], table: str, inputs: list[str], kept: dict[str, str]) -> str:
    """`inputs` are the model's columns, and `kept` maps each column to copy to its name in the result."""
    outputs = program.tables["OUTPUTS"].rows
    _check_names([*inputs, *(name for name in kept if name not in inputs)], [*kept.values(), *outputs], table)
    names = Names([table.lower(), "source"])
    run = Unrolling(program, names, "source")
    place = run.column("row_order", Sql("ROW_NUMBER() OVER ()"))
    copies = [run.column(f"kept_{name}", Sql(f"source.{_name(name)}")) for name in kept]
    note = run.column("note", case(run.refusals, "")) if run.refusals else sql("")
    results = [case([(formed("{} = ''", note), x)]) if run.refusals else sql(x) for x in run.results]
    selected = list(zip([*copies, *results, note], map(_name, [*kept.values(), *outputs])))

    # Go back from the result, so that each stage passes on just the columns that later ones read.
    stages, needed = list[list[str]](), place.reads.union(*[value.reads for value, _ in selected])
    for stage in reversed(range(max(run.columns[name].stage for name in needed) + 1)):
        held = {name: column for name, column in run.columns.items() if name in needed}
        made = {name: column.value for name, column in held.items() if column.stage == stage}
        passed = [name for name in held if name not in made]
        _check_width(len(held))
        stages.insert(
            0, [", ".join(passed)] * bool(passed) + [f"{x.text} AS {name}" for name, x in made.items()]
        )
        needed = frozenset(passed).union(*[value.reads for value in made.values()])

    parts = [_values(name, program.tables[key]) for key, name in run.tables.items()]
    source = f"{_name(table)} AS source"
    for number, items in enumerate(stages, 1):
        # Unless it is materialised, a stage's expressions are copied into every place that reads them.
        name = names.new(f"step_{number}")
        parts.append(f"{name} AS MATERIALIZED (\n{_select(items, source)}\n)")
        source = name
    _check_width(len(selected) + 1)
    last = _select([f"{value.text} AS {name}" for value, name in selected], source)
    lines = [*(f"-- {printable(line)}".rstrip() for line in header), "WITH " + ",\n".join(parts), last]
    return "\n".join([*lines, f"ORDER BY {source}.{place.text}", ""]).replace(LINE_BREAK, "\n")


def _name(name: str) -> str:
    return quoted(name, '"')


def _select(items: list[str], source: str) -> str:
    return ("SELECT\n" + ",\n".join(items)).replace("\n", "\n    ") + f"\nFROM {source}"


def _values(name: str, table: Table) -> str:
    """The first row's type spreads to the rest, which PostgreSQL would otherwise keep as decimals."""
    width = len(table.rows[0])
    _check_width(width)

    def rows() -> Iterator[str]:
        for i, row in enumerate(table.rows):
            form = "{}" if i else "CAST({} AS DOUBLE PRECISION)"
            yield "    (" + ", ".join(form.format(sql(x).text) for x in row) + ")"

    columns = ", ".join(f"c{j}" for j in range(width))
    return f"{name}({columns}) AS MATERIALIZED (\n-- {table.caption}\nVALUES\n" + ",\n".join(rows()) + "\n)"


def _check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        problem = f"The query would need {columns:,} columns at once, and PostgreSQL allows {MOST_COLUMNS:,}."
        raise LimitError(problem, ELSEWHERE)


def _check_names(inputs: list[str], outputs: list[str], table: str) -> None:
    """SQLite and DuckDB find a column without regard to case, and PostgreSQL by the start of its name."""
    if "" in [*inputs, table]:
        raise InputError("The name of a table or a column cannot be empty.")
    for names, fold in ((inputs, bytes.lower), (outputs, bytes)):
        first_with: dict[bytes, str] = {}
        for name in names:
            start = fold(name.encode(errors="replace")[:LONGEST_NAME])
            if (other := first_with.setdefault(start, name)) != name:
                raise InputError(
                    f"A database cannot tell {quote(other)} from {quote(name)}: it ignores case, or all but "
                    f"the first {LONGEST_NAME} bytes. Rename one of them."
                )
