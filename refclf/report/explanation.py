"""The tables of tests and of effects, for a fit that was asked for them."""

from collections.abc import Sequence

from ..data.terms import Term
from ..fitted.explanation import Effect, TermTest
from ..fitted.fit import Fit, leaves
from ..text import Block, Grid, number
from .tables import cluster_text, labelled, p_text


def tests_blocks(fit: Fit, terms: Sequence[Term] = ()) -> list[Block]:
    if not fit.tests:
        return [] if fit.tests is None else ["There is no term to test."]
    kind = "Penalised likelihood-ratio" if leaves(fit)[0].kind.settings.get("firth") else "Likelihood-ratio"
    caption = f"{kind} tests of dropping each term, with a factor's levels together:"
    notes = []
    if any(len(set(term.columns)) > 1 for term in terms):
        notes.append("A term that an interaction builds on stays in the model, and has no test of its own.")
    if not all(test.df for test in fit.tests):
        notes.append("A term that the others span has no degrees of freedom.")
    grid = Grid([["term", "chi-square", "df", "p"], *map(_test_cells, fit.tests)], caption=caption)
    return [grid, " ".join(notes)] if notes else [grid]


def _test_cells(test: TermTest) -> list[str]:
    return [test.term, f"{test.statistic:.2f}", str(test.df), p_text(test.p_value)]


def effects_blocks(fit: Fit, classes: list[str]) -> list[Block]:
    if not fit.effects:
        return [] if fit.effects is None else ["There is no column to have an effect."]
    subject, heading = (
        (f"the positive class ({classes[1]})", "term") if len(classes) == 2 else ("each class", "class: term")
    )
    errors = cluster_text(fit)
    caption = f"Average marginal effects, with {'cluster-robust ' * bool(errors)}Wald intervals"
    caption += f" by the delta method{errors and f' ({errors})'}:"
    meaning = (
        f"An effect is the change in the probability of {subject}, averaged over the rows: per unit of a "
        "number, from 0 to 1 in a 0/1 column, or from the reference level to another."
    )
    if any(effect.estimate is None for effect in fit.effects):
        meaning += (
            " A dash marks one that the rows do not determine: it needs a term with no finite estimate, a "
            "term that was left out, levels that never meet, or the slope of a square root at 0."
        )
    rows = [[heading, "effect", "std error", "its 95% interval"], *map(_effect_cells, fit.effects)]
    return [Grid(rows, caption=caption), meaning]


def _effect_cells(effect: Effect) -> list[str]:
    interval = "-" if effect.low is None else f"{number(effect.low, 4)} to {number(effect.high, 4)}"
    term = labelled(effect.term, effect.label)
    return [term, number(effect.estimate, 4), number(effect.std_error, 4), interval]
