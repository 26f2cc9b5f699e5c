"""Models with thousands of terms or support vectors, or with many classes."""

import math
from functools import cache
from random import Random

import pytest

import refclf
from refclf import InputError, Perceptron
from tests.export.checking import DATABASES, check, check_declined
from tests.export.models import ordinary_rows, with_fit, with_rules
from tests.export.runners import Job

pytestmark = pytest.mark.usefixtures("unhurried")


def with_random_rules(model, basis=0):
    """A fit of one epoch has the right shape. This gives it random weights, and so many support vectors."""
    random, width = Random(0), len(model.encoding.terms)

    def numbers(count):
        return [random.gauss(0, 0.2) for _ in range(count)]

    return with_rules(
        model,
        lambda rule: rule._replace(
            weights=[numbers(basis or width) for _ in rule.weights],
            basis=[numbers(width) for _ in range(basis)],
        ),
    )


def wide(columns, classes=2, basis=0, settings=(), **options):
    height = len(next(iter(columns.values())))
    data = columns | {"y": [f"c{i % classes}" for i in range(height)]}
    options = options if "formula" in options else options | {"target": "y"}
    return with_random_rules(
        refclf.fit(data, Perceptron(epochs=1, variant="averaged", **dict(settings)), min_level=1, **options),
        basis,
    )


def measurements(count, height=6):
    random = Random(count)
    return {f"x{j}": [random.gauss(0, 1) for _ in range(height)] for j in range(count)}


def factor(count, height=None, step=1):
    return [f"level {i // step % count}" for i in range(height or 2 * count)]


@cache
def large_models():
    words = [" ".join(f"w{j}" for j in range(start, 3000, 3)) for start in (0, 1, 2) * 2]
    pairs = {"a": factor(55, 55**2), "b": factor(55, 55**2, 55)}
    rbf, poly = {"kernel": "rbf"}, {"kernel": "poly"}
    with_levels = measurements(4, 12) | {"a": factor(3, 12)}
    coupled = wide(measurements(2, 48), 12, settings={"multiclass": "ovo", "calibrate": True, "folds": 2})
    models = {
        "3,000 levels": wide({"a": factor(3001)}, categorical=["a"]),
        "3,000 levels of 100 columns": wide({f"a{j}": Random(j).sample(factor(31), 62) for j in range(100)}),
        "3,000 pairs of levels": wide(pairs, formula="y ~ a*b"),
        "3,000 products": wide(measurements(76), degree=2),
        "3,000 words": wide({"text": words}, text=["text"]),
        "3,000 columns": wide(measurements(3000)),
        "1,000 columns": wide(measurements(1000), missing="fill"),
        "2,000 support vectors": wide(with_levels, basis=2000, settings=rbf),
        "2,000 support vectors in parts": wide(with_levels, 3, 667, poly | {"multiclass": "ovo"}),
        "3,000 products under a kernel": wide(measurements(76), 2, 3, rbf | {"gamma": 1e-3}, degree=2),
        "200 classes": wide(measurements(2, 600), 200, settings={"multiclass": "ovr"}),
        "votes of 20 classes": wide(measurements(2, 60), 20, settings={"multiclass": "ovo"}),
        "12 coupled classes": with_fit(
            coupled, calibration=coupled.fit_.calibration._replace(slopes=[2.0] * 66)
        ),
    }
    for name, model in models.items():
        assert len(model.encoding.terms) >= 3000 or not name.startswith("3,000")
    return models


PAST_SQL = ["3,000 words", "3,000 columns", "3,000 products under a kernel"]


def test_large_models(runtime, run):
    jobs = {name: Job(model, ordinary_rows(model, 4)) for name, model in large_models().items()}
    if runtime in DATABASES:
        jobs = {name: job for name, job in jobs.items() if name not in PAST_SQL}
    check(run, jobs)


@pytest.mark.parametrize("runtime", ["sqlite"])
def test_sql_runs_as_many_coupled_classes_as_it_accepts(run):
    def coupled(classes):
        settings = {"multiclass": "ovo", "calibrate": True, "folds": 2}
        return wide(measurements(2, 4 * classes), classes, settings=settings)

    model = coupled(37)
    check(run, {"coupled": Job(model, ordinary_rows(model, 2))})
    with pytest.raises(InputError, match="1,600"):
        coupled(38).export("sql")


def test_the_order_of_the_columns_hardly_changes_the_length_of_a_query():
    levels, numbers = {"a": factor(3)}, measurements(150)
    first, last = (len(wide(columns).export("sql")) for columns in (levels | numbers, numbers | levels))
    assert first == pytest.approx(last, rel=0.1)


def test_a_words_term_may_stand_among_those_of_a_factor(cpython):
    model = wide({"a": factor(14), "text": ["yes", "no"] * 14}, text=["text"])
    terms = model.encoding.terms
    terms[5], terms[13] = terms[13], terms[5]
    check(cpython, {"moved": Job(model, [{"a": level, "text": "yes"} for level in factor(14, 14)])})


def test_many_columns_have_gaps_like_a_few(run):
    models = {missing: wide(measurements(120), missing=missing) for missing in ("drop", "fill")}
    [row] = ordinary_rows(models["drop"], 1)
    check(run, {name: Job(model, [row, row | {"x7": None}]) for name, model in models.items()})
    check_declined(run, [Job(models["fill"], [row | {"x119": math.inf}])])


@pytest.mark.parametrize("language", ["python", "sql"])
def test_a_kernel_model_of_many_parts_is_about_as_long_as_its_file(language, tmp_path):
    model = wide(measurements(4, 60), 20, 10, {"kernel": "rbf", "multiclass": "ovo"})
    model.save(tmp_path / "model.json")
    assert len(model.export(language)) < 2 * (tmp_path / "model.json").stat().st_size


@pytest.mark.parametrize("name", PAST_SQL[1:])
def test_sql_refuses_more_columns_than_a_table_can_have(name):
    with pytest.raises(InputError, match="1,600"):
        large_models()[name].export("sql")
