"""Time a model's exports on the rows of a table, in microseconds a row: `python exported.py MODEL TABLE`."""

import sqlite3
import sys
import timeit

import pandas as pd

import refclf

if __name__ == "__main__":
    model, frame = refclf.load(sys.argv[1]), pd.read_csv(sys.argv[2], keep_default_na=False)
    rows, module, database = frame.to_dict("records"), {}, sqlite3.connect(":memory:")
    exec(model.export("python"), module)
    frame.to_sql("data", database)
    query = model.export("sql")
    assert [module["predict"](row)["prediction"] for row in rows] == model.predict(frame).texts
    for job in (
        lambda: model.predict(frame),
        lambda: list(map(module["predict"], rows)),
        lambda: database.execute(query).fetchall(),
    ):
        print(f"{1e6 * min(timeit.repeat(job, number=1, repeat=2)) / len(rows):,.0f} µs")
