"""Rows given as dicts mean what the same rows mean when they are written out in full."""

import math

import pytest
from pytest import approx

from refclf import LogisticRegression, PositiveUnlabeled, limits
from refclf.errors import InputError, LimitError
from refclf.estimators.inputs import clone
from tests.estimators.every import EVERY, clouds, each_of

estimator = each_of(EVERY)
POINTS, LABELS = clouds()
ROWS = [[a, 0.0, b, 3.0 * (i % 7 == 0)] for i, (a, b) in enumerate(POINTS)]
ROWS[0][1] = ROWS[1][1] = 1.0


def dicts(keys):
    return [{key: x for key, x in reversed(list(zip(keys, row))) if x} for row in ROWS]


@pytest.mark.filterwarnings("ignore::refclf.errors.SeparationWarning")
@pytest.mark.parametrize("keys", [range(4), "abcd"])
def test_dicts_give_the_fit_of_the_full_rows(estimator, keys):
    if "l2" in estimator.get_params() and not estimator.get_params().get("firth"):
        estimator.l2 = 1  # the penalty for separated data is meant to differ
    expected = clone(estimator).fit(ROWS, LABELS).decision_function(ROWS)
    estimator.fit(dicts(keys), LABELS)
    assert estimator.decision_function(dicts(keys)) == estimator.decision_function(ROWS) == approx(expected)


def test_validation_rows_may_be_dicts():
    full = PositiveUnlabeled().fit(POINTS, LABELS, validation=(POINTS[:9], LABELS[:9]))
    X = [{"a": a, "b": b} for a, b in POINTS]
    given = PositiveUnlabeled().fit(X, LABELS, validation=([{**row, "new": 1} for row in X[:9]], LABELS[:9]))
    assert given.predict_proba(X) == full.predict_proba(POINTS)


@pytest.mark.parametrize(("keys", "new"), [(range(4), 10**9), ("abcd", "e")])
def test_a_new_key_is_ignored_after_a_fit_to_dicts(keys, new):
    model = LogisticRegression(l2=1).fit(iter(dicts(keys)), LABELS)
    assert model.decision_function([{new: 5}, {}]) == model.intercept_ * 2


@pytest.mark.parametrize(
    ("fitted", "row", "message"),
    [
        (ROWS, {4: 1}, "keys '4', but the fit had the columns 0 to 3"),
        (ROWS, {"a": 1}, "keys of X are text"),
        (dicts(range(4)), {"a": 1}, "keys of X are text"),
        (dicts("abcd"), {0: 1}, "keys of X are numbers"),
    ],
)
def test_keys_that_cannot_be_the_fits_are_refused(fitted, row, message):
    with pytest.raises(InputError, match=message):
        LogisticRegression(l2=1).fit(fitted, LABELS).predict([row])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({0: 1}, "key '0'. Make all its keys"),
        ([1], "Some rows of X are dicts"),
        ({"a": "red"}, "Row 1 of X has 'red' under 'a'.*refclf.fit"),
        ({"b": 1, "a": math.nan}, "Row 1 of X has 'nan' under 'a'"),
    ],
)
def test_faults_are_named(row, message):
    with pytest.raises(InputError, match=message):
        LogisticRegression().fit([{"a": 1}, row], [0, 1])


@pytest.mark.parametrize("key", [-1, 0.5, ("a", "b")])
def test_a_position_is_a_whole_number_from_0(key):
    with pytest.raises(InputError, match="whole numbers from 0"):
        LogisticRegression().fit([{0: 1}, {key: 1}], [0, 1])


def test_only_the_given_cells_count_against_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 2)
    assert LogisticRegression(l2=1).fit([{0: 1}, {9: 1}], [0, 1]).n_features_in_ == 10
    with pytest.raises(LimitError, match="3 non-zero cells"):
        LogisticRegression().fit([{0: 1}, {1: 1, 2: 1}], [0, 1])
    with pytest.raises(LimitError, match="1,000,000,001 columns"):
        LogisticRegression().fit([{0: 1}, {10**9: 1}], [0, 1])
