"""The playground's Python, with no browser."""

import json
import runpy

import pytest

from refclf.report.figures.style import COLORS
from tests.platforms.support import ROOT

SCRIPT = runpy.run_path(str(ROOT / "docs/playground/playground.py"))
LINEAR = {"kernel": "linear"}
XOR = [[-2, -2, "A"], [2, 2, "A"], [-2, 2, "B"], [2, -2, "B"]]


def ask(points, model="perceptron", settings=LINEAR, updates=0):
    request = {"points": points, "model": model, "settings": settings, "updates": updates}
    return json.loads(SCRIPT["respond"](json.dumps(request)))


def test_every_sample_lies_on_the_plane():
    start = json.loads(SCRIPT["respond"]("null"))
    for points in start["samples"].values():
        assert len({label for _, _, label in points}) > 1
        assert max(abs(x) for point in points for x in point[:2]) < start["edge"]


def test_steps_follow_the_rule_by_hand():
    points = [[1, 2, "B"], [2, 1, "A"], [-1, -3, "A"]]
    first, second, third = (ask(points, updates=count) for count in (1, 2, 3))
    assert first["summary"] == "b = 1, w = (1, 2)"
    assert first["sentence"] == "Update 1 learned from B at (1, 2). Mistakes left: 1."
    assert second["summary"] == "b = 0, w = (-1, 1)"
    assert second["sentence"] == "Update 2 learned from A at (2, 1). No mistakes are left, so it stops."
    assert third == second


@pytest.mark.parametrize("kernel", [{"kernel": "rbf"}, {"kernel": "poly", "kernel_degree": 2}])
def test_a_kernel_solves_xor_where_a_line_cannot(kernel):
    settings = {**kernel, "gamma": 0.3}
    assert "Mistakes left" in ask(XOR, updates=50)["sentence"]
    assert "No mistakes" in ask(XOR, settings=settings, updates=50)["sentence"]
    for model in ("perceptron", "logistic", "svm"):
        assert ask(XOR, model, settings)["sentence"].startswith("4 of 4 points")


def test_separation_is_told_in_the_summary_and_not_on_the_console(recwarn):
    reply = ask([[-2, 0, "A"], [-1, 1, "A"], [1, 0, "B"], [2, 1, "B"]], "logistic")
    assert "complete separation" in " ".join(reply["summary"].split())
    assert not reply["failed"] and list(recwarn) == []


def test_a_class_keeps_its_colour_without_the_earlier_ones():
    svg = ask([[-2, 0, "B"], [2, 0, "D"]], "lp", {})["svg"]
    assert [k for k, color in enumerate(COLORS) if color in svg] == [1, 3]


def test_the_page_shows_each_class_in_its_colour():
    page = (ROOT / "docs/playground.md").read_text(encoding="utf-8")
    for name, color in zip(SCRIPT["CLASSES"], COLORS):
        assert f'>{name} <span style="color: {color}"' in page


def test_an_error_is_a_sentence_beside_the_points():
    for reply in (ask(XOR, "svm", {"C": "inf"}), ask([*XOR, [0, 0, "C"]], updates=1)):
        assert reply["failed"] and COLORS[1] in reply["svg"] and "boundary" not in reply["svg"]


@pytest.mark.parametrize("updates", [0, 1, 2])
def test_two_classes_on_one_spot_are_drawn(updates):
    reply = ask([[1, 1, "A"], [1, 1, "B"]], updates=updates)
    assert not reply["failed"] and COLORS[1] in reply["svg"]
