"""Split rows into folds that each have the classes in the same proportions."""

from ..numerics.generator import Generator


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


def shuffled_classes(labels: list[int], generator: Generator) -> list[list[int]]:
    """The rows of each class. The shuffle orders the classes too, not their names."""
    members: dict[int, list[int]] = {}
    for i in generator.shuffled(len(labels)):
        members.setdefault(labels[i], []).append(i)
    return list(members.values())  # in the order in which they were first met
