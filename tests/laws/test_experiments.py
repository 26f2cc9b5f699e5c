"""The book's experiments, repeated on generated samples other than the ones that it shows."""

import math
from statistics import mean, pstdev

import pytest

from refclf import SVM, LogisticRegression, Perceptron
from refclf.data.samples.generated import blobs, blobs_with_outliers, exam_scores
from refclf.learn.hyperplane import Hyperplane, margin, to_signs, with_constant
from refclf.learn.perceptron import update

SEEDS = range(1, 11)


def plane_of(model, rows, labels):
    model.fit(rows, labels)
    return Hyperplane(model.coef_[0], model.intercept_[0])


@pytest.mark.parametrize("gap", [1, 2, 4])
def test_as_the_gap_widens_logistic_regression_centres_its_line_and_the_perceptron_does_not(gap):
    """On average the perceptron falls over twice as far short of the best margin as logistic regression."""

    def room(model):
        samples = [blobs(gap=gap, seed=seed) for seed in SEEDS]
        return mean(margin(plane_of(model, X, y), X, to_signs(y)) for X, y in samples)

    widest = room(SVM(C=math.inf))
    first, centred = room(Perceptron(variant="plain", order="given")), room(LogisticRegression(l2=1))
    assert 0 < first < centred < widest
    assert widest - first > 2 * (widest - centred)


def test_on_overlapping_scores_the_perceptron_levels_off_near_logistic_regression():
    """On average, epochs 1 to 5 and 26 to 30 are both within 5 points of logistic regression's accuracy."""
    early, late = [], []
    for seed in SEEDS:
        scores, y = exam_scores(seed=seed)
        columns = [(column, mean(column), pstdev(column)) for column in zip(*scores)]
        X = list(zip(*[[(x - centre) / spread for x in column] for column, centre, spread in columns]))
        perceptron = Perceptron(variant="plain", order="given", epochs=30).fit(X, y)
        assert not perceptron.converged_
        level = LogisticRegression().fit(X, y).score(X, y)
        early += [step.accuracy - level for step in perceptron.history_[1:6]]
        late += [step.accuracy - level for step in perceptron.history_[26:]]
    assert abs(mean(early)) < 0.05 and abs(mean(late)) < 0.05


@pytest.mark.parametrize("model", [SVM(C=1), LogisticRegression(l2=1)])
def test_a_far_row_on_the_wrong_side_turns_both_the_svm_and_logistic_regression(model):
    """Six far rows turn either line by over 15° if their label is wrong, and by under 1° if it is right."""

    def facing(rows, labels):
        w1, w2 = plane_of(model, rows, labels).weights
        return math.degrees(math.atan2(w2, w1))

    for seed in SEEDS:
        rows, labels = blobs_with_outliers(100, 6, seed)
        clean = facing(rows[:100], labels[:100])
        assert abs(facing(rows, labels) - clean) > 15
        assert abs(facing(rows, labels[:100] + [0] * 6) - clean) < 1


@pytest.mark.parametrize("seed", SEEDS)
def test_the_averaged_perceptron_is_the_mean_of_theta_over_every_visit(seed):
    """The averaged perceptron reports the mean of θ, taken after each row that it visits."""
    X, y = blobs(30, gap=-3, seed=seed)
    thetas = [[0.0, 0.0, 0.0]]
    for x, sign in list(zip(with_constant(X), to_signs(y))) * 3:
        thetas.append(update(thetas[-1], x, sign, 1.0))
    fit = Perceptron(variant="averaged", order="given", epochs=3).fit(X, y)
    assert fit.intercept_ + fit.coef_[0] == pytest.approx([mean(entries) for entries in zip(*thetas[1:])])
