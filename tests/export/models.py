"""Small models of every kind, fitted to generated tables, and rows to try them on."""

import math
import tempfile
from functools import cache
from pathlib import Path
from random import Random

import refclf
from refclf import SVM, LPSeparator, Model, OneVsOne, OneVsRest, Perceptron, PositiveUnlabeled
from refclf import LogisticRegression as Logistic
from tests.export.runners import Job

STORED = Path(__file__).parents[1] / "data" / "stored"


def table(classes=2, count=30):
    """Overlapping classes, with a column of each kind. `size` is positive, and `town` has rare levels."""
    random, labels = Random(classes), [i % classes for i in range(count)]
    return {
        "x": [random.gauss(2 * math.cos(2 * math.pi * y / classes), 1.5) for y in labels],
        "size": [50 * math.exp(random.gauss(math.sin(2 * math.pi * y / classes), 0.7)) for y in labels],
        "flag": [random.randrange(2) for _ in labels],
        "town": ["Ayr", "Rye"] + [random.choice(["Ely", "York", "Bath"]) for _ in labels[2:]],
        "y": [f"class {y}" for y in labels],
    }


def fit(estimator=None, classes=2, changes=(), **options):
    target = {} if "formula" in options else {"target": "y"}
    data = table(classes, max(30, 6 * classes)) | dict(changes)
    return refclf.fit(data, estimator or Logistic(l2=1), **target | {"min_level": 1} | options)


def fit_file(text, estimator, **options):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "train.txt").write_text(text, encoding="utf-8")
        return refclf.fit(path, estimator, **options)


def with_rules(model, change):
    """The model with `change(rule)` for each of its rules. It makes models that no quick fit would."""

    def changed(fit):
        return fit._replace(rule=fit.rule and change(fit.rule), parts=[changed(part) for part in fit.parts])

    return Model(model.encoding, changed(model.fit_), model.account)


def with_fit(model, **fields):
    return Model(model.encoding, model.fit_._replace(**fields), model.account)


def of_each_estimator():
    poly, rbf = {"kernel": "poly", "kernel_degree": 2}, {"kernel": "rbf"}
    calibrated = {"calibrate": True, "folds": 2}
    positive_only = fit(PositiveUnlabeled(l2=1, folds=2), positive="class 1")
    models = {
        "logistic": fit(Logistic(), min_level=3),
        "Firth": fit(Logistic(firth=True, intervals="wald")),
        "lasso": fit(Logistic(l1=1.0)),
        "lasso that keeps no term": fit(Logistic(l1=1000.0)),
        "softmax lasso that keeps no term": fit(Logistic(l1=1000.0), 4),
        "softmax": fit(classes=3),
        "softmax of 6": fit(classes=6),
        "softmax with a reference": fit(Logistic(), 3, features=["x"], reference={"y": "class 1"}),
        "perceptron": fit(Perceptron(epochs=3)),
        "perceptron of 3": fit(Perceptron(epochs=3, variant="averaged"), 3),
        "LP": fit(LPSeparator()),
        "SVM": fit(SVM()),
        "positive-only": positive_only,
        "one-vs-rest of 2": fit(OneVsRest(Logistic(l2=1))),
        "one-vs-rest of 4": fit(Logistic(l2=1, multiclass="ovr"), 4),
        "one-vs-rest SVM": fit(SVM(multiclass="ovr"), 3),
        "one-vs-rest lasso": fit(Logistic(l1=2.0, multiclass="ovr"), 3),
        "one-vs-one of 2": fit(OneVsOne(Logistic(l2=1))),
        "one-vs-one of 3": fit(Logistic(l2=1, multiclass="ovo"), 3),
        "one-vs-one of 5": fit(Perceptron(epochs=3, multiclass="ovo"), 5),
        "one-vs-one rbf": fit(SVM(**rbf, multiclass="ovo"), 4),
        "one-vs-rest poly": fit(SVM(**poly, multiclass="ovr"), 3),
        "one-vs-one in one-vs-rest": fit(OneVsRest(OneVsOne(Logistic(l2=1))), 3),
        "one-vs-rest in one-vs-one": fit(OneVsOne(OneVsRest(SVM(**rbf))), 3),
        "softmax rbf": fit(Logistic(**rbf), 3),
        "poly of degree 5": fit(Perceptron(epochs=3, kernel="poly", kernel_degree=5, coef0=-0.5)),
        "poly with no constant": fit(Perceptron(epochs=3, kernel="poly", coef0=0.0), scale="none"),
        "narrow rbf": fit(SVM(**rbf, gamma=300.0)),
        "calibrated SVM": fit(SVM(**calibrated)),
        "calibrated LP": fit(LPSeparator(**calibrated)),
        "calibrated rbf": fit(SVM(**rbf, **calibrated), threshold=0.4),
        "calibrated one-vs-rest": fit(Perceptron(epochs=3, multiclass="ovr", **calibrated), 3),
        "calibrated within one-vs-rest": fit(OneVsRest(Perceptron(epochs=3, **calibrated)), 3),
        "calibrated one-vs-one of 2": fit(OneVsOne(Perceptron(epochs=3, **calibrated))),
        "coupled 3": fit(SVM(**rbf, multiclass="ovo", **calibrated), 3),
        "coupled 5": fit(Perceptron(epochs=3, multiclass="ovo", **calibrated), 5),
    }
    for name, kernel in {"poly": poly, "rbf": rbf}.items():
        models[f"logistic {name}"] = fit(Logistic(**kernel))
        models[f"perceptron {name}"] = fit(Perceptron(epochs=3, **kernel))
        models[f"SVM {name}"] = fit(SVM(**kernel))
        models[f"positive-only {name}"] = fit(PositiveUnlabeled(folds=2, **kernel), positive="class 1")
    models["linear kernel"] = with_rules(  # a fit turns it into weights, but a model file may hold it
        models["SVM poly"], lambda rule: rule._replace(kernel=rule.kernel._replace(name="linear"))
    )
    models["kernel with no basis"] = with_rules(
        models["SVM rbf"], lambda rule: rule._replace(weights=[[]], basis=[])
    )
    for size in (1e-320, 1e-200, 1e-29, 1e100):  # a fit to separated levels can leave a weight of 1e-267
        models[f"weights of {size}"] = with_rules(
            models["logistic"], lambda rule, k=size: rule._replace(weights=[[k * w for w in rule.weights[0]]])
        )
    for threshold in (0.0, 0.2, 1.0):
        models[f"threshold {threshold}"] = with_fit(models["logistic"], threshold=threshold)
        models[f"positive-only at {threshold}"] = with_fit(positive_only, threshold=threshold)
    return models


def of_each_encoding():
    data = table()
    gaps = {name: [*data[name][:-4], None, *data[name][-3:]] for name in ("x", "flag", "town")}
    marked = {"x": [999, -1.5, *data["x"][2:]], "town": ["-", *data["town"][1:]]}
    marks = ["-", "x=999", "-1.5"]
    formulas = [
        "y ~ log(size) + sqrt(x2) + I(x^3)",
        "y ~ I(size^-1) + I(x2^0.5) + I(log(size)^2) + I(x^-2)",
        "y ~ x*town + flag:size",
        "y ~ town*C(flag) + log(size):town",
        "y ~ x:size:flag + sqrt(size):log(x2)",
    ]
    squares = {"x2": [x * x for x in data["x"]]}
    sparse = "".join(f"{i % 2} {1 + i % 3}:{x} 5:{i % 4}\n" for i, x in enumerate(data["x"]))
    prices = "price;y\n" + "".join(f"{i},5 €;{'ab'[i % 3 > 0]}\n" for i in range(12))
    trials = {"dose": [1.0, 2.0, 4.0], "dead": [1, 4, 8], "total": [9, 9, 9]}
    return {
        "fills": fit(changes=gaps, missing="fill"),
        "fills under a kernel": fit(SVM(kernel="rbf"), changes=gaps, missing="fill", min_level=3),
        "fills in a formula": fit(changes=gaps, missing="fill", formula="y ~ x*town + log(size)"),
        "pooling": fit(min_level=3),
        "marks": fit(changes=marked, na=marks),
        "marks and fills": fit(changes=marked, na=marks, missing="fill", degree=2),
        "exact": fit(changes={"town": ["AA", "Aa", "aa"] * 10}, exact=["town"]),
        "numbers as levels": fit(changes={"town": [1, 2, 10, -3, 2.5] * 6}, categorical=["town"]),
        "numbers as labels": fit(classes=3, changes={"y": [10, 2, -1] * 10}),
        "only levels": fit(features=["town"]),
        "degree 3": fit(degree=3),
        "degree 2 under a kernel": fit(SVM(kernel="poly", kernel_degree=2), degree=2),
        "range": fit(scale="range"),
        "unscaled": fit(scale="none", degree=2),
        "timestamps": fit(changes={"x": [1.7e9 + 60 * x for x in data["x"]]}),
        "tiny units": fit(changes={"x": [1e-120 * x for x in data["x"]]}),
        "huge units": fit(changes={"x": [1e120 * x for x in data["x"]]}),
        "trials": refclf.fit(trials, target="dead", trials="total"),
        "LIBSVM": fit_file(sparse, Logistic(l2=1)),
        "LIBSVM rbf": fit_file(sparse, SVM(kernel="rbf")),
        "decimal commas": fit_file(prices, Logistic(l2=1), target="y"),
        **{formula: fit(changes=squares, formula=formula) for formula in formulas},
    }


@cache
def every_model():
    stored = {str(path.relative_to(STORED)): refclf.load(path) for path in sorted(STORED.rglob("*.json"))}
    assert len(stored) > 10
    return of_each_estimator() | of_each_encoding() | stored


def ordinary_rows(model, count):
    """Generated rows like those of training. They take the levels in turn, pooled ones too."""
    random, encoding = Random(0), model.encoding
    scalings = {
        term.columns[0]: s
        for term, s in zip(encoding.terms, encoding.scalings)
        if not term.forms and not term.columns[1:]
    }
    words = [term.level for term in encoding.terms if encoding.columns[term.columns[0]].text]

    def cell(i, j, column):
        if column.text:
            return " ".join(random.choices([*words, "unheard"], k=5))
        if column.levels:
            levels = column.levels + (column.pooled or [])
            return levels[i] if i < len(levels) <= count else random.choice(levels)
        centre, spread = scalings.get(j, (3.0, 1.0))
        return float(random.randrange(2)) if column.binary else random.gauss(centre, spread)

    columns = list(enumerate(encoding.columns))
    return [{column.name: cell(i, j, column) for j, column in columns} or {"unused": 0} for i in range(count)]


def varied(model, numbers, texts=()):
    """An ordinary row, with each of these values in turn in each column of its kind."""
    [row] = ordinary_rows(model, 1)
    columns = model.encoding.columns
    return [row | {c.name: value} for c in columns for value in (numbers if c.is_numeric else texts)]


def everyday_job(model):
    """Ordinary rows, gaps, the numbers that `na` marks, and numbers at the edges of a formula's domain."""
    marked = [999.0, -1.5] if model.encoding.na else []
    edges = [0.0, -2.0, 1.0] if model.encoding.formula else []
    return Job(model, ordinary_rows(model, 8) + varied(model, [None, math.nan, *marked, *edges], [None]))
