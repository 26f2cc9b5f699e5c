"""Every kind of model, exported and run, predicts as `Model.predict` does."""

import math
import re
from functools import cache
from itertools import product

import pytest

import refclf
from refclf import SVM, InputError, LogisticRegression, Perceptron, PositiveUnlabeled
from tests.export.checking import DATABASES, check
from tests.export.models import (
    every_model,
    everyday_job,
    fit,
    ordinary_rows,
    table,
    varied,
    with_fit,
    with_rules,
)
from tests.export.runners import Job

SIZES = [
    5e-324,
    1e-300,
    1e-200,
    1e-160,
    1e-100,
    1e-30,
    1 + 2**-52,
    1e3,
    1e8,
    1e19,
    1e45,
    1e95,
    1e150,
    1e195,
    1e250,
    1.7e308,
]


def has_words_in_sql(runtime):
    return lambda job: runtime in DATABASES and job.model.encoding.has_text


def test_every_model(runtime, run):
    jobs = {name: everyday_job(model) for name, model in every_model().items()}
    check(run, jobs, may_refuse=has_words_in_sql(runtime))


def sql_range(model):
    """The least and the largest size of a number, as the query's header gives them."""
    header = " ".join(model.export("sql").replace("--", "").split())
    return tuple(map(float, re.search(r"size is from (\S+) to (\S+)\. ", header).groups()))


@pytest.mark.usefixtures("unhurried")
def test_the_range_of_sql_is_wide():
    models = every_model()
    for name, degree in {"logistic": 1, "SVM rbf": 2, "degree 3": 3, "poly of degree 5": 5}.items():
        least, largest = sql_range(models[name])
        assert min(1 / least, largest) >= 10 ** (200 / degree)


def extreme_rows(model, sizes):
    """Each size and sign: in one column, in all of them, and in the first with 0 in the others."""
    numeric = [column.name for column in model.encoding.columns if column.is_numeric]
    numbers, [row] = [sign * size for size in sizes for sign in (1, -1)], ordinary_rows(model, 1)
    shares = [(1.0, 1.0), (1.0, 0.0)]
    together = [row | {name: x * s[j > 0] for j, name in enumerate(numeric)} for x in numbers for s in shares]
    return varied(model, numbers) + together


@pytest.mark.usefixtures("unhurried")
def test_huge_and_tiny_numbers(runtime, run):
    """SQL declines what is outside its range, and must get through the very ends of it with no error."""
    jobs, ranges = {}, {}
    for name, model in (every_model() | at_the_edge_of_sql()).items():
        sizes, ranges[model] = SIZES, (0.0, math.inf)
        if runtime in DATABASES:
            try:
                ranges[model] = sql_range(model)
            except InputError:
                assert name in at_the_edge_of_sql() or model.encoding.has_text
                continue
            sizes = [*SIZES, *ranges[model]]
        jobs[name] = Job(model, extreme_rows(model, sizes) + ordinary_rows(model, 1))

    def is_out_of_range(job, row):
        least, largest = ranges[job.model]
        return not all(least <= abs(x) <= largest for x in row.values() if isinstance(x, float) and x)

    check(run, jobs, may_decline=is_out_of_range)


@cache
def at_the_edge_of_sql():
    """Models with extreme numbers of their own. SQL may refuse them, but not write a query that fails."""
    models = {}
    for unit in (1e-100, 1e-30, 1e30, 1e100):
        changes = {name: [x * unit for x in table()[name]] for name in ("x", "size")}
        for kernel in ("rbf", "poly"):
            estimator = Perceptron(epochs=2, kernel=kernel, coef0=0.0)
            models[f"{kernel} in units of {unit}"] = fit(
                estimator, changes=changes, features=list(changes), scale="none"
            )
    for formula in ("y ~ I(x^40)", "y ~ I(log(size)^-25)", "y ~ I(log(size)^15):I(log(size2)^15)"):
        changes = {"size2": table()["size"][::-1]}
        models[formula] = fit(changes=changes, formula=formula)
    return models


@pytest.mark.usefixtures("unhurried")
def test_kernel_values_that_underflow(run):
    """Far from the training rows, and with no intercept, a score is as small as a float can be."""
    data = {"x": [0.0, 0.001, 0.002] * 4, "y": list("abc" * 4)}
    settings = {"epochs": 1, "kernel": "rbf", "gamma": 1.0, "multiclass": "ovo"}
    calibrated = refclf.fit(data, Perceptron(**settings, calibrate=True, folds=2), target="y", scale="none")
    calibrated = with_fit(
        calibrated,
        calibration=calibrated.fit_.calibration._replace(slopes=[1e-3] * 3, intercepts=[0.1, 0.2, 0.3]),
    )
    models = {
        "sign": refclf.fit(data | {"y": list("ab" * 6)}, Perceptron(**settings), target="y", scale="none"),
        "votes": refclf.fit(data, Perceptron(**settings), target="y", scale="none"),
        "calibrated": calibrated,
    }
    rows = [{"x": math.sqrt(exponent / 4)} for exponent in range(4 * 725, 4 * 750)] + [
        {"x": 26.0},
        {"x": 1e3},
    ]
    jobs = {}
    for (name, model), size in product(models.items(), [0.03, 0.5, 1.0]):
        rule = {"intercepts": [0.0], "weights": [[-size, size]], "basis": [[0.0], [0.001]]}
        jobs[name, size] = Job(with_rules(model, lambda old, rule=rule: old._replace(**rule)), rows)
    check(run, jobs)


def with_given_scores(estimator, classes, **options):
    """A model whose columns are its rules' scores, and their names."""
    pairs = classes * (classes - 1) // 2
    names = [f"z{j}" for j in range(pairs if estimator.get_params().get("multiclass") == "ovo" else classes)]
    names = names[:1] if classes == 2 else names
    count = 4 * classes
    data = {name: [math.sin(i * i + j * i + j) for i in range(count)] for j, name in enumerate(names)}
    model = refclf.fit(
        data | {"y": list("abcd"[:classes] * 4)}, estimator, target="y", scale="none", **options
    )
    units = iter([float(name == other) for other in names] for name in names)
    model = with_rules(
        model,
        lambda rule: rule._replace(
            intercepts=[0.0] * len(rule.weights), weights=[next(units) for _ in rule.weights]
        ),
    )
    if sigmoids := model.fit_.calibration:
        model = with_fit(
            model, calibration=sigmoids._replace(intercepts=[0.0] * len(names), slopes=[1.0] * len(names))
        )
    return model, names


@cache
def scored_models():
    calibrated = Perceptron(epochs=1, multiclass="ovo", calibrate=True, folds=2)
    return {
        "logistic": with_given_scores(LogisticRegression(l2=1), 2),
        "threshold of 0": with_given_scores(LogisticRegression(l2=1), 2, threshold=0.0),
        "threshold of a half": with_given_scores(LogisticRegression(l2=1), 2, threshold=0.5),
        "threshold of 1": with_given_scores(LogisticRegression(l2=1), 2, threshold=1.0),
        "SVM": with_given_scores(SVM(), 2),
        "positive-only": with_given_scores(PositiveUnlabeled(l2=1, folds=2), 2, positive="b"),
        "softmax": with_given_scores(LogisticRegression(l2=1), 3),
        "one-vs-rest": with_given_scores(LogisticRegression(l2=1, multiclass="ovr"), 3),
        "largest score": with_given_scores(Perceptron(epochs=1, multiclass="ovr"), 3),
        "votes": with_given_scores(Perceptron(epochs=1, multiclass="ovo"), 3),
        "coupling": with_given_scores(calibrated, 3),
    }


def scored_jobs(scores):
    return {
        name: Job(model, [dict(zip(names, z)) for z in product(scores, repeat=len(names))])
        for name, (model, names) in scored_models().items()
    }


def test_scores_far_from_zero(run):
    """exp overflows past 709 and underflows past −745, and a product of two does so from half way."""
    check(run, scored_jobs([-1000.0, -720.0, -400.0, 0.3, 380.0, 1000.0]))


def test_ties_and_scores_too_small_to_show_in_a_probability(run):
    jobs = scored_jobs([-1.0, -1e-20, 0.0, 1e-20, 1.0])
    del jobs["coupling"]  # here `predict` itself leaves a tie to the rounding of its equations
    check(run, jobs)
