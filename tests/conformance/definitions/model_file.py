"""Prediction from each kind of model file of version 2. The models are fitted to generated tables."""

import json
import math

import refclf
from refclf import SVM, LogisticRegression, LPSeparator, OneVsOne, OneVsRest, Perceptron, PositiveUnlabeled
from refclf.model_file import ADDED, model_text
from tests.conformance.definitions.vocabulary import CLOSE, OVERLAPPING, SEPARABLE, SMALL, THREE, Stage, blobs

PLACES = 6  # of each number in a model, whose last bits differ between runtimes

case = Stage("docs/manual/model-file.md")


def columns(table, names=("no", "yes", "maybe"), **patterns):
    """Columns u, v and y, and one for each pattern of cells, repeated down the rows."""
    u, v = zip(*table["rows"])
    more = {name: [cells[i % len(cells)] for i in range(len(u))] for name, cells in patterns.items()}
    return {"u": u, **more, "v": v, "y": [names[label] for label in table["labels"]]}


def asked(**cells):
    """New rows, with the columns in another order and one that the model does not use."""
    cells = {"note": ["x"], "v": ["0", "-1", "4.5", "-3"], "u": ["0", "4", "-3", "-2e0"], **cells}
    return [{name: values[i % len(values)] for name, values in cells.items()} for i in range(4)]


def saved(estimator, data, without=(), **options):
    """The JSON of a fitted model's file, with these keys left out wherever they occur."""
    model = refclf.fit(data, estimator, target="y", **options)
    return json.loads(
        model_text(model.encoding, model.fit_, model.account),
        parse_float=lambda digits: round(float(digits), PLACES),
        object_hook=lambda record: {key: value for key, value in record.items() if key not in without},
    )


def predict(name, catches, estimator, data, rows=None, had=(), function="", **options):
    """A file of version 2. `had` lists the keys that this model had before the others gained them."""
    model = saved(estimator, data, {"labels", *ADDED[4], *ADDED[5], *ADDED[6]}.difference(had), **options)
    case(
        f"predict/{name}",
        CLOSE,
        catches,
        function=function,
        model={**model, "version": 2},
        rows=rows or asked(),
    )


TWO, MANY, RIDGE = columns(OVERLAPPING), columns(THREE), LogisticRegression(l2=1)
TOWNS = columns(
    blobs(5, 24),
    town=[
        "Oslo",
        "Bern",
        "Łódź",
        "Bern",
        "Oslo",
        "Łódź",
        "Bern",
        "Riga",
        "Oslo",
        "Łódź",
        "Bern",
        "Oslo",
        "Cork",
    ],
)
GAPS = columns(blobs(5, 24), town=["Oslo", "Bern", "", "Bern", "Oslo"], age=[30, None, 41, 52, 28, 35, 47])

predict("logistic", "columns matched by position and not by name", LogisticRegression(), TWO)
predict(
    "standard",
    "weights applied to cells that are not scaled",
    RIDGE,
    TWO,
    function="data.encoding.encode_values",
)
predict(
    "range",
    "a scaling worked out again from the new rows",
    RIDGE,
    TWO,
    function="data.encoding.encode_values",
    scale="range",
)
predict("positive", "classes sorted again, and not taken in the file's order", RIDGE, TWO, positive="no")
predict(
    "far",
    "probabilities that overflow",
    RIDGE,
    TWO,
    asked(u=["1e6", "-1e6"]),
    function="fitted.predict.log_probabilities",
)
predict(
    "levels",
    "a term for the reference level, or levels sorted again",
    RIDGE,
    TOWNS,
    asked(town=["Łódź", "Oslo", "Bern", "Riga"]),
    function="data.encoding.encode_values",
    reference={"town": "Oslo"},
)
predict(
    "pooled",
    "a pooled or an unseen level not counted as (other)",
    RIDGE,
    TOWNS,
    asked(town=["Riga", "Cork", "Oslo", "Lima"]),
    function="data.encoding.encode_values",
    min_level=3,
)
predict(
    "no-prediction",
    "an unseen level or a gap read as 0",
    RIDGE,
    TOWNS,
    asked(town=["Lima", "", "Oslo", "Bern"], u=["1", "1", "", "1"]),
    function="data.encoding.encode_values",
)
predict(
    "fills",
    "a fill that is not scaled, or a gap not given its own level",
    RIDGE,
    GAPS,
    asked(town=["", "Oslo", "Bern", ""], age=["", "", "33", "60"]),
    function="data.encoding.filled",
    missing="fill",
)
predict(
    "fill-level",
    "no fill for a level, where training had no gaps",
    RIDGE,
    TOWNS,
    asked(town=["", "Oslo", "Lima"]),
    function="data.encoding.filled",
    missing="fill",
    reference={"town": "Oslo"},
)
predict(
    "degree",
    "products taken after scaling",
    RIDGE,
    columns(OVERLAPPING, side=["L", "R", "R", "L", "L"], flag=[0, 1, 1]),
    asked(flag=["1", "0"], side=["L", "L", "R"]),
    function="data.encoding.encode_values",
    degree=3,
)
predict(
    "named-infinity",
    "a label or a level spelt Infinity turned into a number",
    RIDGE,
    columns(OVERLAPPING, ("Finite", "Infinity"), plan=["Basic", "Infinity", "Plus"]),
    asked(plan=["Basic", "Infinity"]),
)
predict(
    "fill-zero",
    "a fill of 0 taken as no fill",
    RIDGE,
    columns(SMALL, change=[-1, None, 1, 2, -2, 4, -4]),
    asked(change=["", "0"]),
    function="data.encoding.filled",
    missing="fill",
)
predict(
    "softmax", "sigmoids in place of the softmax", RIDGE, MANY, function="fitted.predict.log_probabilities"
)
predict(
    "zero-score",
    "a score of exactly 0 given to the positive class",
    Perceptron(variant="plain"),
    {"u": [-1, 1], "y": ["no", "yes"]},
    asked(),
    function="fitted.predict.winner",
    had=["seed"],
    scale="none",
)
predict("lp", "labels that look like numbers sent as numbers", LPSeparator(), columns(SEPARABLE, ("9", "10")))
predict("hard-margin", "probabilities given for an SVM", SVM(C=math.inf), columns(SEPARABLE))
predict("rbf", "a basis that is scaled a second time", SVM(kernel="rbf"), columns(SMALL))
predict(
    "poly",
    "the kernel's degree confused with that of the encoding",
    SVM(kernel="poly", kernel_degree=2, coef0=2),
    columns(SMALL),
)
predict(
    "kernel-logistic",
    "no probabilities under a kernel",
    LogisticRegression(kernel="rbf", l2=1),
    columns(SMALL),
    function="fitted.predict.log_probabilities",
)
predict(
    "one-vs-rest",
    "the softmax in place of rescaled sigmoids",
    LogisticRegression(l2=1, multiclass="ovr"),
    MANY,
    function="fitted.predict.log_probabilities",
)
predict(
    "one-vs-rest-scores",
    "a wrapped perceptron given probabilities",
    OneVsRest(Perceptron(epochs=5)),
    MANY,
    had=["seed"],
    scale="none",
)
predict(
    "one-vs-one",
    "votes counted for the wrong side of a pair",
    SVM(),
    MANY,
    function="fitted.predict.joined_scores",
)
predict(
    "one-vs-one-logistic",
    "votes reported as probabilities",
    OneVsOne(RIDGE),
    MANY,
    function="fitted.predict.joined_scores",
)
predict(
    "one-pair",
    "a vote between two classes, where the lone part's score is the answer",
    OneVsOne(RIDGE),
    TWO,
    function="fitted.predict.joined_scores",
)
predict(
    "positive-only",
    "the shifted score taken as log odds",
    PositiveUnlabeled(l2=1),
    TWO,
    function="fitted.predict.probabilities",
    had=["folds", "seed"],
)
