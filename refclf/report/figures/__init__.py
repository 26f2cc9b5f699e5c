"""Figures as SVG: ready-made ones for classifiers, and the charts and marks of which they are made."""

from .axes import Axis
from .chart import Chart, Figure, draw
from .coefficients import coefficient_intervals
from .gallery import figures_of
from .marks import (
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
from .performance import (
    calibration_curves,
    confusion_matrix,
    precision_recall_curves,
    roc_curves,
    score_distributions,
)
from .regions import decision_regions, fitted_curve, regions_chart
from .training import learning_curves, optimizer_paths, perceptron_animation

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
    "calibration_curves",
    "coefficient_intervals",
    "confusion_matrix",
    "decision_regions",
    "draw",
    "figures_of",
    "fitted_curve",
    "graph",
    "learning_curves",
    "optimizer_paths",
    "perceptron_animation",
    "precision_recall_curves",
    "regions_chart",
    "roc_curves",
    "score_distributions",
]
