"""Chapters 1 and 2: hyperplanes and the perceptron."""

from docs.tools.figures.common import GREEN, line, scatter, standardised_exams
from refclf import Perceptron
from refclf.data.samples.generated import blobs
from refclf.learn.hyperplane import Hyperplane, project, signed_distance, to_signs, with_constant
from refclf.learn.perceptron import update
from refclf.report.figures import (
    Arrow,
    Axis,
    Chart,
    Line,
    Points,
    Region,
    Straight,
    Text,
    draw,
    perceptron_animation,
)


def abc():
    def panel(title, smaller, larger, pivots):
        marks = [
            Straight(1, 0, 0, width=1, opacity=0.35),
            Straight(0, 1, 0, width=1, opacity=0.35),
            Straight(1, 1, -2, "x + y − 2 = 0", width=1.5),
            Straight(*smaller, "halved", 0, dash=1),
            Straight(*larger, "doubled", 1, dash=2, width=3),
            Points(pivots, size=4),
        ]
        return Chart(marks, Axis("x", (-1.5, 5)), Axis("y", (-1.5, 5)), title, equal=True, grid=False)

    return draw(
        panel("Change A", (0.5, 1, -2), (2, 1, -2), [(0, 2)]),
        panel("Change B", (1, 0.5, -2), (1, 2, -2), [(2, 0)]),
        panel("Change C", (1, 1, -1), (1, 1, -4), []),
        panel("Change all three", (0.5, 0.5, -1), (2, 2, -4), []),
        title="What A, B and C do to a line",
    )


def distance():
    plane = Hyperplane([3.0, 4.0], -5.0)
    marks = [
        Region([(-5, 5), (7, -4), (7, 6), (-5, 6)], "score above 0", 1, opacity=0.1),
        line(plane, "score 0"),
        Arrow((3, -1), (6, 3), color=GREEN),
        Text((4.5, 1), "w = (3, 4)", GREEN, "start", (8, -4)),
    ]
    for color, x, shift in [(0, [-3.0, 1.0], -16), (1, [3.0, 4.0], 16)]:
        name = f"({x[0]:g}, {x[1]:g}): r = {signed_distance(plane, x):g}".replace("-", "−")
        marks += [
            Line([x, project(plane, x)], color=color, dash=1),
            Points([x], color=color, size=5),
            Text(x, name, shift=(0, shift)),
        ]
    return draw(scatter(marks, xs=(-5, 7), ys=(-2, 5.5)), title="Signed distance from a line")


def neuron():
    marks = []
    for height, name, weight in [(4, "1", "b"), (2.5, "x₁", "w₁"), (1, "x₂", "w₂")]:
        rise = 2.5 - height
        marks += [
            Points([(0.7, height)], color=0, size=17, opacity=0.25),
            Text((0.7, height), name),
            Arrow((1.15, height + 0.1 * rise), (3.4, height + 0.8 * rise), width=1.3),
            Text((2.1, height + 0.4 * rise), weight, shift=(0, 12)),
        ]
    marks += [
        Points([(4, 2.5), (7, 2.5)], color=1, shape=0, size=24, opacity=0.25),
        Text((4, 2.5), "sum"),
        Arrow((4.6, 2.5), (6.4, 2.5), width=1.3),
        Text((5.45, 2.5), "w·x + b", shift=(0, 12)),
        Line([(6.7, 2.25), (7, 2.25), (7, 2.75), (7.3, 2.75)]),
        Text((7, 2.5), "step", shift=(0, -36)),
        Arrow((7.6, 2.5), (8.7, 2.5), width=1.3),
        Text((8.85, 2.5), "0 or 1", anchor="start"),
    ]
    chart = Chart(marks, Axis(limits=(0, 10)), Axis(limits=(0.4, 4.6)), height=170, bare=True)
    return draw(chart, title="The perceptron as a neuron")


def perceptron():
    rows, labels = blobs(40, gap=0.5)
    thetas = [[1.0, 1.0, -1.5]]
    for x, y in list(zip(with_constant(rows), to_signs(labels))) * 20:
        moved = update(thetas[-1], x, y, 0.1)
        if moved != thetas[-1]:
            thetas.append(moved)
    return perceptron_animation(rows, labels, thetas)


def pocket():
    marks = []
    for k, variant in enumerate(["plain", "pocket", "averaged"]):
        fit = Perceptron(variant=variant, order="given", epochs=30).fit(*standardised_exams())
        accuracies = list(enumerate(step.accuracy for step in fit.history_))
        marks.append(Line(accuracies[1:], variant, k, dash=k))
    chart = Chart(marks, Axis("epoch", whole=True), Axis("training accuracy", (0.7, 0.95)), height=190)
    return draw(chart, title="Three perceptrons on classes that overlap")


FIGURES = [abc, distance, neuron, perceptron, pocket]
