"""Split rows into folds that each have the classes in the same proportions."""

from ..numerics.generator import Generator
from ..numerics.vectors import Vector, add, dot
from .inference import class_totals


def stratified_folds(labels: list[int], folds: int, generator: Generator) -> list[int]:
    """Each row's fold. Shuffle the rows, gather them by class, and deal them in turn.

    >>> sorted(stratified_folds([0, 0, 0, 1, 1, 1], 3, Generator(0))[:3])
    [0, 1, 2]
    """
    fold_of = [0] * len(labels)
    dealt = 0
    for members in shuffled_classes(labels, generator):
        for i in members:
            fold_of[i] = dealt % folds
            dealt += 1
    return fold_of


def clustered_folds(
    labels: list[int],
    weights: Vector,
    clusters: list[int],
    folds: int,
    generator: Generator,
) -> list[int]:
    """Each row's fold, when the rows of a cluster must stay together.

    Otherwise a fit would be judged on people whom it has already seen. Each cluster in
    turn joins the fold that so far has the smallest share of that cluster's classes.

    >>> clusters = [7, 7, 8, 8]
    >>> sorted(clustered_folds([0, 1, 0, 1], [1.0] * 4, clusters, 2, Generator(0)))
    [0, 0, 1, 1]
    """
    totals = class_totals(labels, weights)
    shares: dict[int, Vector] = {}  # of each class, that a cluster holds
    for label, weight, cluster in zip(labels, weights, clusters):
        shares.setdefault(cluster, [0.0] * len(totals))[label] += weight / totals[label]
    names, fold_of = list(shares), {}
    held = [[0.0] * len(totals) for _ in range(folds)]  # the same for each fold
    for place in generator.shuffled(len(names)):
        own = shares[names[place]]
        crowding = [(dot(own, others), sum(others)) for others in held]
        fold = fold_of[names[place]] = crowding.index(min(crowding))
        held[fold] = add(held[fold], own)
    return [fold_of[cluster] for cluster in clusters]


def shuffled_classes(labels: list[int], generator: Generator) -> list[list[int]]:
    """The rows of each class. The shuffle orders the classes too, not their names."""
    members: dict[int, list[int]] = {}
    for i in generator.shuffled(len(labels)):
        members.setdefault(labels[i], []).append(i)
    return list(members.values())  # in the order in which they were first met
