"""Reading a figure back as a viewer would: by the tick labels on its axes."""

import re
from xml.etree import ElementTree

from refclf.report.figures.style import COLORS
from refclf.report.figures.svg import FONT_SIZE

NUMBER = r"-?\d+(?:\.\d+)?"


def pairs(text):
    values = list(map(float, re.findall(NUMBER, text)))
    return list(zip(values[::2], values[1::2]))


class Picture:
    def __init__(self, figure):
        self.root = ElementTree.fromstring(re.sub(' xmlns="[^"]*"', "", figure.svg, count=1).encode())
        self.width, self.height = pairs(self.root.get("viewBox"))[1]
        self.texts = [text.text for text in self.root.iter("text")]
        self.frames = [pairs(path.get("d"))[0:3:2] for path in self.root.findall("path[@class='frame']")]

    def ticks(self, axis):
        """Each tick's label and pixel. The marks are used, since a label at the edge is nudged inwards."""
        labels = [text.text for text in self.root.findall(f"text[@class='{axis}']")]
        marks = pairs(self.root.find("path[@class='frame']").get("d"))[4::2]
        return list(
            zip(labels, [x for x, _ in marks] if axis == "x" else [y for _, y in marks[-len(labels) :]])
        )

    def value(self, axis, pixel):
        (a, start), *_, (b, end) = [(float(label.replace("−", "-")), at) for label, at in self.ticks(axis)]
        return a + (b - a) * ((pixel - start) / (end - start))

    def data(self, pixel):
        return self.value("x", pixel[0]), self.value("y", pixel[1])

    def _paths(self, within):
        return [
            path
            for path in (self.root if within is None else within).findall("path")
            if not path.get("class")
        ]

    def _pieces(self, path):
        return [[self.data(at) for at in pairs(piece)] for piece in path.get("d").split("M")[1:]]

    def lines(self, color=None, dashed=False, within=None):
        """The pieces of every line in a colour, in the data's units."""
        return [
            piece
            for path in self._paths(within)
            if path.get("stroke") == paint(color) and path.get("stroke-width")
            if dashed is None or dashed == bool(path.get("stroke-dasharray"))
            for piece in self._pieces(path)
        ]

    def regions(self, color):
        """Each filled region in a colour, as a list of outlines."""
        return [
            self._pieces(p) for p in self._paths(None) if p.get("fill-rule") and p.get("fill") == paint(color)
        ]

    def marker_pixels(self, color=None, within=None):
        return [
            pairs(centre)[0]
            for path in self._paths(within)
            if paint(color) in (path.get("fill"), path.get("stroke"))
            for centre in re.findall(r"M([^Mm]+)m", path.get("d"))
        ]

    def markers(self, color=None, within=None):
        return list(map(self.data, self.marker_pixels(color, within)))

    def words(self):
        """The lettering that is no tick, with the pixel of its middle."""
        plain = [text for text in self.root.findall("text") if not text.get("class")]
        return [(text.text, float(text.get("x")), float(text.get("y")) - 0.35 * FONT_SIZE) for text in plain]


def paint(color):
    return "currentColor" if color is None else COLORS[color]


def area(outline):
    """By the shoelace formula."""
    return abs(sum(x * v - u * y for (x, y), (u, v) in zip(outline, outline[1:] + outline[:1]))) / 2
