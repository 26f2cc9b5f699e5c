"""Prediction from the terms of a formula, which version 6 added. The table is generated."""

from tests.conformance.definitions.model_file import RIDGE, asked, columns, saved
from tests.conformance.definitions.vocabulary import CLOSE, OVERLAPPING, Stage

case = Stage("docs/manual/model-file.md")
DATA = columns(OVERLAPPING, side=["L", "L", "R"], age=[30, None, 4, 52, 18])


def predict(name, catches, formula, **cells):
    model = saved(RIDGE, DATA, formula=formula, missing="fill")
    case(f"predict/{name}", CLOSE, catches, model=model, rows=asked(**cells))


predict(
    "forms",
    "a level that is ignored in a product, a power taken before its function, or a gap filled after it",
    "y ~ side:I(log(age)^2) + u:sqrt(age)",
    side=["R", "L"],
    age=["9", "0.5", ""],
)
predict(
    "undefined",
    "a prediction where a function or a power has no finite value",
    "y ~ I(log(age)^-1)",
    age=["0", "1", "-2", "5"],
)
