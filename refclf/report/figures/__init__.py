"""Figures as SVG: ready-made ones for classifiers, and the charts and marks of which they are made."""

from refclf.report.figures.axes import Axis
from refclf.report.figures.chart import Chart, Figure, draw
from refclf.report.figures.marks import (
    Animation,
    Arrow,
    Contours,
    Line,
    Points,
    Region,
    Straight,
    Text,
    graph,
)

__all__ = [
    "Animation",
    "Arrow",
    "Axis",
    "Chart",
    "Contours",
    "Figure",
    "Line",
    "Points",
    "Region",
    "Straight",
    "Text",
    "draw",
    "graph",
]
