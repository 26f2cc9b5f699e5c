"""Marching squares: the borders between the nodes of a grid that carry different labels.

A border crosses each edge whose ends differ. It joins the two crossings of a cell. Where there are more,
as where three classes meet, it joins each to their mean. A contour has two labels, above and below.
"""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from .geometry import between
from .svg import Point

Node = tuple[int, int]  # the node (i, j) lies at (xs[i], ys[j]), and its label is labels[j][i]
Edge = tuple[Node, Node]
Link = tuple[Edge, Edge]  # a piece of border, from one crossing to the next

_OUTSIDE = -1
_BISECTIONS = 6


class Borders(NamedTuple):
    loops: dict[int, list[list[Point]]]  # round each label's regions and their holes
    lines: list[list[Point]]  # every border once, without the grid's own rim


def spaced(low: float, high: float, cells: int) -> list[float]:
    """The nodes that cut a range into equal cells."""
    return [low + (high - low) * (i / cells) for i in range(cells + 1)]


def level_set(
    xs: Sequence[float], ys: Sequence[float], values: Sequence[Sequence[float]], level: float
) -> Borders:
    """Where the values pass a level, by linear interpolation. The label 1 is above it and 0 is not.

    >>> level_set([0, 1], [0, 1], [[0, 4], [0, 4]], 1).lines
    [[(0.25, 1.0), (0.25, 0.0)]]
    """

    def shares(edges: list[Edge]) -> list[float]:
        ends = [(values[j][i], values[n][m]) for (i, j), (m, n) in edges]
        return [(level - a) / (b - a) if math.isfinite(b - a) else 0.5 for a, b in ends]

    return _trace(xs, ys, [[int(value > level) for value in row] for row in values], shares)


def partition(
    xs: Sequence[float], ys: Sequence[float], classify: Callable[[list[Point]], Sequence[int]]
) -> Borders:
    """The regions of a function that gives each point a label. Bisection finds where the label changes."""
    labels = [classify([(x, y) for x in xs]) for y in ys]

    def shares(edges: list[Edge]) -> list[float]:
        found = [0.5] * len(edges)
        for halving in range(_BISECTIONS if edges else 0):
            trials = [between((xs[i], ys[j]), (xs[m], ys[n]), t) for ((i, j), (m, n)), t in zip(edges, found)]
            for e, (label, ((i, j), _)) in enumerate(zip(classify(trials), edges)):
                found[e] += (0.25 if label == labels[j][i] else -0.25) / 2**halving
        return found

    return _trace(xs, ys, labels, shares)


def _trace(
    xs: Sequence[float],
    ys: Sequence[float],
    labels: Sequence[Sequence[int]],
    shares: Callable[[list[Edge]], list[float]],
) -> Borders:
    """`shares` says how far along each edge the border crosses it."""
    sides, junctions = _links(labels)
    edges = sorted({end for links in sides.values() for link in links for end in link} - set(junctions))
    inner = [edge for edge in edges if all(0 <= i < len(xs) and 0 <= j < len(ys) for i, j in edge)]
    share_of = dict(zip(inner, shares(inner)))

    def place(node: Node) -> Point:
        return xs[min(max(node[0], 0), len(xs) - 1)], ys[min(max(node[1], 0), len(ys) - 1)]

    at = {edge: between(place(edge[0]), place(edge[1]), share_of.get(edge, 0.0)) for edge in edges}
    for junction, crossings in junctions.items():
        # On the rim, a border between two regions ends at its own crossing.
        points = [at[edge] for edge in crossings if edge in share_of]
        x, y = (math.fsum(point[k] / len(points) for point in points) for k in (0, 1))
        at[junction] = x, y

    around: dict[int, list[Link]] = {}
    lines = []
    for (own, other), links in sorted(sides.items()):
        if own != _OUTSIDE:
            around.setdefault(own, []).extend(links)
        if own > other != _OUTSIDE:
            lines += _joined(links, at)
    return Borders({label: _joined(links, at) for label, links in around.items()}, lines)


def _links(
    labels: Sequence[Sequence[int]],
) -> tuple[dict[tuple[int, int], list[Link]], dict[Edge, list[Edge]]]:
    """The links by the labels on their two sides, and the crossings round each junction.

    A ring of outside nodes closes every region. A junction is named as the edge from a corner to itself.
    """
    ring = [_OUTSIDE] * (len(labels[0]) + 2)
    padded = [ring, *([_OUTSIDE, *row, _OUTSIDE] for row in labels), ring]
    sides: dict[tuple[int, int], list[Link]] = {}
    junctions = {}
    for j, (row, above) in enumerate(zip(padded, padded[1:]), -1):
        for i, cell in enumerate(zip(row, row[1:], above[1:], above), -1):
            if cell[0] == cell[1] == cell[2] == cell[3]:
                continue
            corners = (i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)
            crossings = [
                ((min(corners[k - 1], corners[k]), max(corners[k - 1], corners[k])), cell[k - 1], cell[k])
                for k in range(4)
                if cell[k - 1] != cell[k]
            ]
            junction = corners[0], corners[0]
            if len(crossings) > 2:
                junctions[junction] = [edge for edge, _, _ in crossings]
            for k, (edge, before, after) in enumerate(crossings):
                onward = junction if len(crossings) > 2 else crossings[1 - k][0]
                sides.setdefault((before, after), []).append((edge, onward))
                if len(crossings) > 2:
                    sides.setdefault((after, before), []).append((junction, edge))
    return sides, junctions


def _joined(links: list[Link], at: dict[Edge, Point]) -> list[list[Point]]:
    """Links put end to end: first the chains that have a beginning, then the loops."""
    onward: dict[Edge, list[Edge]] = {}
    for start, end in links:
        onward.setdefault(start, []).append(end)
    ends = {end for _, end in links}
    chains = []
    for start in sorted(onward, key=lambda edge: (edge in ends, edge)):
        while onward[start]:
            chain = [start]
            while onward.get(chain[-1]):
                chain.append(onward[chain[-1]].pop())
            chains.append([point for point, _ in groupby(at[edge] for edge in chain)])
    return chains


def refined(values: Sequence[Sequence[float]]) -> list[list[float]]:
    """A smooth field on a grid twice as fine, by cubic interpolation, which is cheap beside a kernel."""
    columns = [_doubled(column) for column in zip(*values)]
    return [_doubled(row) for row in zip(*columns)]


def _doubled(values: Sequence[float]) -> list[float]:
    first, last = (3 * (v[0] - v[1]) + v[2] for v in (values, values[::-1]))  # a parabola carried on
    v = [first, *values, last]
    doubled = [values[0]]
    for a, b, c, d in zip(v, v[1:], v[2:], v[3:]):
        doubled += [(9 * (b + c) - (a + d)) / 16, c]
    return doubled
