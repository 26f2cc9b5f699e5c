"""Many classes from a classifier for two.

one-vs-rest   K problems, each one class against all the others. The largest score wins.
one-vs-one    K(K − 1)/2 problems, each on the rows of two classes. The most votes win.
"""

from typing import NamedTuple

from ..numerics.vectors import Vector


class Contest(NamedTuple):
    """A problem with two classes, cut from one with many."""

    rows: list[int]
    labels: list[int]  # 0 or 1, for each of those rows


def one_vs_rest(labels: list[int], k: int) -> Contest:
    """Class k is positive, and every other row is negative."""
    return Contest(list(range(len(labels))), [1 if label == k else 0 for label in labels])


def class_pairs(classes: int) -> list[tuple[int, int]]:
    """Every pair (negative, positive), with the later class positive.

    >>> class_pairs(3)
    [(0, 1), (0, 2), (1, 2)]
    """
    return [(k, m) for k in range(classes) for m in range(k + 1, classes)]


def one_vs_one(labels: list[int], negative: int, positive: int) -> Contest:
    """The rows of two classes, in their original order."""
    rows = [i for i, label in enumerate(labels) if label in (negative, positive)]
    return Contest(rows, [1 if labels[i] == positive else 0 for i in rows])


def vote(decisions: Vector, classes: int) -> Vector:
    """Each class's score, from one decision for each of the `class_pairs`. The largest score wins.

    Votes can tie, and giving a tie to the first class would make the winner depend on the classes' names.
    So each class also gets its summed decisions, squashed into (−⅓, ⅓), where they cannot outweigh a vote.
    For the same reason, a decision of exactly 0 is half a vote for each side.

    >>> [round(score, 3) for score in vote([1.0, -1.0, 3.0], 3)]
    [1.0, 0.778, 1.222]
    """
    votes, sums = [0.0] * classes, [0.0] * classes
    for (negative, positive), decision in zip(class_pairs(classes), decisions):
        share = 1.0 if decision > 0.0 else 0.0 if decision < 0.0 else 0.5
        votes[positive] += share
        votes[negative] += 1.0 - share
        sums[positive] += decision
        sums[negative] -= decision
    return [count + total / (abs(total) + 1.0) / 3.0 for count, total in zip(votes, sums)]
