"""Chapters 9 to 11, and the README: curves, many classes and missing labels."""

import math

from docs.tools.figures.common import GREEN, classes, line, plane_of, scatter
from refclf import SVM, LogisticRegression, OneVsOne, OneVsRest
from refclf.data.samples import generated
from refclf.learn.positive_unlabeled import intercept_shift, label_frequency
from refclf.numerics.generator import Generator
from refclf.report.figures import Axis, Chart, Contours, Points, Straight, draw, regions_chart


def with_small_markers(chart):
    marks = [
        mark._replace(size=0.6 * mark.size) if isinstance(mark, Points) else mark for mark in chart.marks
    ]
    return chart._replace(marks=marks)


def lift():
    rows, labels = generated.rings(120)
    squares = [[a * a, b * b] for a, b in rows]
    names = ("outer ring", "inner ring")
    circle = Contours(lambda a, b: a * a + b * b, [2.25], "x₁² + x₂² = 2.25", width=2)
    lifted = [*classes(squares, labels, names, 2.2), Straight(1, 1, -2.25)]
    return draw(
        scatter([*classes(rows, labels, names, 2.2), circle], "Columns", (-2.6, 2.6), (-2.6, 2.6)),
        Chart(lifted, Axis("x₁²", (-0.3, 6)), Axis("x₂²", (-0.3, 6)), "Features", equal=True, grid=False),
        title="Squaring the columns makes a circle a line",
    )


def rbf():
    rows, labels = generated.rings(120, noise=0.35)

    def panel(gamma):
        fit = SVM(C=10, kernel="rbf", gamma=gamma).fit(rows, labels)
        limits = (-3, 3), (-3, 3)
        # Given as a function, the machine is drawn without its margin and its many support vectors.
        chart = regions_chart(
            lambda *x: fit.decision_function([x])[0], rows, labels, limits=limits, equal=True
        )
        return with_small_markers(chart._replace(title=f"γ = {gamma}"))

    return draw(panel(0.3), panel(15), title="The RBF kernel with wide and narrow bumps")


def multiclass():
    noise = Generator(0)
    labels = [0] * 50 + [1] * 20 + [2] * 50
    rows = [[2 * k + 0.5 * noise.normal(), k + 0.5 * noise.normal()] for k in labels]
    base = LogisticRegression(l2=1)

    def panel(title, model):
        fit = model.fit(rows, labels)
        return with_small_markers(
            regions_chart(lambda *x: fit.decision_function([x])[0], rows, labels, title=title)
        )

    panels = [
        panel("One-vs-rest", OneVsRest(base)),
        panel("One-vs-one", OneVsOne(base)),
        panel("Softmax", base),
    ]
    # Class 1's line is out of sight: its score is below 0 everywhere in the chart.
    cuts = [line(plane_of(base.fit(rows, [y == k for y in labels])), color=k) for k in range(3)]
    markers = [mark for mark in panels[0].marks if isinstance(mark, Points)]
    first = panels[0]._replace(marks=markers + cuts, title="Each against the rest")
    return draw(first, *panels, title="Three ways to classify three classes")


def positive_only():
    rows, labels, _ = generated.positive_only(2000, seed=0)
    fit = LogisticRegression().fit(rows, labels)
    others, their_labels, _ = generated.positive_only(2000, seed=2)
    predictions = [p for _, p in fit.predict_proba(others)]
    alpha = label_frequency(predictions, their_labels, [1.0] * len(others)).alpha
    plane = plane_of(fit)
    marks = [
        *classes(rows[:400], labels[:400], ("unlabelled", "labelled")),
        line(plane, "h = ½", dash=1, width=1.5),
        line(plane._replace(bias=plane.bias + intercept_shift(alpha)), "h = α/2", color=GREEN),
    ]
    chart = scatter(marks, xs=(-5, 5), ys=(-4, 4), height=290)
    return draw(chart, title="The correction for positive-only labels", note="Shows 400 of 2,000 rows.")


def readme():
    noise = Generator(0)
    rows, labels = [], []
    for i in range(150):
        radius = 0.25 + 2.75 * i / 150
        angle = 2 * math.pi * (i % 3) / 3 + 1.7 * radius
        x1, x2 = (radius * turn(angle) + 0.12 * noise.normal() for turn in (math.cos, math.sin))
        rows.append([round(x1, 3), round(x2, 3)])
        labels.append("ABC"[i % 3])
    fit = LogisticRegression(kernel="rbf", gamma=0.7, l2=0.02).fit(rows, labels)
    title = "Kernel logistic regression on three generated spirals"
    return draw(regions_chart(fit, rows, labels, limits=((-3.7, 3.7), (-3.3, 3.3)), equal=True, title=title))


FIGURES = [lift, rbf, multiclass, positive_only, readme]
