"""Folds, contests between classes, and the frequency of positive labels."""

import math

from pytest import approx

from refclf.learn import one_vs_one, one_vs_rest
from refclf.learn.folds import shuffled_classes, stratified_folds
from refclf.learn.one_vs_one import vote
from refclf.learn.positive_unlabeled import label_frequency
from refclf.numerics.generator import Generator


def test_folds_are_dealt_class_by_class_in_the_order_of_the_shuffle():
    # The seed 42 shuffles eight rows to 2, 4, 7, 5, 3, 0, 6, 1.
    labels = [0, 0, 1, 1, 0, 0, 0, 1]
    assert shuffled_classes(labels, Generator(42)) == [[2, 7, 3], [4, 5, 0, 6, 1]]
    for names in labels, [1 - label for label in labels]:
        assert stratified_folds(names, 3, Generator(42)) == [2, 1, 0, 2, 0, 1, 0, 1]


def test_contests():
    def given(rows, sides):
        return "".join(rows), sides

    rows, labels = ["a", "b", "c", "d"], [2, 0, 1, 2]
    against_the_rest = [("abcd", [0, 1, 0, 0]), ("abcd", [0, 0, 1, 0]), ("abcd", [1, 0, 0, 1])]
    assert one_vs_rest.train(given, rows, labels) == against_the_rest
    assert one_vs_one.train(given, rows, labels) == [("bc", [0, 1]), ("abd", [1, 0, 1]), ("acd", [1, 0, 1])]


def test_a_decision_of_zero_is_half_a_vote_each():
    assert vote([0.0], 2) == [0.5, 0.5]
    assert vote([0.5], 2) == approx([-1 / 9, 1 + 1 / 9])
    assert vote([-0.5], 2) == approx([1 + 1 / 9, -1 / 9])


def test_the_label_frequency_is_a_weighted_mean():
    found = label_frequency([0.9, 0.2, 0.2, 0.5], [0, 1, 1, 1], [7.0, 1.0, 1.0, 4.0])
    assert found == approx((0.4, math.sqrt((0.04 + 0.04 + 0.16) / 36 * 3 / 2), 3))
    assert label_frequency([0.9, 0.25], [0, 1], [1.0, 2.0]) == (0.25, None, 1)
