"""The committed figures are what the code draws now."""

import re

import pytest

from docs.tools.draw import FIGURES, FOLDER
from tests.docs.pages import PAGES, read

PLACE = re.compile(r' (?:d|x|y)="[^"]*"')
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
# Places are written to a tenth of a pixel, and a last bit that differs between Pythons can tip that rounding.
PIXELS = 0.15


def same_picture(old, new):
    """Whether all is equal but the places, and those are close."""

    def split(svg):
        places = "".join(PLACE.findall(svg))
        return PLACE.sub("", svg) + NUMBER.sub("#", places), [float(n) for n in NUMBER.findall(places)]

    (old_text, old_places), (new_text, new_places) = split(old), split(new)
    return old_text == new_text and all(abs(a - b) <= PIXELS for a, b in zip(old_places, new_places))


@pytest.mark.parametrize("name", FIGURES)
def test_the_figure_is_not_stale(name):
    if not same_picture((FOLDER / name).read_text(encoding="utf-8"), FIGURES[name]().svg):
        pytest.fail(f"docs/figures/{name} is stale. Run: python -m docs.tools.draw", pytrace=False)


def test_every_figure_is_drawn_by_the_script_and_shown_on_a_page():
    shown = {name for page in PAGES for name in re.findall(r"figures/([\w-]+\.svg)", read(page))}
    assert {path.name for path in FOLDER.iterdir()} == set(FIGURES) == shown


def test_rounding_is_not_a_change_but_a_moved_line_or_a_new_label_is():
    svg = '<path d="M1 2.5 3 4"/><text x="5">0.5</text>'
    assert same_picture(svg, svg.replace("2.5", "2.6"))
    assert not same_picture(svg, svg.replace("2.5", "3.5"))
    assert not same_picture(svg, svg.replace("3 4", "3 4 5 6"))
    assert not same_picture(svg, svg.replace("0.5", "0.6"))
