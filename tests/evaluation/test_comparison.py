import math

import pytest
from pytest import approx

from refclf import SVM, InputError, LogisticRegression, compare, fit, limits, read_table
from refclf.data.dataset import prepare
from refclf.evaluation.splits import holdout_split
from refclf.learn.folds import stratified_folds
from refclf.numerics.generator import Generator
from tests.estimators.every import clouds


def columns(count=30):
    rows, labels = clouds(count=count)
    return {"a": [None, 1000.0] + [a for a, _ in rows[2:]], "b": [b for _, b in rows], "y": labels}


def without_time(comparison):
    return [entry._replace(seconds=None) for entry in comparison.models]


def test_each_fold_is_a_fit_that_never_saw_it():
    data, estimator = columns(), LogisticRegression(l2=1)
    fold_of = stratified_folds(data["y"], 3, Generator(4))
    scores = []
    for fold in range(3):
        seen, unseen = (
            {
                name: [x for x, f in zip(values, fold_of) if (f == fold) == side]
                for name, values in data.items()
            }
            for side in (False, True)
        )
        scores.append(fit(seen, estimator, target="y", missing="fill").evaluate(unseen))
    _, entry = compare(data, {"mine": estimator}, target="y", missing="fill", folds=3, seed=4).models
    accuracies = [score.accuracy for score in scores]
    assert entry.fold_accuracies == approx(accuracies)
    assert entry.log_loss == approx(sum(score.log_loss for score in scores) / 3)
    assert entry.accuracy_std_error == approx(
        math.sqrt(sum((a - entry.accuracy) ** 2 for a in accuracies) / 2 / 3)
    )


def test_the_baseline_is_the_commonest_class():
    (baseline,) = compare({"x": range(20), "y": [0] * 15 + [1] * 5}, {}, target="y").models
    assert (baseline.model, baseline.accuracy, baseline.accuracy_std_error) == ("majority", 0.75, 0)
    assert baseline.log_loss == approx(-(0.75 * math.log(0.75) + 0.25 * math.log(0.25)))


def test_a_level_seen_in_only_one_fold_is_still_scored():
    data = {**columns(), "kind": ["u", "v", "v"] * 9 + ["u", "v", "once"]}
    _, entry = compare(data, {"mine": LogisticRegression()}, target="y", missing="fill").models
    assert [6 * accuracy for accuracy in entry.fold_accuracies] == [
        approx(round(6 * a)) for a in entry.fold_accuracies
    ]


def test_processes_do_not_change_the_results():
    alone, spread = (compare(columns(16), target="y", folds=2, jobs=jobs) for jobs in (1, 2))
    assert [entry.model for entry in alone.models] == [
        "majority",
        "perceptron",
        "lp",
        "svm-linear",
        "svm-rbf",
        "logistic",
    ]
    assert without_time(alone) == without_time(spread)


def test_a_model_that_fails_is_listed_and_the_others_go_on(monkeypatch):
    monkeypatch.setattr(limits, "KERNEL_ROWS", 10)
    estimators = {"large": SVM(kernel="rbf"), "hard": SVM(C=math.inf), "soft": SVM()}
    result = compare("sample:exams", estimators, target="admitted")
    _, large, hard, soft = result.models
    assert ("at most 10 rows" in large.error, "no hard margin" in hard.error, soft.error) == (
        True,
        True,
        None,
    )
    assert (large.accuracy, soft.accuracy > 0.8) == (None, True)
    assert "large has no result" in result.summary()


@pytest.mark.parametrize("share", [0.1, 0.5, 0.99])
@pytest.mark.parametrize("seed", range(3))
def test_a_holdout_leaves_every_class_and_level_a_row_to_learn_from(share, seed):
    labels = [0] * 30 + [1] * 9 + [2]
    table = read_table({"kind": ["a", "b", "b"] + ["c"] * 37, "y": labels})
    used, held_out = holdout_split(prepare(table, target="y", categorical="y"), share, seed)
    assert sorted(used + held_out) == list(range(40))
    assert ({labels[i] for i in used}, 0 in used, 1 in used or 2 in used) == ({0, 1, 2}, True, True)
    assert sum(labels[i] == 0 for i in held_out) == approx(min(30 * share, 28), abs=1)


def test_python_callers_get_refclfs_own_errors():
    with pytest.raises(InputError, match="go to its estimator"):
        compare(columns(), target="y", l2=1)
    with pytest.raises(InputError, match="lambda"):
        compare(columns(), {"mine": SVM(kernel=lambda x, z: 0)}, target="y", jobs=2)
    assert "10" in compare(columns(), {10: SVM(C=10)}, target="y").summary().split()
