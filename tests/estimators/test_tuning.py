"""Tuning, through the estimators and through tables."""

import json
import math
import pickle
import re
import statistics

import pytest
from pytest import approx

import refclf
from refclf import (
    SVM,
    InputError,
    LimitError,
    LogisticRegression,
    NoOptimumError,
    OneVsOne,
    OneVsRest,
    PositiveUnlabeled,
)
from refclf.cli.main import main
from refclf.data.dataset import prepare
from refclf.evaluation.splits import holdout_split
from refclf.learn.coupling import couple
from refclf.learn.cross_validation import make_splits
from refclf.learn.folds import stratified_folds
from refclf.numerics.generator import Generator
from refclf.numerics.vectors import dot
from refclf.report.figures import figures_of


def generated(count=60, width=2, classes=2, signal=1.5, seed=0):
    draw, labels = Generator(seed), [i % classes for i in range(count)]
    return [[draw.normal() + signal * y * (j == 0) for j in range(width)] for y in labels], labels


def table(classes=2):
    """A gap, an outlier and words, so that an encoding from the wrong rows would show."""
    rows, labels = generated(36, classes=classes)
    return {
        "a": [None, 300.0] + [a for a, _ in rows[2:]],
        "b": [b for _, b in rows],
        "note": [f"w{i // 2} {'red' if (y + (i % 5 == 0)) % 2 else 'blue'}" for i, y in enumerate(labels)],
        "n": [1 + i % 3 for i in range(36)],
        "y": labels,
    }


def rows_of(data, chosen):
    return {name: [values[i] for i in chosen] for name, values in data.items()}


@pytest.mark.parametrize(
    "make, grid, classes, metric",
    [
        (LogisticRegression, {"l2": [0.1, 5.0]}, 2, "log_loss"),
        (LogisticRegression, {"l1": [0.3, 2.0], "l2": [0.0, 1.0]}, 3, "log_loss"),
        (lambda **x: LogisticRegression(multiclass="ovo", **x), {"l2": [0.1, 50.0]}, 3, "accuracy"),
        (lambda **x: LogisticRegression(kernel="rbf", **x), {"l2": [0.1, 5.0]}, 2, "log_loss"),
        (
            lambda **x: OneVsRest(SVM(kernel="rbf", **x)),
            {"C": [0.3, 30.0], "gamma": [0.1, 1.0]},
            3,
            "accuracy",
        ),
    ],
)
def test_a_score_is_that_of_separate_fits_that_never_saw_the_fold(make, grid, classes, metric):
    data, options = table(classes), {"target": "y", "missing": "fill", "text": ["note"], "weights": "n"}
    model = refclf.fit(data, make(folds=3, seed=4, **grid), **options)
    tuning, fold_of = model.to_dict()["tuning"], stratified_folds(data["y"], 3, Generator(4))
    assert (tuning["folds"], tuning["metric"]) == (3, metric)
    assert len(tuning["candidates"]) == 2 ** len(grid)
    for candidate in tuning["candidates"]:
        scores = []
        for fold in range(3):
            seen, unseen = (
                [i for i, f in enumerate(fold_of) if (f == fold) == side] for side in (False, True)
            )
            fitted = refclf.fit(rows_of(data, seen), make(**candidate["settings"]), **options)
            scores.append(getattr(fitted.evaluate(rows_of(data, unseen), weights="n"), metric))
        assert candidate["score"] == approx(statistics.fmean(scores), abs=1e-6)
        assert candidate["std_error"] == approx(statistics.stdev(scores) / math.sqrt(3), abs=1e-6)
    settled = refclf.fit(data, make(**tuning["chosen"]), **options)
    assert model.predict(data) == settled.predict(data)


def test_held_out_rows_change_nothing_in_a_tuning():
    data, options = table(), {"target": "y", "missing": "fill", "text": ["note"]}
    used, _ = holdout_split(prepare(refclf.read_table(data), **options), 0.25, 0)
    with_them = refclf.fit(data, LogisticRegression(l2="cv"), holdout=0.25, **options)
    without = refclf.fit(rows_of(data, used), LogisticRegression(l2="cv"), **options)
    assert with_them.fit_.tuning == without.fit_.tuning


@pytest.mark.parametrize(
    "estimator, chosen",
    [
        (LogisticRegression(l2=[1.0, 1e4, 1e6]), {"l2": 1e6}),
        (SVM(C=[1e-3, 1e-5, 1e-4], kernel="rbf", gamma=(2e-3, 1e-3)), {"C": 1e-5, "gamma": 1e-3}),
    ],
)
def test_where_nothing_is_clearly_better_the_most_regularised_is_chosen(estimator, chosen):
    rows, labels = generated(40, signal=0.0)
    assert estimator.fit(rows + [[0.0, 0.0]] * 10, labels + [0] * 10).tuning_.chosen == chosen


def test_on_pure_noise_the_lasso_keeps_next_to_nothing():
    """Chance can mimic a signal: glmnet's rule keeps a term in about one such table in eight."""
    fits = [LogisticRegression(l1="cv").fit(*generated(60, 15, signal=0.0, seed=seed)) for seed in range(7)]
    assert statistics.median(sum(map(bool, fit.coef_[0])) for fit in fits) == 0


@pytest.mark.parametrize("name, power", [("l1", 1), ("l2", 2), ("C", -2)])
def test_the_grid_follows_the_units_of_the_data(name, power):
    (rows, labels), make = generated(30), SVM if name == "C" else LogisticRegression
    first, second = (
        make(folds=2, **{name: "cv"}).fit([[unit * x for x in row] for row in rows], labels).tuning_
        for unit in (1.0, 1000.0)
    )
    assert second.values_of(name) == approx([value * 1000.0**power for value in first.values_of(name)])


def test_class_weights_count_in_the_score_as_row_weights_do():
    rows, labels = generated()
    by_class = LogisticRegression(l2=[1, 10], class_weight={1: 4}).fit(rows, labels)
    by_row = LogisticRegression(l2=[1, 10]).fit(rows, labels, [1 + 3 * y for y in labels])
    assert by_class.tuning_ == by_row.tuning_


def test_positive_only_learning_tunes_the_model_of_the_observed_labels():
    data = generated()
    assert (
        PositiveUnlabeled(l2=[1, 99]).fit(*data).tuning_ == LogisticRegression(l2=[1, 99]).fit(*data).tuning_
    )


def test_a_wrapper_does_not_change_how_positive_only_learning_is_tuned():
    tunings = [
        make(PositiveUnlabeled(l2=[1, 99])).fit(*generated()).tuning_ for make in (OneVsOne, lambda x: x)
    ]
    assert tunings[0] == tunings[1]


def test_a_start_from_a_tiny_cost_changes_no_score():
    data = generated(100, signal=1.0)
    warm, cold = (SVM(kernel="rbf", C=costs).fit(*data).tuning_ for costs in ([1e-17, 1], [1]))
    assert warm.candidates[1] == cold.candidates[0]


def test_huge_values_do_not_mislead_a_warm_start_or_a_wide_fit():
    """The far rows cost nothing, so only the near ones set the coefficient: 20 sigmoid(−w) = l2 w."""
    rows, labels, l2 = [[-1.0], [1.0]] * 10 + [[-1e10], [1e10]] * 15, [0, 1] * 25, 5 / math.log(3)
    warm, cold = (LogisticRegression(l2=l2s).fit(rows, labels).tuning_ for l2s in ([1e22, l2], [l2]))
    assert warm.candidates[1].score == approx(cold.candidates[0].score)
    wide = LogisticRegression(l2=l2).fit([x + [0.0] * 250 for x in rows], labels)
    assert wide.coef_[0][0] == approx(math.log(3))
    for solver, zeros in [("auto", 2500), ("lbfgs", 0)]:
        with pytest.raises(refclf.ConvergenceError):
            LogisticRegression(l2=l2, solver=solver).fit([x + [0.0] * zeros for x in rows], labels)


@pytest.mark.parametrize(
    "estimator, message",
    [
        (SVM(gamma="cv"), "does not use gamma"),
        (LogisticRegression(kernel="rbf", l2=[0, 1]), "needs a penalty"),
    ],
)
def test_a_list_cannot_ask_for_what_makes_no_sense_alone(estimator, message):
    with pytest.raises(InputError, match=message):
        estimator.fit(*generated())


@pytest.mark.parametrize(
    "estimator, found",
    [
        (LogisticRegression(l1=[0.5, 5, 50]), lambda fit: [c.score for c in fit.tuning.candidates]),
        (SVM(calibrate=True, C=0.01), lambda fit: fit.calibration.slopes),
        (PositiveUnlabeled(l2=1), lambda fit: list(fit.details.frequency)),
    ],
)
def test_a_table_of_counts_has_the_folds_of_its_cases_written_out(estimator, found):
    cells = {"dose": [0, 0, 1, 1, 4, 4], "y": [0, 1] * 3, "n": [30, 6, 14, 17, 5, 28]}
    cases = rows_of(cells, [i for i, count in enumerate(cells["n"]) for _ in range(count)])
    counted, written = (
        refclf.fit(cells, estimator, target="y", weights="n"),
        refclf.fit(cases, estimator, target="y", ignore="n"),
    )
    assert found(counted.fit_) == approx(found(written.fit_), rel=1e-5)


def test_huge_counts_are_dealt_in_bundles(monkeypatch):
    monkeypatch.setattr("refclf.estimators.folds.MAX_CASES", 500)
    model = LogisticRegression(l2=[1, 1e15]).fit([[0], [0], [1], [1]], [0, 1, 0, 1], [3e12, 1e12, 1e12, 3e12])
    entropy = -(0.25 * math.log(0.25) + 0.75 * math.log(0.75))
    assert model.tuning_.chosen == {"l2": 1} and model.tuning_.best.score == approx(entropy, abs=0.01)


def test_weighted_rows_that_all_differ_stay_whole_so_that_noise_is_not_learned():
    rows, labels = generated(40, 30, signal=0.0)
    assert LogisticRegression(l2=[1, 1e6]).fit(rows, labels, [20] * 40).tuning_.chosen == {"l2": 1e6}


def test_a_surveys_whole_weights_are_not_dealt_as_counts():
    """A narrow kernel learns these random labels by heart. Only a leak could score far above a half."""
    draw = Generator(1)
    data = {name: [str(draw.normal() > 0) for _ in range(120)] for name in "abcdefy"}
    data["w"] = [50 + i for i in range(120)]
    _, entry = refclf.compare(data, {"": SVM(kernel="rbf", gamma=5)}, target="y", weights="w").models
    assert entry.accuracy < 0.62


def test_a_tiny_column_of_signal_is_within_the_grid():
    rows, labels = generated(80, 3, signal=6.0)
    rows = [[a / 1000, 1000 * b, 10 * c] for a, b, c in rows]
    assert LogisticRegression(l2="cv", folds=3).fit(rows, labels).score(rows, labels) > 0.95


def test_a_hard_margin_under_a_kernel_has_a_report():
    model = refclf.fit("sample:rings", SVM(kernel="rbf", C=[math.inf], folds=2), target="label")
    assert "regions" in figures_of(model)


def test_a_grid_grows_while_it_gains_and_ends_once_it_overfits():
    """A narrow gap between the classes needs a large coefficient, and wide noise needs none."""
    steps = [[x / 40] for x in range(-40, 41) if x]
    parted = LogisticRegression(l2="cv").fit(steps, [int(x > 0) for (x,) in steps]).tuning_
    assert len(parted.candidates) > 7 and parted.chosen["l2"] < 1e-3
    assert (
        len(LogisticRegression(l1="cv", folds=2).fit(*generated(100, 50, signal=0.0)).tuning_.candidates) < 16
    )


@pytest.mark.parametrize("estimator", [SVM(C="cv"), LogisticRegression(l2="cv"), LogisticRegression(l1="cv")])
def test_one_huge_column_of_noise_does_not_hide_the_others_from_the_grid(estimator):
    rows, labels = generated(60, 3, signal=6.0)
    rows = [[a, 1e4 * b, c] for a, b, c in rows]
    assert estimator.set_params(folds=3).fit(rows, labels).score(rows, labels) > 0.95


@pytest.mark.parametrize("classes", [2, 3])
def test_a_calibrated_model_is_tuned_by_the_log_loss_of_its_probabilities(classes):
    rows, labels = generated(90, classes=classes)
    model = SVM(C=[0.5], calibrate=True, folds=3).fit(rows, labels)
    sigmoids, losses = model.fit_.calibration, []
    for used, held_out in make_splits(labels, 3, Generator(0)):
        part = SVM(C=0.5).fit([rows[i] for i in used], [labels[i] for i in used])
        for i in held_out:
            scores = [b + dot(w, rows[i]) for b, w in zip(part.intercept_, part.coef_)]
            log_odds = [a + b * z for a, b, z in zip(sigmoids.intercepts, sigmoids.slopes, scores)]
            losses.append(-couple(log_odds, classes)[labels[i]])
    assert model.tuning_.metric == "log_loss" and model.C_ == 0.5
    assert model.tuning_.best.score == approx(statistics.fmean(losses))


def test_a_candidate_that_fails_is_listed_and_the_rest_go_on():
    model = SVM(C=[math.inf, 1.0]).fit(*generated())
    finite, hard = model.tuning_.candidates
    assert model.tuning_.chosen == finite.settings == {"C": 1.0}
    assert hard.score is None and "no hard margin" in hard.error
    assert "No score for C = inf. There is no hard margin" in model.summary()
    with pytest.raises(NoOptimumError, match=r"No candidate could be fitted.*no hard margin"):
        SVM(C=[math.inf]).fit(*generated())


def test_a_choice_of_no_penalty_still_has_no_standard_errors():
    rows, labels = generated(100)
    data = {"a": [100 * a for a, _ in rows], "y": labels}
    model = refclf.fit(data, LogisticRegression(l2=[0, 1e6]), target="y")
    plain = refclf.fit(data, target="y").coefficients()
    assert [row.estimate for row in model.coefficients()] == approx([row.estimate for row in plain])
    assert [row.std_error for row in model.coefficients()] == [None, None]
    assert "edge" not in model.summary()


def test_the_advice_at_the_edge_of_a_grid_leads_off_it(capsys):
    command, penalties = ["fit", "sample:exams", "--target", "admitted", "--l2"], "300,1000"
    for _ in range(3):
        assert main([*command, penalties]) == 0
        summary = " ".join(capsys.readouterr().out.split())
        assert "optimistic" in summary
        if advice := re.search(r"at the edge of the grid, so a smaller .*? Try --l2 (\S+)\.", summary):
            penalties = advice[1]
    assert penalties != "300,1000" and not advice


def test_a_tuned_model_is_the_same_from_two_processes_and_after_saving(tmp_path):
    models = [
        refclf.fit(table(), SVM(C=[1, math.inf, 9], jobs=jobs), target="y", features=["b"]) for jobs in (1, 2)
    ]
    for model, name in zip(models, "ab"):
        model.save(tmp_path / name)
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()
    for copy in refclf.load(tmp_path / "a"), pickle.loads(pickle.dumps(models[0])):
        assert copy.fit_.tuning == models[0].fit_.tuning and copy.summary() == models[0].summary()


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved["tuning"].update(chosen={"C": 5.0}),
        lambda saved: saved["estimator"]["settings"].update(C="cv"),
        lambda saved: saved["encoding"]["terms"][0].update(columns=[1]),
    ],
)
def test_a_damaged_tuned_model_is_refused(damage, tmp_path):
    refclf.fit("sample:exams", SVM(C=[1, 9], folds=2), target="admitted").save(tmp_path / "m")
    damage(saved := json.loads((tmp_path / "m").read_text()))
    (tmp_path / "m").write_text(json.dumps(saved))
    with pytest.raises(InputError, match="damaged"):
        refclf.load(tmp_path / "m")


@pytest.mark.parametrize(
    "bad", [[], [1, -1], [1, math.nan], [1, "auto"], [[1, 2]], "1,2", {1: 2}, iter([1, 2])]
)
def test_a_bad_list_is_refused(bad):
    with pytest.raises(InputError, match=r"l2 must be .* a list of such numbers"):
        LogisticRegression(l2=bad).fit(*generated())


def test_too_many_candidates_and_too_rare_a_class_are_refused():
    rows, labels = generated()
    with pytest.raises(LimitError, match="at most 200 candidates, and here there are 205"):
        SVM(kernel="rbf", C=range(1, 42), gamma="cv").fit(rows, labels)
    with pytest.raises(InputError, match=r"'2' has 3 rows, too few for 5 folds.* Use folds=3"):
        LogisticRegression(l2="cv").fit(rows, labels[3:] + [2] * 3)
    assert LogisticRegression(l2="cv", folds=3).fit(rows, labels[3:] + [2] * 3).converged_


@pytest.mark.parametrize(
    "options", ["--l2 1,", "--l2 1,x", "--l2 1,000", "--l2 1 --folds 3", "--model lp --jobs 2"]
)
def test_the_command_refuses_a_bad_list_and_folds_that_it_would_not_use(options, capsys):
    assert main(["fit", "sample:exams", "--target", "admitted", *options.split()]) == 2
    assert options.split()[-2] in capsys.readouterr().err


def test_the_report_draws_the_candidates():
    model = refclf.fit("sample:exams", LogisticRegression(l2=[0, 1, 100]), target="admitted")
    assert "Leaves out any at 0" in figures_of(model)["tuning"].description
    model = refclf.fit("sample:exams", LogisticRegression(l2=[1, 100]), target="admitted")
    assert "Leaves out" not in figures_of(model)["tuning"].description


def test_a_tuned_summary_ranks_unscaled_terms_free_of_their_units():
    """Only the first column matters, and its large units give it the smallest coefficient."""
    rows, labels = generated(80, 25, signal=3.0)
    model = LogisticRegression(l2=[1, 10], folds=2).fit([[1e4 * x, *rest] for x, *rest in rows], labels)
    assert re.search(r"towards 1 .*\n(\S+)", model.summary())[1] == model.fit_.terms[0]
