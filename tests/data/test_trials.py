"""Successes out of trials, on generated tables and on published ones."""

import math

import pytest
from pytest import approx

from refclf import SVM, LogisticRegression, compare, fit, load
from tests.data.files import dataset_of, refused, table_of

DOSES, DEAD, TOTAL = [1, 2, 3, 4, 5, 6], [0, 3, 2, 9, 11, 8], [8, 12, 6, 15, 13, 8]
GROUPED = {"dose": DOSES, "dead": DEAD, "total": TOTAL}
TRIALS = {"target": "dead", "trials": "total"}


def figures(model):
    return [x for row in model.coefficients() for x in (row.estimate, row.std_error)]


def test_two_groups_give_the_log_odds_ratio_with_woolfs_error():
    model = fit({"x": [0, 1], "dead": [3, 8], "total": [10, 12]}, **TRIALS)
    slope, error = math.log((8 / 4) / (3 / 7)), math.sqrt(1 / 3 + 1 / 7 + 1 / 8 + 1 / 4)
    assert figures(model)[2:] == approx([slope, error])
    chance = math.comb(10, 3) * 0.3**3 * 0.7**7 * math.comb(12, 8) * (2 / 3) ** 8 * (1 / 3) ** 4
    goodness = model.to_dict()["goodness"]
    assert (goodness["deviance"], goodness["aic"]) == approx((0, 4 - 2 * math.log(chance)), abs=1e-9)


def test_esoph_is_as_in_r(published):
    model = fit(published / "esoph.csv", target="ncases", trials="ncases+ncontrols")
    rows, goodness = {row.term: row for row in model.coefficients()}, model.to_dict()["goodness"]
    assert rows["intercept"][1:3] == approx((-6.8954152, 1.0859408))
    assert rows["alcgp=120+"].estimate == approx(3.6028688)
    assert (goodness["deviance"], goodness["aic"]) == approx((82.33687, 221.39179))
    assert (model.account.rows_used, model.account.class_totals) == (88, [775, 200])


@pytest.mark.parametrize("estimator", [LogisticRegression(), LogisticRegression(l2=1), SVM(kernel="rbf")])
def test_grouped_and_expanded_rows_give_one_fit_and_one_score(estimator, tmp_path):
    rows = [(x, int(i < k)) for x, k, n in zip(DOSES, DEAD, TOTAL) for i in range(n)]
    expanded = dict(zip(["dose", "dead"], zip(*rows)))
    whole = fit(expanded, estimator, target="dead")
    fit(GROUPED, estimator, **TRIALS).save(tmp_path / "model.json")
    model = load(tmp_path / "model.json")
    assert figures(model) == approx(figures(whole))
    for mine, theirs in zip(*(m.predict({"dose": DOSES}).values for m in (model, whole))):
        assert mine == approx(theirs, abs=1e-6)
    scored, expected = model.evaluate(GROUPED), whole.evaluate(expanded)
    assert (scored.rows, scored.confusion, scored.brier) == (6, expected.confusion, approx(expected.brier))
    assert model.account.train_accuracy == approx(expected.accuracy)


@pytest.mark.parametrize("write", [lambda p: p, lambda p: round(p, 2), lambda p: f"{100 * p:.0f}%"])
def test_shares_of_the_trials_give_the_fit_of_their_counts(write):
    shares = {**GROUPED, "dead": [write(k / n) for k, n in zip(DEAD, TOTAL)]}
    with refused("measurement.*trials="):
        fit({**shares, "dead": [round(k / n, 2) for k, n in zip(DEAD, TOTAL)]}, target="dead")
    model = fit(shares, **TRIALS)
    assert figures(model) == approx(figures(fit(GROUPED, **TRIALS)))
    assert model.evaluate({"dose": [6], "dead": [write(1.0)], "total": [8]}).confusion == [[0, 0], [0, 8]]


def test_a_column_that_repeats_the_outcome_is_no_feature():
    rest = [n - k for k, n in zip(DEAD, TOTAL)]
    echoes = {
        "alive": rest,
        "share": [round(k / n, 2) for k, n in zip(DEAD, TOTAL)],
        "survival": [round(100 * m / n) for m, n in zip(rest, TOTAL)],
    }
    model = fit({**GROUPED, **echoes}, **TRIALS)
    assert model.encoding.term_names == ["dose"] and model.account.left_out.keys() == echoes.keys()
    summed = fit({"dose": DOSES, "dead": DEAD, "alive": rest}, target="dead", trials="dead+alive")
    assert figures(summed) == approx(figures(model))


def test_small_doses_are_not_taken_for_the_shares_of_rare_events():
    table = {"dose": [0.0, 0.001, 0.002, 0.004], "dead": [5, 9, 30, 31], "total": [10_000] * 4}
    assert fit(table, **TRIALS).encoding.term_names == ["dose"]


@pytest.mark.parametrize("options", [{"features": ["dose", "total"]}, {"formula": "dead ~ dose + total"}])
def test_the_trials_are_a_term_only_by_name(options):
    assert fit(GROUPED, **TRIALS, **options).encoding.term_names == ["dose", "total"]
    assert fit(GROUPED, formula="dead ~ .", trials="total").encoding.term_names == ["dose"]


def test_gaps_and_empty_groups_are_dropped_and_counted():
    dataset = dataset_of("x,y,n\n1,1,4\n2,,4\n3,1,\n4,0,0\n5,4,4\n,1,2\n", trials="n")
    assert (dataset.lines, dataset.labels, dataset.weights) == ([2, 2, 6], [0, 1, 1], [3, 1, 4])
    assert (dataset.rows_dropped, dataset.dropped_by) == (4, {"y": 1, "n": 1, "x": 1})
    summed = dataset_of("x,y,rest\n7,1,4\n2,,4\n3,1,\n5,4,4\n", trials="rest+y")
    assert summed.dropped_by == {"y": 1, "rest": 1}


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("5,4", "line 4, column 'y': '5' is more than its 4 trials.*'y\\+n'.*% signs"),
        ("-1,4", "line 4, column 'y': '-1' is not a count"),
        ("1.5,4", "line 4, column 'y': '1.5' is not a count"),
        ("1,4.5", "line 4, column 'n': '4.5' is not a count"),
        ("1,many", "line 4, column 'n': 'many' is not"),
    ],
)
def test_a_bad_count_is_refused_at_its_line(last, message):
    with refused(message):
        dataset_of(f"x,y,n\n1,5,9\n2,2,9\n3,{last}\n", trials="n")


def test_a_share_that_no_count_gives_is_refused():
    with refused("line 3.*'0.5' is not a possible share of 3 trials"):
        dataset_of("x,y,n\n1,0.33,3\n2,0.5,3\n", trials="n")


def test_evaluating_needs_the_trials_and_predicting_does_not():
    model = fit(GROUPED, **TRIALS)
    assert model.predict({"dose": [1, 6]}).labels == ["failure", "success"]
    with refused("'total', which .* lacks"):
        model.evaluate({"dose": DOSES, "dead": DEAD})


def test_a_line_is_never_split_between_training_and_scoring():
    model = fit(GROUPED, **TRIALS, holdout=0.5)
    assert set(model.training.numbers).isdisjoint(model.held_out.numbers)
    assert (model.account.rows_used, model.account.rows_held_out) == (3, 3)
    with refused("6 rows, too few for 7 folds.*folds=6"):
        compare(GROUPED, **TRIALS, folds=7)


def test_a_sparse_file_can_have_trials():
    text = "".join(f"{k} 1:{n}" + f" 2:{x}" * (x > 4) + "\n" for x, k, n in zip(DOSES, DEAD, TOTAL))
    dense = {**GROUPED, "dose": [x * (x > 4) for x in DOSES]}
    assert figures(fit(table_of(text), trials="x1")) == approx(figures(fit(dense, **TRIALS)))


def test_an_estimate_that_is_exactly_zero_is_not_printed_as_rounding_error():
    table = {"group": ["a", "b", "c"], "dead": [73, 34, 61], "total": [146, 68, 119]}
    [line] = [line for line in fit(table, **TRIALS).summary().splitlines() if line.startswith("group=b")]
    assert line.split()[1:6:2] == ["0", "0.00", "1"]


def test_rates_odds_and_a_total_are_no_features_either():
    dead, people = [8, 17, 31, 22, 60, 45, 97, 120, 88, 203, 150], [9_000 + 713 * i for i in range(11)]
    table = {
        "height": [350, 100, 80, 85, 40, 44, 20, 8, 22, 2, 4],
        "dead": dead,
        "alive": [n - k for k, n in zip(dead, people)],
        "people": people,
        "per 10,000": [round(10_000 * k / n) for k, n in zip(dead, people)],
        "odds": [round((n - k) / k, 2) for k, n in zip(dead, people)],
    }
    for trials in "dead+alive", ["dead", "alive"], "people":
        assert fit(table, target="dead", trials=trials).encoding.term_names == ["height"]


def test_a_treatment_that_happens_to_equal_the_counts_stays():
    model = fit({"x": [0, 1], "dead": [0, 1], "total": [50, 50]}, LogisticRegression(firth=True), **TRIALS)
    assert figures(model)[2] == approx(math.log((1.5 / 49.5) / (0.5 / 50.5)))  # Firth adds ½ to each cell


def test_the_names_of_the_groups_are_left_out_and_their_ages_are_not():
    towns = {"town": list("abcdef"), **GROUPED}
    assert figures(fit(towns, **TRIALS)) == approx(figures(fit(GROUPED, **TRIALS)))
    assert len(fit(towns, **TRIALS, ignore="dose").encoding.terms) == 5
    ages = {"k": range(1, 41), "age": range(20, 60), "dead": [i // 3 for i in range(40)], "total": [20] * 40}
    assert fit(ages, **TRIALS).encoding.term_names == ["age"]


def test_counts_that_were_worked_out_from_shares_are_whole():
    assert dataset_of(f"x,y,n\n5,{1 / 49 * 49},49\n7,9,49\n", trials="n").weights == [48, 1, 40, 9]


def test_a_table_of_frequencies_is_pointed_to_the_weights():
    with refused("'no' is not a.*weights='n'"):
        dataset_of("x,y,n\n1,no,4\n1,yes,3\n2,no,2\n2,yes,7\n", trials="n")
    assert "weights='n'" in dataset_of("x,y,n\n1,0,4\n1,1,3\n2,0,2\n2,1,7\n", trials="n").notes[0]


def test_a_skipped_row_is_told_from_one_without_trials():
    rows = {**GROUPED, "w": [0, 1, 1, 1, 1, 1]}
    assert "(no weight)" in fit(GROUPED, **TRIALS).evaluate(rows, weights="w").notes[0]


def test_a_number_is_not_taken_for_a_column_of_trials_where_columns_have_names():
    with refused("could be the number of a column, or the trials of every row"):
        fit(GROUPED, target="dead", trials=3)
    assert dataset_of("1,1,4\n2,3,4\n", target=2, trials=3).weights == [3, 1, 1, 3]
