"""Arrange an unrolled program as one query, in which each stage reads the one before."""

from collections.abc import Iterator

from ...text import printable
from ..program import Names, Program, Table
from .expressions import LINE_BREAK, Sql, case, formed, identifier, sql
from .refusals import check_names, check_width
from .unrolling import SOURCE, Definition, Unrolling

USAGE = (
    "This query runs in SQLite 3.35, DuckDB and PostgreSQL 12, or later. A gap is NULL. PostgreSQL stops on "
    "an overflow or an underflow, so a number is in range only if it is 0 or its size is from {least:g} to "
    "{largest:g}."
)


def source(program: Program, header: list[str], table: str, inputs: list[str], kept: dict[str, str]) -> str:
    """`inputs` are the model's columns, and `kept` maps each column to copy to its name in the result."""
    outputs = program.tables["OUTPUTS"].rows
    check_names([*inputs, *(name for name in kept if name not in inputs)], [*kept.values(), *outputs], table)
    names = Names([table.lower(), SOURCE])
    run = Unrolling(program, names)
    place = run.column("row_order", Sql("ROW_NUMBER() OVER ()"))
    copies = [run.column(f"kept_{name}", Sql(f"{SOURCE}.{identifier(name)}")) for name in kept]
    note = run.column("note", case(run.refusals, "")) if run.refusals else sql("")
    results = [case([(formed("{} = ''", note), x)]) if run.refusals else sql(x) for x in run.results]
    selected = list(zip([*copies, *results, note], map(identifier, [*kept.values(), *outputs])))

    stages = _stages(run.columns, place.reads.union(*[value.reads for value, _ in selected]))

    parts = [_values(name, rows) for name, rows in run.tables.items()]
    before = f"{identifier(table)} AS {SOURCE}"
    for number, items in enumerate(stages, 1):
        # Unless it is materialised, a stage's expressions are copied into every place that reads them.
        name = names.new(f"step_{number}")
        parts.append(f"{name} AS MATERIALIZED (\n{_select(items, before)}\n)")
        before = name
    check_width(len(selected) + 1)
    last = _select([f"{value.text} AS {name}" for value, name in selected], before)
    lines = [*(f"-- {printable(line)}".rstrip() for line in header), "WITH " + ",\n".join(parts), last]
    return "\n".join([*lines, f"ORDER BY {before}.{place.text}", ""]).replace(LINE_BREAK, "\n")


def _stages(columns: dict[str, Definition], needed: frozenset[str]) -> list[list[str]]:
    """What each stage selects. Going back from the result, it passes on just what later stages read."""
    stages: list[list[str]] = []
    for stage in reversed(range(max(columns[name].stage for name in needed) + 1)):
        held = {name: column for name, column in columns.items() if name in needed}
        check_width(len(held))
        made = {name: column.value for name, column in held.items() if column.stage == stage}
        passed = [name for name in held if name not in made]
        items = [f"{value.text} AS {name}" for name, value in made.items()]
        stages.insert(0, [", ".join(passed), *items] if passed else items)
        needed = frozenset(passed).union(*[value.reads for value in made.values()])
    return stages


def _select(items: list[str], source: str) -> str:
    return ("SELECT\n" + ",\n".join(items)).replace("\n", "\n    ") + f"\nFROM {source}"


def _values(name: str, table: Table) -> str:
    """The first row's type spreads to the rest, which PostgreSQL would otherwise keep as decimals."""
    width = len(table.rows[0])
    check_width(width)

    def rows() -> Iterator[str]:
        for i, row in enumerate(table.rows):
            form = "{}" if i else "CAST({} AS DOUBLE PRECISION)"
            yield "    (" + ", ".join(form.format(sql(x).text) for x in row) + ")"

    columns = ", ".join(f"c{j}" for j in range(width))
    return f"{name}({columns}) AS MATERIALIZED (\n-- {table.caption}\nVALUES\n" + ",\n".join(rows()) + "\n)"
