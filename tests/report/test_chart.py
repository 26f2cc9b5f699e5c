import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refclf import InputError
from refclf.report.figures import (
    Arrow,
    Axis,
    Chart,
    Contours,
    Line,
    Points,
    Region,
    Straight,
    Text,
    draw,
    graph,
)
from refclf.report.figures.axes import ticks_of
from refclf.report.figures.contours import level_set, partition, refined, spaced
from refclf.report.figures.style import COLORS
from tests.report.reading import Picture, area

SQUARE = Axis(limits=(-2, 2))


def square(*marks):
    return Picture(draw(Chart(marks, SQUARE, SQUARE, equal=True)))


@pytest.mark.parametrize(
    ("low", "high"),
    [(0, 1), (-3e-150, 1e-150), (1e150, 4e150), (1.7e9, 1.7e9 + 30), (-0.004, -0.001), (5, 9e6)],
)
def test_a_marker_stands_where_the_tick_labels_say(low, high):
    points = [(low, high), (high, low), (0.75 * low + 0.25 * high, low)]
    found = Picture(draw(Chart([Points(points, color=0)]))).markers(0)
    assert found == [pytest.approx(point, rel=0, abs=(high - low) / 500) for point in points]


@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=4), st.booleans(), st.booleans())
def test_any_numbers_give_coordinates_on_the_page(points, log, equal):
    marks = [Points(points, color=0), Line(points), Region(points), *(Arrow((0, 0), p) for p in points)]
    figure = draw(Chart(marks, Axis(log=log), equal=equal and not log))
    picture = Picture(figure)
    assert not re.search(r"nan|inf|e\+", figure.svg)
    assert all(0 < x < picture.width and 0 < y < picture.height for x, y in picture.marker_pixels(0))


@pytest.mark.parametrize("value", [0, 7, -1e150, 1e-150])
def test_a_constant_is_drawn_in_the_middle(value):
    picture = Picture(draw(Chart([Points([(value, value)], color=0)])))
    (left, top), (right, bottom) = picture.frames[0]
    assert picture.marker_pixels(0) == [pytest.approx(((left + right) / 2, (top + bottom) / 2), abs=0.11)]


@pytest.mark.parametrize(
    ("axis", "limits", "labels"),
    [
        (Axis(), (-0.05, 1.05), "0 0.2 0.4 0.6 0.8 1.0"),
        (Axis(whole=True), (-0.1, 2.1), "0 1 2"),
        (Axis(log=True), (0.9, 1100), "1 10 100 1000"),
        (Axis(log=True), (1.5, 60), "2 5 10 20 50"),
        (Axis(log=True), (1e-16, 2), "10⁻¹⁵ 10⁻¹⁰ 10⁻⁵ 1"),
    ],
)
def test_ticks_are_round_numbers(axis, limits, labels):
    assert [label for _, label in ticks_of(axis, limits, 260, across=False)] == labels.split()


@pytest.mark.parametrize("values", [[1 + 4e-16], [1.5e308, 1.7e308], [3e-315, 2e-314]])
def test_a_log_axis_has_distinct_ticks_at_the_ends_of_floating_point(values):
    labels = [
        label
        for label, _ in Picture(draw(Chart([Line([(x, 0) for x in values])], Axis(log=True)))).ticks("x")
    ]
    assert len(set(labels)) == len(labels) > 1


def test_an_exponential_is_straight_on_a_log_axis():
    figure = draw(Chart([Line(graph(math.exp, 0, 20), color=0)], y=Axis(log=True)))
    assert len(Picture(figure).root.find(f"path[@stroke='{COLORS[0]}']").get("d").split()) == 4


def test_equal_units_make_a_right_angle_look_right():
    a, b, c = Picture(draw(Chart([Points([(4, 2), (0, 0), (-1, 2)], color=0)], equal=True))).marker_pixels(0)
    assert math.hypot(math.dist(a, b), math.dist(b, c)) == pytest.approx(math.dist(a, c), abs=0.2)


def test_marks_are_cut_at_the_frame():
    picture = square(
        Straight(1, -2, 0, color=0),
        Line([(0, 0), (0, 1e9), (math.nan, 0), (1, 1), (1, 0)], color=1),
        Region([(0, 0), (90, 0), (0, 90)], color=2),
        Points([(3, 0)], color=3),
    )
    assert picture.lines(0) == [near([(-2, -1), (2, 1)])]
    assert picture.lines(1) == [near([(0, 0), (0, 2)]), near([(1, 1), (1, 0)])]
    assert area(picture.regions(2)[0][0]) == pytest.approx(4, abs=0.02)
    assert picture.markers(3) == []


def near(points):
    return [pytest.approx(point, abs=0.005) for point in points]


def test_an_arrow_ends_at_its_head():
    picture = square(Arrow((-1, 0), (1, 1), color=0))
    assert [picture.lines(0)[0][0], picture.regions(0)[0][0][0]] == near([(-1, 0), (1, 1)])


def test_contours_of_a_bowl_are_closed_circles():
    rings = square(Contours(lambda x, y: x * x + y * y, [1, 2.25], color=0)).lines(0)
    assert len(rings) == 2
    for ring, radius in zip(rings, (1, 1.5)):
        assert ring[0] == ring[-1]
        assert all(math.hypot(*point) == pytest.approx(radius, abs=0.005) for point in ring)


def test_a_region_keeps_its_hole():
    xs = spaced(-2, 2, 60)
    loops = level_set(xs, xs, [[x * x + y * y for x in xs] for y in xs], 1).loops
    assert sorted(map(area, loops[1])) == pytest.approx([math.pi, 16], abs=0.01)


@given(st.lists(st.integers(0, 3), min_size=25, max_size=25))
def test_the_regions_of_any_labels_tile_the_plane(labels):
    def signed(loop):
        return sum(x * v - u * y for (x, y), (u, v) in zip(loop, loop[1:])) / 2

    found = partition(range(5), range(5), lambda points: [labels[round(x) + 5 * round(y)] for x, y in points])
    loops = [loop for loops in found.loops.values() for loop in loops]
    assert all(loop[0] == loop[-1] for loop in loops)
    assert abs(sum(map(signed, loops))) == pytest.approx(16)


def test_refining_is_exact_for_a_quadratic():
    def sampled(cells):
        return [[x * x - 3 * x * y + y for x in spaced(0, 4, cells)] for y in spaced(0, 4, cells)]

    assert refined(sampled(4)) == sampled(8)


@given(st.text(st.characters(), max_size=300))
def test_any_text_gives_well_formed_svg(text):
    chart = Chart(
        [Points([(0, 0)], text), Text((0, 0), text)], Axis(text), Axis(text, ticks=[(0, text)]), text
    )
    picture = Picture(draw(chart, description=text, note=text))
    assert {node.tag for node in picture.root.iter()} <= {
        "svg",
        "title",
        "desc",
        "style",
        "g",
        "path",
        "text",
    }


def test_markup_and_control_codes_stay_text_and_long_names_are_cut():
    marks = [
        Points([], '</text><a b="&">'),
        Points([], "\x00\ud800\uffff"),
        Points([], "a" + "x" * 10**5 + "z"),
    ]
    *_, markup, codes, long = Picture(draw(Chart(marks))).texts
    assert (markup, codes) == ('</text><a b="&">', r"\x00\ud800\uffff")
    assert re.fullmatch("ax{5,30}…x{5,30}z", long)


def test_panels_do_not_overlap_and_share_a_legend_beneath_them():
    chart = Chart([Points([(0, 0)], f"class {k}", k) for k in range(30)])
    picture = Picture(draw(chart, chart, chart))
    first, second, third = picture.frames
    assert first[1][0] < second[0][0] and first[1][1] < third[0][1]
    legend = picture.root.findall("g[@class='legend']/text")
    assert [text.text for text in legend] == [f"class {k}" for k in range(24)] + ["and 6 more"]
    assert all(third[1][1] + 20 < float(text.get("y")) < picture.height for text in legend)


def test_figures_on_one_page_cannot_clash():
    pictures = square(Straight(1, 1, 0)), Picture(draw(Chart([Points([(1, 2)], "a", 3)])))
    assert len({picture.root.find("style").text for picture in pictures}) == 1
    assert not any(node.get("id") for picture in pictures for node in picture.root.iter())


def test_a_last_bit_does_not_change_the_file():
    def drawn(factor):
        return draw(Chart([Line([(x / 16 * factor, x * x / 64 * factor) for x in range(33)])])).svg

    assert drawn(1) == drawn(1 + 2e-16) == drawn(1 - 2e-16)


@pytest.mark.parametrize("paper", ["#ffffff", "#1e2129"])
def test_every_colour_has_the_contrast_that_wcag_asks_of_graphics(paper):
    def luminance(color):
        channels = [((int(color[i : i + 2], 16) / 255 + 0.055) / 1.055) ** 2.4 for i in (1, 3, 5)]
        return sum(share * channel for share, channel in zip((0.2126, 0.7152, 0.0722), channels))

    ratios = [(luminance(color) + 0.05) / (luminance(paper) + 0.05) for color in COLORS]
    assert all(max(ratio, 1 / ratio) >= 3 for ratio in ratios)


def test_a_figure_saves_itself_and_shows_in_a_notebook(tmp_path):
    figure = draw(Chart([], Axis("θ")), title="Title", description="What it shows.")
    figure.save(tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_bytes().decode() == figure._repr_svg_() == figure.svg
    root = Picture(figure).root
    assert (root.get("role"), root[0].text, root[1].text) == ("img", "Title", "What it shows.")


@pytest.mark.parametrize(
    "axis", [Axis(limits=(1, 1)), Axis(limits=(0, math.inf)), Axis("", (0, 1), log=True)]
)
def test_impossible_limits_are_refused(axis):
    with pytest.raises(InputError, match="cannot run from"):
        draw(Chart([], axis))
