"""Ways to run an export for real. Nothing here shares code with refclf.export, not even its quoting.

A runner takes a list of jobs. For each it gives a result for each row, as a dict in the order of
predict's CSV, or else the InputError with which the export was refused.
"""

import builtins
import csv
import io
import json
import math
import sqlite3
import subprocess
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

from refclf import InputError

GCC_FLAGS = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


class Job(NamedTuple):
    model: Any
    rows: list[dict]
    table: str = "data"
    keep: tuple = ()
    types: tuple = ()  # (column, SQL type), for any column whose type should not follow from its values


@cache
def exported(model, language, **options):
    """Several runtimes take the same source."""
    return model.export(language, **options)


def output_of(*command, cwd, stdin="", **options):
    result = subprocess.run(
        command, cwd=cwd, input=stdin.encode(), capture_output=True, timeout=280, **options
    )
    assert result.returncode == 0, (result.stderr + result.stdout[-500:]).decode("utf-8", "replace")[:3000]
    return result.stdout.decode()


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def each_export(jobs, export, run_all):
    """Call `run_all` once, with the (number, job, source) of every job that `export` does not refuse."""
    results, accepted = {}, []
    for number, job in enumerate(jobs):
        try:
            accepted.append((number, job, export(number, job)))
        except InputError as error:
            results[number] = error
    if accepted:
        results.update(zip([number for number, _, _ in accepted], run_all(accepted)))
    return [results[number] for number in range(len(jobs))]


def one_at_a_time(jobs, export, run):
    return each_export(
        jobs, lambda _, job: export(job), lambda accepted: [run(job, source) for _, job, source in accepted]
    )


# Python


def import_only_math(name, *arguments):
    assert name == "math"
    return math


def loaded(source):
    """The `predict` of a Python export."""
    module = {"__builtins__": {**vars(builtins), "__import__": import_only_math}}
    exec(compile(source.encode(), "exported.py", "exec"), module)
    return module["predict"]


def cpython(jobs):
    return one_at_a_time(
        jobs,
        lambda job: exported(job.model, "python"),
        lambda job, source: list(map(loaded(source), job.rows)),
    )


MICROPYTHON_DRIVER = """
import json, sys
from exported import predict
nan, inf = float("nan"), float("inf")
for line in sys.stdin:
    print(json.dumps(predict(eval(line))))
"""


def micropython(program, folder, jobs, options=()):
    """Each model has a process, and so the default heap, to itself."""

    def run(job, source):
        (folder / "exported.py").write_bytes(source.encode())
        (folder / "driver.py").write_bytes(MICROPYTHON_DRIVER.encode())
        lines = "".join(f"{row!a}\n" for row in job.rows)
        results = json_lines(output_of(program, *options, "driver.py", cwd=folder, stdin=lines))
        order = {key: place for place, key in enumerate(result_keys(job.model))}  # its dicts keep none
        return [dict(sorted(result.items(), key=lambda item: order[item[0]])) for result in results]

    return one_at_a_time(jobs, lambda job: exported(job.model, "python"), run)


def result_keys(model):
    """The header of predict's CSV."""
    prefix, classes = "p" if model.fit_.link else "score", model.encoding.classes
    values = [f"{prefix}_{label}" for label in classes] if model.fit_.link or classes[2:] else [prefix]
    return ["prediction", *values, "note"]


# JavaScript

NODE_DRIVER = """
// JSON would turn NaN and undefined into what looks like a proper null.
const visible = (_, x) => (x === undefined || (typeof x === "number" && !isFinite(x)) ? String(x) : x);
for (const [file, rows] of JOBS) {
  const { predict } = await import(file);
  console.log(JSON.stringify(rows.map((row) => predict(Object.fromEntries(row))), visible));
}
"""


def node(program, folder, jobs):
    def run_all(accepted):
        for number, _, source in accepted:
            (folder / f"m{number}.mjs").write_bytes(source.encode())
        listed = [
            [f"./m{number}.mjs", [list(row.items()) for row in job.rows]] for number, job, _ in accepted
        ]
        (folder / "driver.mjs").write_bytes(f"const JOBS = {json.dumps(listed)};{NODE_DRIVER}".encode())
        return json_lines(output_of(program, "driver.mjs", cwd=folder))

    return each_export(jobs, lambda _, job: job.model.export("javascript"), run_all)


# C

C_DRIVER = r"""
#include <math.h>
#include <stdio.h>

static void show(const char *prediction, const double *values, int count, const char *note) {
    int k;
    if (!prediction) printf("none");
    for (; prediction && *prediction; prediction++) printf("%02x", (unsigned)(unsigned char)*prediction);
    for (k = 0; k < count; k++) printf(" %a", values[k]);
    printf(" ");
    for (; *note; note++) printf("%02x", (unsigned)(unsigned char)*note);
    printf("\n");
}
"""
C_JOB = """
#include "{prefix}.h"
static void run_{prefix}(void) {{
    static const {prefix}_row rows[] = {{{rows}}};
    size_t i;
    for (i = 0; i < sizeof rows / sizeof *rows; i++) {{
        {prefix}_result result = {prefix}_predict(&rows[i]);
        show(result.prediction, result.values, {macro}_VALUE_COUNT, result.note);
    }}
}}
"""


def c_value(value, is_numeric):
    if not is_numeric:
        is_gap = value is None or value != value
        return "NULL" if is_gap else '"' + "".join(f"\\{byte:03o}" for byte in str(value).encode()) + '"'
    number = math.nan if value is None else float(value)
    return number.hex().replace("inf", "INFINITY").replace("nan", "NAN")


def c_row(model, row):
    cells = [c_value(row[column.name], column.is_numeric) for column in model.encoding.columns]
    return "{" + ", ".join(cells or ["0"]) + "}"


def c_result(model, line):
    label, *numbers, note = line.split(" ")
    values = list(map(float.fromhex, numbers))
    prediction = None if label == "none" else bytes.fromhex(label).decode()
    values = [None if prediction is None and math.isnan(value) else value for value in values]
    keys = result_keys(model)
    assert len(keys) == len(values) + 2
    return dict(zip(keys, [prediction, *values, bytes.fromhex(note).decode()]))


def compiled_output(program, folder, *sources, flags=SANITIZERS):
    """What a C program prints, given the text of each of its translation units."""
    names = [f"unit{number}.c" for number in range(len(sources))]
    for name, source in zip(names, sources):
        (folder / name).write_bytes(source.encode())
    output_of(program, *GCC_FLAGS, *flags, *names, "-o", "program", "-lm", cwd=folder)
    # Nothing allocates, and the search for leaks needs ptrace, which a container may forbid.
    return output_of(folder / "program", cwd=folder, env={"ASAN_OPTIONS": "detect_leaks=0"})


def gcc(program, folder, jobs, flags=SANITIZERS):
    """All the headers go into one translation unit, each with a prefix of its own."""

    def run_all(accepted):
        text = C_DRIVER
        for number, job, source in accepted:
            (folder / f"m{number}.h").write_bytes(source.encode())
            rows = ",\n".join(c_row(job.model, row) for row in job.rows)
            text += C_JOB.format(prefix=f"m{number}", macro=f"M{number}", rows=rows)
        text += (
            "int main(void) {" + "".join(f"run_m{number}();" for number, _, _ in accepted) + "return 0;}\n"
        )
        lines = iter(compiled_output(program, folder, text, flags=flags).split("\n"))
        return [[c_result(job.model, next(lines)) for _ in job.rows] for _, job, _ in accepted]

    return each_export(jobs, lambda number, job: job.model.export("c", prefix=f"m{number}"), run_all)


# SQL


def quoted(text, mark='"'):
    return mark + text.replace(mark, mark * 2) + mark


def sql_of(job):
    return exported(job.model, "sql", table=job.table, keep=job.keep)


def sqlite(jobs):
    """A column has no type unless the job gives one, so each cell keeps its own."""

    def run(job, query):
        names, types = list(job.rows[0]), dict(job.types)
        columns = ", ".join(f"{quoted(name)} {types.get(name, '')}" for name in names)
        insert = f"INSERT INTO {quoted(job.table)} VALUES ({', '.join('?' * len(names))})"
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute(f"CREATE TABLE {quoted(job.table)} ({columns})")
            database.executemany(insert, [[row[name] for name in names] for row in job.rows])
            return fetched(database.execute(query))

    return one_at_a_time(jobs, sql_of, run)


def fetched(cursor):
    names = [column[0] for column in cursor.description]
    assert len(set(names)) == len(names)
    return [dict(zip(names, row)) for row in cursor.fetchall()]


def column_types(job):
    numeric = {column.name for column in job.model.encoding.columns if column.is_numeric}
    types = {}
    for name in job.rows[0]:
        kinds = {type(row[name]) for row in job.rows} - {type(None)}
        is_text = str in kinds or not (kinds or name in numeric)
        types[name] = "TEXT" if is_text else "INTEGER" if kinds == {int} else "DOUBLE PRECISION"
    return types | dict(job.types)


def typed_table(job):
    """The statements that make the job's table, in a database whose columns have types."""
    types, table = column_types(job), quoted(job.table)
    columns = ", ".join(f"{quoted(name)} {kind}" for name, kind in types.items())
    rows = [
        ", ".join("NULL" if row[name] is None else quoted(str(row[name]), "'") for name in types)
        for row in job.rows
    ]
    return f"CREATE TABLE {table} ({columns}); INSERT INTO {table} VALUES ({'), ('.join(rows)});"


def duckdb(module, jobs):
    def run(job, query):
        database.execute("BEGIN;" + typed_table(job))
        results = fetched(database.execute(query))
        database.execute("ROLLBACK")
        return results

    with closing(module.connect(config={"enable_external_access": False})) as database:
        return one_at_a_time(jobs, sql_of, run)


NULL = "this cell is null"


def postgresql(psql, jobs):
    """`psql` is the command that reaches the server. Kept columns come back as text."""

    def run(job, query):
        script = f"BEGIN; {typed_table(job)}\n{query}\n; ROLLBACK;"
        options = ["--quiet", "--csv", f"--pset=null={NULL}", "--set=ON_ERROR_STOP=1"]
        header, *lines = csv.reader(
            io.StringIO(output_of(*psql, *options, cwd="/", stdin=script), newline="")
        )
        assert len(set(header)) == len(header)
        kinds = [str] * (len(job.keep) + 1) + [float] * (len(header) - len(job.keep) - 2) + [str]
        return [
            {name: None if cell == NULL else kind(cell) for name, kind, cell in zip(header, kinds, line)}
            for line in lines
        ]

    return one_at_a_time(jobs, sql_of, run)
