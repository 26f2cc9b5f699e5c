"""Cutting lines and polygons to a rectangle, and dropping the vertices that no one would see."""

from collections.abc import Sequence

from ...numerics.vectors import all_finite
from .svg import Point, rounded

Box = tuple[Point, Point]  # the corners with the least and the greatest coordinates

_TOLERANCE = 0.15  # pixels


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def inside(point: Point, box: Box) -> bool:
    return all(box[0][k] - 0.01 <= point[k] <= box[1][k] + 0.01 for k in (0, 1))


def clipped_line(points: Sequence[Point], box: Box) -> list[list[Point]]:
    """The stretches of a line that lie in the box. A point that is not finite breaks the line.

    >>> clipped_line([(-1, 1), (1, 1), (1, 5)], ((0, 0), (2, 2)))
    [[(0, 1.0), (1, 1), (1.0, 2)]]
    """
    pieces: list[list[Point]] = []
    for a, b in zip(points, points[1:]):
        ends = _cut([a, b], box, closed=False) if all_finite(a) and all_finite(b) else []
        if ends and pieces and pieces[-1][-1] == ends[0]:
            pieces[-1] += ends[1:]
        elif ends:
            pieces.append(ends)
    return pieces


def clipped_polygon(points: Sequence[Point], box: Box) -> list[Point]:
    return _cut(list(filter(all_finite, points)), box, closed=True)


def _cut(points: list[Point], box: Box, closed: bool) -> list[Point]:
    """Cut off what lies beyond each of the four sides in turn (Sutherland and Hodgman, 1974)."""
    for k, sign, side in ((0, 1, box[0][0]), (0, -1, box[1][0]), (1, 1, box[0][1]), (1, -1, box[1][1])):
        kept = []
        for i, point in enumerate(points):
            is_in = sign * (point[k] - side) >= 0
            if (i or closed) and is_in != (sign * (points[i - 1][k] - side) >= 0):
                near, far = (point, points[i - 1]) if is_in else (points[i - 1], point)
                x, y = between(near, far, (side - near[k]) / (far[k] - near[k]))
                kept.append((x, side) if k else (side, y))
            if is_in:
                kept.append(point)
        points = kept
    return points


def simplified(points: Sequence[Point]) -> list[Point]:
    """Keep the ends and the vertex farthest from the chord, then each half likewise (Douglas and Peucker).

    >>> simplified([(0, 0), (1, 0), (2, 0), (2, 2)])
    [(0.0, 0.0), (2.0, 0.0), (2.0, 2.0)]
    """
    # Rounding first makes the choice between equally distant vertices the same on every platform.
    points = [(rounded(x, 2), rounded(y, 2)) for x, y in points]
    if len(points) < 3:
        return points
    kept = {*range(0, len(points), 256), len(points) - 1}  # short spans bound the quadratic worst case
    spans = list(zip(sorted(kept), sorted(kept)[1:]))
    while spans:
        first, last = spans.pop()
        gaps = [(_squared_gap(points[i], points[first], points[last]), i) for i in range(first + 1, last)]
        gap, farthest = max(gaps, default=(0.0, first))
        if gap > _TOLERANCE**2:
            kept.add(farthest)
            spans += [(first, farthest), (farthest, last)]
    return [points[i] for i in sorted(kept)]


def _squared_gap(point: Point, a: Point, b: Point) -> float:
    """The squared distance from a point to the segment ab."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1.0)
    x, y = between(a, b, min(max(share, 0.0), 1.0))
    return (point[0] - x) * (point[0] - x) + (point[1] - y) * (point[1] - y)
