"""The lasso on hard input, and the models that it makes of tables. The tables are generated."""

import math
from contextlib import suppress
from random import Random

import pytest
from pytest import approx

import refclf
from refclf import ConvergenceError, InputError, LogisticRegression, OneVsOne, PositiveUnlabeled
from refclf.learn.safeguards import lasso_fit, lasso_working_set
from refclf.numerics.generator import Generator
from refclf.report.figures import figures_of
from tests import hard_cases
from tests.estimators.every import clouds


def assert_optimal(model, rows, labels, weights=None):
    """The KKT conditions, from the public predictions alone. Each column is measured from its first row."""
    weights, p = weights or [1] * len(rows), model.predict_proba(rows)
    for k, coefficients in enumerate(model.coef_, len(model.coef_) == 1):
        errors = [c * (p_i[k] - (y == k)) for c, p_i, y in zip(weights, p, labels)]
        assert sum(errors) == approx(0, abs=1e-7 * model.objective_)
        for w, column in zip(coefficients, zip(*rows)):
            slope = sum(e * (x - column[0]) for e, x in zip(errors, column)) + model.l2_ * w
            excess = abs(slope + math.copysign(model.l1_, w)) if w else abs(slope) - model.l1_
            assert excess <= 1e-7 * model.objective_ * (max(column) - min(column))


def noisy(classes, count, width):
    """Clouds in two columns, and then noise."""
    (rows, labels), generator = clouds(classes, count), Generator(2)
    return [x + [generator.normal() for _ in range(width - 2)] for x in rows], labels


@pytest.mark.parametrize("l1", [0.5, 1e-3, 1e-10])
def test_separated_rows_have_the_closed_form(l1):
    """The slope of the loss is −2 sigmoid(−w), so w = log(2 / l1 − 1)."""
    assert LogisticRegression(l1=l1).fit([[-1], [1]], [0, 1]).coef_ == [[approx(math.log(2 / l1 - 1))]]


@pytest.mark.parametrize("far", [1e6, 1e10])
def test_huge_values_do_not_hide_the_small_ones_that_set_the_coefficient(far):
    """The far rows cost nothing, so 20 sigmoid(−w) = 1, though at first their slope dwarfs every other."""
    model = LogisticRegression(l1=1).fit([[-1], [1]] * 10 + [[-far], [far]] * 15, [0, 1] * 25)
    assert model.coef_ == [[approx(math.log(19), rel=1e-5)]]


def test_a_far_value_does_not_cost_softmax_its_certificate():
    draw, labels = Random(5), [i % 3 for i in range(30)]
    rows = [[draw.gauss(label, 1) for _ in range(3)] for label in labels]
    rows[1][0] = 999999
    assert_optimal(LogisticRegression(l1=1e-4).fit(rows, labels), rows, labels)


def test_a_difference_of_huge_columns_is_found_or_refused():
    """The label depends on the time between a start and an end, each in milliseconds of a year."""
    draw = Generator(0)
    starts, waits = [3e10 * abs(draw.normal()) for _ in range(60)], [1 + i % 20 for i in range(60)]
    labels = [int(wait + 3 * draw.normal() > 10) for wait in waits]
    bound = LogisticRegression(l1=2).fit([[wait] for wait in waits], labels).objective_  # w and −w
    with suppress(ConvergenceError):
        model = LogisticRegression(l1=1).fit([[t, t + wait] for t, wait in zip(starts, waits)], labels)
        assert model.objective_ <= bound * (1 + 1e-6)


def test_a_narrow_gap_between_the_classes_needs_a_huge_coefficient():
    """The far rows cost nothing, so w is that of the near ones: 1e-5 w = log(2e-5 / l1 − 1)."""
    model = LogisticRegression(l1=1e-7).fit([[-2], [-1], [-1e-5], [1e-5], [1], [2]], [0, 0, 0, 1, 1, 1])
    assert model.coef_ == [[approx(1e5 * math.log(199), rel=1e-4)]]


@pytest.mark.parametrize("l1", [1, 1e-4])
@pytest.mark.parametrize(
    "case",
    [
        hard_cases.UNIX_TIME_COLUMN,
        hard_cases.SMALL_UNITS_DEFAULT_PENALTY,
        hard_cases.SEPARATED_BY_A_SUM,
        hard_cases.RARE_FLAG_ALWAYS_POSITIVE,
        hard_cases.FAR_POINTS_FINITE_MLE,
        hard_cases.TOTAL_COLUMN_IN_DECIMALS,
    ],
)
def test_the_hard_cases_are_solved_unscaled(case, l1):
    assert_optimal(LogisticRegression(l1=l1).fit(case.rows, case.labels), case.rows, case.labels)


@pytest.mark.parametrize("max_side", [1000, 0], ids=["by matrix", "by products"])
@pytest.mark.parametrize(("classes", "l1", "l2"), [(2, 0.01, 0), (2, 0.3, 1), (3, 0.05, 0), (4, 0.5, 0.1)])
def test_more_columns_than_rows(monkeypatch, max_side, classes, l1, l2):
    monkeypatch.setattr(lasso_working_set, "MAX_SIDE", max_side)
    rows, labels = noisy(classes, 16, 30)
    rows, weights = [x[:15] + [float(cell > 1) for cell in x[15:]] for x in rows], [1, 2, 0.5, 1] * 4
    model = LogisticRegression(l1=l1, l2=l2).fit(rows, labels, weights)
    assert_optimal(model, rows, labels, weights)
    assert model.std_errors_ is None and 0.0 in model.coef_[0]


def test_the_lasso_keeps_one_of_equal_columns_and_the_elastic_net_shares():
    rows, labels = clouds()
    [[w, _]] = LogisticRegression(l1=1).fit(rows, labels).coef_
    awkward = [[a, 7.0, a, 0.0, b] for a, b in rows]
    assert LogisticRegression(l1=1).fit(awkward, labels).coef_[0][:4] == [approx(w), 0, 0, 0]
    first, constant, second, empty, _ = LogisticRegression(l1=1, l2=1).fit(awkward, labels).coef_[0]
    assert (first, constant, empty) == (approx(second), 0, 0) and first > 0


def test_a_fit_that_is_cut_short_is_an_error(monkeypatch):
    monkeypatch.setattr(lasso_fit, "MAX_STEPS", 1)
    with pytest.raises(ConvergenceError, match=r"KKT violation.*larger l1"):
        LogisticRegression(l1=0.1).fit(*clouds())


@pytest.mark.parametrize("l1", [1, "cv", [0, 1]])
@pytest.mark.parametrize(("name", "value"), [("kernel", "rbf"), ("firth", True), ("solver", "lbfgs")])
def test_what_the_lasso_cannot_use_is_refused(l1, name, value):
    with pytest.raises(InputError, match=f"Leave out {name}.* or l1"):
        LogisticRegression(l1=l1, **{name: value}).fit(*clouds())


@pytest.mark.parametrize("multiclass", ["auto", "ovr", "ovo"])
def test_the_grid_starts_where_no_term_is_kept(multiclass):
    rows, labels = noisy(3, 30, 3)
    settings, weights = {"multiclass": multiclass, "class_weight": {2: 5}}, [1, 3] * 15
    tuning = LogisticRegression(l1="cv", folds=2, **settings).fit(rows, labels, weights).fit_.tuning
    top = tuning.values_of("l1")[0]
    below = top * (0.5 if multiclass == "ovo" else 0.9)  # for pairs the start is only a bound
    assert not any(map(any, LogisticRegression(l1=top, **settings).fit(rows, labels, weights).coef_))
    assert any(map(any, LogisticRegression(l1=below, **settings).fit(rows, labels, weights).coef_))


def test_a_candidate_of_zero_is_the_fit_without_the_lasso():
    tuned = LogisticRegression(l1=[0, 1000]).fit(*clouds())
    assert (tuned.l1_, tuned.coef_) == (0, LogisticRegression().fit(*clouds()).coef_)


def table(classes=2):
    """Only x, one level of site and one word say anything about y."""
    rows, y = noisy(classes, 120, 3)
    return {
        "noise": [row[2] for row in rows],
        "x": [row[0] for row in rows],
        "shift": ["day", "day", "night", "night"] * 30,
        "site": ["north" if k == 1 and i % 5 else ["east", "west"][i // 2 % 2] for i, k in enumerate(y)],
        "note": [f"hello {'prize' if k == 1 and i % 7 else 'w' + str(i % 11)}" for i, k in enumerate(y)],
        "y": y,
    }


@pytest.mark.parametrize(
    ("estimator", "classes", "options"),
    [
        (LogisticRegression(l1=6), 2, {"holdout": 0.2}),
        (LogisticRegression(l1=6, l2=1), 2, {"degree": 2}),
        (PositiveUnlabeled(l1=6, folds=2), 2, {}),
        (LogisticRegression(l1=12), 3, {}),
        (OneVsOne(LogisticRegression(l1=10)), 3, {}),
    ],
)
def test_prediction_needs_only_the_columns_that_are_kept(tmp_path, estimator, classes, options):
    data = table(classes)
    fresh = refclf.fit(data, estimator, target="y", text=["note"], **options)
    fresh.save(tmp_path / "model.json")
    loaded, expected = refclf.load(tmp_path / "model.json"), fresh.predict(data).values
    kept = {name: data[name] for name in ["note", "x", "site"]}
    for model in fresh, loaded:
        assert model.predict(kept).values == expected
        assert model.predict(kept | {"noise": [None] * 120, "shift": ["new"] * 120}).values == expected
    estimates = {row.term: row.estimate for row in fresh.coefficients()}
    assert estimates["noise"] == estimates["shift=night"] == estimates["note:hello"] == 0
    assert [row for row in loaded.coefficients() if row.estimate] == [
        row for row in fresh.coefficients() if row.estimate
    ]
    summary = loaded.summary()
    assert f"of {len(estimates) - 1} terms" in summary and "noise" not in summary
    assert ("elastic net" if fresh.to_dict()["l2"] else "lasso") in summary.splitlines()[0]
    assert "note:prize" in figures_of(fresh)["path"].svg


def test_a_pruned_model_scores_as_the_whole_fit_does(tmp_path):
    """A product can be kept when its factors are not, and a LIBSVM file names columns by position."""
    rows, _ = noisy(2, 80, 4)
    labels = [int(x[1] * x[3] > 0) for x in rows]
    lines = [
        " ".join([str(y), *(f"{j}:{cell}" for j, cell in enumerate(x, 1))]) for x, y in zip(rows, labels)
    ]
    (path := tmp_path / "rows.libsvm").write_text("\n".join(lines) + "\n", encoding="utf-8")
    model = refclf.fit(path, LogisticRegression(l1=15), degree=2, scale="none")
    products = [x + [x[j] * x[k] for j in range(4) for k in range(j, 4)] for x in rows]
    whole = LogisticRegression(l1=15).fit(products, labels)
    assert [row.estimate for row in model.coefficients()[1:]] == approx(whole.coef_[0])
    assert [column.name for column in model.encoding.columns] == ["x2", "x4"]
    assert [p for _, p in model.predict_proba(path)] == approx([p for _, p in whole.predict_proba(products)])


@pytest.mark.parametrize("classes", [2, 3])
def test_a_model_that_keeps_no_term_predicts_the_shares_of_the_classes(tmp_path, classes):
    data = table(classes)
    fresh = refclf.fit(data, LogisticRegression(l1=1000), target="y", text=["note"], holdout=0.25)
    fresh.save(tmp_path / "model.json")
    for model in fresh, refclf.load(tmp_path / "model.json"):
        assert model.predict_proba({"other": [1, 2]}) == [approx([1 / classes] * classes)] * 2
        assert model.evaluate({"y": data["y"]}).log_loss == approx(math.log(classes))
        model.report(tmp_path / "report.html")
        assert f"0 of {len(fresh.legend.offered)} terms" in (tmp_path / "report.html").read_text("utf-8")
