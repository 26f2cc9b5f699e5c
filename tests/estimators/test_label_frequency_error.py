"""The standard error of the label frequency, against the spread of the estimate over repeated samples."""

from statistics import median, stdev

import pytest
from pytest import approx

from refclf import ConvergenceError, PositiveUnlabeled, fit
from refclf.data.samples.generated import positive_only


@pytest.mark.parametrize(
    ("count", "alpha", "is_validated", "settings"),
    [
        (200, 0.3, False, {}),
        (100, 0.8, False, {"l2": 1}),
        (600, 0.1, True, {}),
        (100, 0.6, True, {"firth": True}),
        (100, 0.9, True, {"kernel": "poly", "kernel_degree": 2}),
    ],
)
def test_it_is_near_the_spread_of_the_estimate(count, alpha, is_validated, settings):
    fits = []
    for seed in range(0, 160, 4):
        X, y, _ = positive_only(count, alpha, seed)
        validation = positive_only(count, alpha, seed + 2)[:2] if is_validated else None
        fits.append(PositiveUnlabeled(**settings).fit(X, y, validation=validation))
    spread = stdev(model.label_frequency_ for model in fits)
    assert 1 / 1.5 < median(model.label_frequency_std_error_ for model in fits) / spread < 1.5


def test_a_weight_counts_as_so_many_rows():
    (X, y, _), validation = positive_only(60, 0.5), positive_only(60, 0.5, seed=2)[:2]
    weighted = PositiveUnlabeled().fit(X, y, [3] * 20 + [1] * 40, validation)
    repeated = PositiveUnlabeled().fit(X + X[:20] * 2, y + y[:20] * 2, validation=validation)
    assert weighted.label_frequency_std_error_ == approx(repeated.label_frequency_std_error_)


@pytest.mark.parametrize(
    ("weight", "labels", "need"), [(0.5, [1, 1], "whole counts"), (1, [0, 1], "two labelled")]
)
def test_the_summary_says_why_there_is_none(weight, labels, need):
    table = {"x": [0, 0, 0, 1, 1, 1], "y": [0, 0, 1, 0, 1, 1], "n": [weight] + [1] * 5}
    model = fit(table, PositiveUnlabeled(), target="y", weights="n", validation={"x": [0, 1], "y": labels})
    assert model.to_dict()["label_frequency_std_error"] is None
    assert need in " ".join(model.summary().split())


def test_a_score_that_overflows_is_an_error_and_not_a_nan():
    X, y, _ = positive_only(60, 0.5)
    with pytest.raises(ConvergenceError, match="floating point"):
        PositiveUnlabeled().fit(X, y, validation=([*X, [1.7e308, 1.7e308]], [*y, 1]))
