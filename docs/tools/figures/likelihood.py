"""Chapters 3 to 5: logistic regression, its optimisers and its fit."""

import math
from functools import cache
from itertools import starmap

from docs.tools.figures.common import GREEN, PINK, classes, standardised_exams
from refclf import LogisticRegression
from refclf.data.samples.generated import exam_scores
from refclf.learn import firth, logistic
from refclf.learn.least_squares import least_squares as fit_line
from refclf.numerics.sigmoid import sigmoid as g
from refclf.optimize.minimize import METHODS, minimize
from refclf.report.figures import Axis, Chart, Contours, Line, Points, Straight, draw, graph

OPTIMISERS = {"gd": "Gradient descent", "cg": "CG", "bfgs": "BFGS", "newton": "Newton", "lbfgs": "L-BFGS"}


def least_squares():
    xs, labels = [1, 2, 3, 4, 5, 6, 7, 8, 20], [0, 0, 0, 1, 0, 1, 1, 1, 1]

    def straight(rows, y):
        b, w = fit_line(rows, y)
        return graph(lambda x: b + w * x, -1, 21)

    def curved(rows, y):
        fit = LogisticRegression().fit(rows, y)
        return graph(lambda x: fit.predict_proba([[x]])[0][1], -1, 21)

    def panel(title, curve):
        rows = [[x] for x in xs]
        marks = [
            Straight(0, 1, -0.5, width=1, opacity=0.4),
            Line(curve(rows[:-1], labels[:-1]), "without the far row", GREEN),
            Line(curve(rows, labels), "with it", PINK, dash=1),
            *classes(list(zip(xs, labels)), labels, ("y = 0", "y = 1")),
        ]
        return Chart(marks, Axis("x", (-1, 21)), Axis("fitted value", (-0.3, 1.5)), title, grid=False)

    return draw(panel("Linear", straight), panel("Logistic", curved), title="Linear and logistic regression")


def sigmoid():
    step = [Line([(-6, 0), (0, 0), (0, 1), (6, 1)])]
    curves = [Line(graph(g, -6, 6), "g(z)", 0), Line(graph(lambda z: g(5 * z), -6, 6), "g(5z)", 1, dash=1)]
    x, y = Axis("score z", (-6, 6)), Axis("output", (-0.05, 1.05))
    return draw(Chart(step, x, y, "Step"), Chart(curves, x, y, "Sigmoid"), title="The step and the sigmoid")


def log_loss():
    marks = [
        Line(graph(lambda h: -math.log(h), 0.002, 1), "−log h, if y = 1", 1),
        Line(graph(lambda h: -math.log(1 - h), 0, 0.998), "−log(1 − h), if y = 0", 0, dash=1),
    ]
    chart = Chart(marks, Axis("h, the predicted probability of 1", (0, 1)), Axis("loss", (0, 4)), height=200)
    return draw(chart, title="The log loss")


def runs():
    """The cost of chapter 4's example, and the points that each optimiser visits."""
    scores, admitted = exam_scores()
    cost = logistic.objective(
        logistic.make_problem([[1.0, first / 25 - 1.5] for first, _ in scores], admitted)
    )
    visited = {}
    for method, name in OPTIMISERS.items():
        states = []
        minimize(cost, [1.0, -0.5], METHODS[method], states.append)
        visited[name] = [state.point for state in states]
    return cost, visited


def paths():
    cost, visited = runs()
    levels = [visited["Newton"][-1].value + k * k / 4 for k in range(1, 12)]
    contours = Contours(cache(lambda b, w: cost.value([b, w])), levels, opacity=0.25)

    def panel(k, name):
        trail = [point.theta for point in visited[name]]
        marks = [contours, Line(trail, color=k, width=1.5), Points(trail, color=k, size=2)]
        marks.append(Points(trail[:1], "start", size=5, hollow=True))
        return Chart(marks, Axis("b", (-1.3, 1.3)), Axis("w", (-0.9, 1.5)), name, equal=True, grid=False)

    return draw(*starmap(panel, enumerate(list(visited)[:4])), title="Optimiser paths on the cost's contours")


def convergence():
    _, visited = runs()
    lowest = visited["Newton"][-1].value
    # The floor lies below the chart, and hides differences that are only rounding.
    marks = [
        Line([(n, max(point.value - lowest, 1e-11)) for n, point in enumerate(points)], name, k, dash=k)
        for k, (name, points) in enumerate(visited.items())
    ]
    x, y = Axis("step", (0, 30)), Axis("J above its minimum", (1e-10, 30), log=True)
    return draw(Chart(marks, x, y, height=220), title="Convergence of five optimisers")


def penalty():
    rows, labels = standardised_exams()
    penalties = [10 ** (k / 5) for k in range(-10, 16)]
    fits = [LogisticRegression(l2=l2).fit(rows, labels) for l2 in penalties]
    thetas = [fit.coef_[0] + fit.intercept_ for fit in fits]
    marks = [
        Line([(l2, theta[k]) for l2, theta in zip(penalties, thetas)], name, k, dash=k)
        for k, name in enumerate(["exam1", "exam2", "intercept"])
    ]
    chart = Chart(marks, Axis("penalty λ", log=True), Axis("coefficient"), height=190)
    return draw(chart, title="Coefficients against the penalty")


def separation():
    rows, labels = [[1.0, x - 2.5] for x in (1, 2, 3, 4)], [0, 0, 1, 1]
    plain, penalised = (logistic.make_problem(rows, labels, l2=l2) for l2 in (0.0, 1.0))
    curves = {
        "no penalty": graph(lambda w: logistic.cost([0.0, w], plain), 0, 8),
        "λ = 1": graph(lambda w: logistic.cost([0.0, w], penalised), 0, 8),
        "Firth": graph(lambda w: firth.cost([0.0, w], plain), 0, 8),
    }
    marks = [Line(curve, name, k, dash=k) for k, (name, curve) in enumerate(curves.items())]
    marks.append(Points([min(curves[name], key=lambda point: point[1]) for name in ("λ = 1", "Firth")]))
    chart = Chart(marks, Axis("weight w", (0, 8)), Axis("cost", (0, 4)), height=200)
    return draw(chart, title="The cost on separated rows")


FIGURES = [least_squares, sigmoid, log_loss, paths, convergence, penalty, separation]
