"""Colours, marker shapes and dashes. A series is told apart by shape or dash as well as by colour."""

from typing import Optional

# Each has a contrast of 3:1 or more with both white and near-black paper. The first two, which most figures
# use alone, lie on the blue-yellow axis that red-green colour blindness leaves intact.
COLORS = ("#2b7bd6", "#d9730d", "#12a087", "#c8559b", "#9a8c14", "#8a63e8", "#dc4444", "#7d8791")

# Outlines about the origin, of about equal area. Seven shapes and eight colours give 56 different markers.
SHAPES = (
    (),  # a circle
    ((0, -1.3), (1.2, 0.85), (-1.2, 0.85)),
    ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)),
    ((0, -1.3), (1.1, 0), (0, 1.3), (-1.1, 0)),
    ((0, 1.3), (-1.2, -0.85), (1.2, -0.85)),
    ((0, -1.5), (0.45, -0.45), (1.5, 0), (0.45, 0.45), (0, 1.5), (-0.45, 0.45), (-1.5, 0), (-0.45, -0.45)),
    ((1.3, 0), (-0.85, 1.2), (-0.85, -1.2)),
)

DASHES = (None, "7 4", "1.5 4", "9 4 1.5 4", "14 5", "4 4")

# Inlined, a figure takes its ink from the page. As a file it cannot see the page, so it brings its own paper:
# `:root` matches only then. Every figure carries these same rules, so that several on a page cannot clash.
STYLE_SHEET = (
    ".refclf:root{color:#1f2328;background:#fff}"
    "@media(prefers-color-scheme:dark){.refclf:root{color:#e2e4e9;background:#1e2129}}"
    "svg.refclf:not(:root){max-width:100%;height:auto}"
    "@media print,(prefers-reduced-motion){"
    ".refclf .passing{display:none}.refclf .still{opacity:1!important}}"
)


def paint(color: Optional[int]) -> str:
    """The colour of a series, or the colour of the text for None."""
    return "currentColor" if color is None else COLORS[color % len(COLORS)]
