"""The column of clusters, on generated tables: what it is kept out of, and what it keeps together."""

import random

import pytest
from pytest import approx

from refclf import SVM, LogisticRegression, PositiveUnlabeled, compare, fit
from tests.data.files import refused


def visits(people=40, each=4):
    """Each person has a fixed outcome and a fingerprint, so only a leak can predict better than chance."""
    generator = random.Random(1)
    rows = [(person, generator.random(), generator.random(), person % 2) for person in range(people)] * each
    return dict(zip(["id", "a", "b", "y"], map(list, zip(*rows))))


BY_PERSON = {"target": "y", "cluster": "id"}
MEMORY = SVM(kernel="rbf", gamma=1000, C=10)


def test_no_fold_and_no_holdout_has_seen_the_people_that_it_scores():
    leaky, sound = (
        compare(visits(), {"svm": MEMORY}, target="y", cluster=by).models[1] for by in (None, "id")
    )
    assert leaky.accuracy > 0.95 and sound.accuracy < 0.7
    model = fit(visits(), MEMORY, **BY_PERSON, holdout=0.25)
    used, held_out = ({tuple(x) for x in rows.rows} for rows in (model.training, model.held_out))
    assert (len(used), len(held_out), len(used & held_out)) == (30, 10, 0)
    assert sum(model.held_out.labels) == 20


def test_tuning_does_not_reward_remembering_people():
    estimator = SVM(kernel="rbf", gamma=[1000], C=10)
    [leaky], [sound] = (
        fit(visits(), estimator, target="y", cluster=by).fit_.tuning.candidates for by in (None, "id")
    )
    assert leaky.score > 0.95 and sound.score < 0.7


def test_a_fold_may_lack_a_class_but_its_training_rows_may_not():
    table = {**visits(), "y": [int(person < 2) for person in visits()["id"]]}
    majority = compare(table, {}, **BY_PERSON).models[0]
    assert sorted(majority.fold_accuracies)[2:] == [1, 1, 1]
    with refused("all fall in one fold"):
        compare({**table, "y": [int(person < 1) for person in table["id"]]}, {}, **BY_PERSON)
    with refused("4 clusters, too few for 5 folds.*folds=4"):
        compare(visits(4), **BY_PERSON)


def test_a_holdout_leaves_each_level_to_the_fit():
    table = {**visits(), "site": [f"s{person // 2}" for person in visits()["id"]]}
    model = fit(table, LogisticRegression(l2=1), **BY_PERSON, holdout=0.9)
    assert model.account.rows_used == 20 * 4 and all(map(any, zip(*model.training.rows)))


def test_the_column_is_no_predictor_and_a_row_without_it_is_dropped():
    table = visits()
    table["ward"] = [None, *table.pop("id")[1:]]
    model = fit(table, target="y", cluster="ward", missing="fill")
    assert (model.encoding.term_names, model.account.dropped_by) == (["a", "b"], {"ward": 1})
    with refused("'ward' is in cluster= and also in features="):
        fit(table, target="y", cluster="ward", features=["a", "ward"])
    with refused("all one cluster"):
        fit({**table, "ward": ["east"] * 160}, target="y", cluster="ward")
    with refused("'ward' of table is empty"):
        fit({**table, "ward": [None] * 160}, target="y", cluster="ward")
    with refused("cluster= takes the name of one column"):
        fit(table, target="y", cluster=["ward", "a"])


@pytest.mark.parametrize(
    ("name", "value_of", "is_suggested"),
    [
        ("subject", lambda person: person, True),
        ("herd", lambda person: f"h{person // 4}", True),
        ("childid", lambda person: person, True),
        ("school", lambda person: min(person, 12), False),  # years of it
        ("mother", lambda person: 60 + person / 4, False),  # her height
        ("index", lambda person: person, False),  # a clinical score
        ("customer", lambda person: person, True),
        ("age", lambda person: person, False),
    ],
)
def test_a_predictor_that_looks_like_a_unit_suggests_it_unless_it_was_named(name, value_of, is_suggested):
    table = visits()
    table[name] = list(map(value_of, table.pop("id")))
    assert (f"cluster={name!r}" in "".join(fit(table, target="y").account.notes)) == is_suggested
    assert not fit(table, target="y", features=["a", name]).account.notes


@pytest.mark.parametrize("options", [{}, {"ignore": "id"}, {"formula": "y ~ a"}, {"features": "a"}])
def test_an_identifier_that_repeats_suggests_it(options):
    def notes(table, **more):
        return " ".join(fit(table, target="y", **options, **more).account.notes)

    assert "40 values in 160 rows" in notes(visits()) and "cluster='id'" in notes(visits())
    assert "cluster" not in notes(visits(each=1)) + notes(visits(), cluster="id")


@pytest.mark.parametrize(
    ("estimator", "options", "message"),
    [
        (LogisticRegression(), {"intervals": "profile"}, "needs independent rows"),
        (LogisticRegression(), {"tests": True}, "needs independent rows"),
        (LogisticRegression(firth=True), {}, "Firth's estimate takes the rows to be independent"),
        (LogisticRegression(l2=1), {}, "biases the estimates.*holdout=0.2"),
        (LogisticRegression(class_weight="balanced"), {}, "not counts of rows"),
        (SVM(), {}, "only logistic regression"),
    ],
)
def test_what_clusters_would_make_wrong_or_leave_unchanged_is_refused(estimator, options, message):
    with refused(message):
        fit(visits(), estimator, **BY_PERSON, **options)


def test_the_label_frequency_has_no_error_that_takes_the_rows_as_independent():
    alone, together = (fit(visits(), PositiveUnlabeled(), target="y", cluster=by) for by in (None, "id"))
    assert alone.estimator.label_frequency_std_error_ > 0
    assert together.estimator.label_frequency_std_error_ is None
    assert together.estimator.coef_[0] == approx(alone.estimator.coef_[0])
