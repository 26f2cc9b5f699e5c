"""Redraw docs/figures. Run `python -m docs.tools.draw` from the root."""

from docs.tools.figures import beyond, likelihood, lines, margins
from docs.tools.symbols import ROOT

FOLDER = ROOT / "docs" / "figures"
FIGURES = {
    figure.__name__.replace("_", "-") + ".svg": figure
    for module in (lines, likelihood, margins, beyond)
    for figure in module.FIGURES
}

if __name__ == "__main__":
    for name, figure in FIGURES.items():
        figure().save(FOLDER / name)
