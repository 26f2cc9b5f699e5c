"""The comment that opens an export: what was fitted, and what a row must be."""

from .. import __version__
from ..data.columns.column import Column
from ..fitted.fit import Fit, rules_of
from ..report.description import describe
from ..report.summary import Trained
from ..text import Facts, as_text, counted, joined, number, quote

MOST_LISTED = 40
RULES = (
    "Numbers must be numbers, and levels must be spelt as in training, exactly as listed below. Any other "
    "spelling gets no prediction, and nor does a level that training never saw. The note then says why."
)
HOLDS_ROWS = "This export holds training rows, as any kernel model does. Treat it as you would the data."


def holds_rows(fit: Fit) -> bool:
    return any(rule.basis for rule in rules_of(fit))


def header_lines(model: Trained, outputs: list[str], usage: str) -> list[str]:
    """The first two lines hold none of the user's text, since Python looks there for an encoding."""
    encoding, account = model.encoding, model.account
    title, facts, _ = describe(model.fit_, model.legend, is_brief=True)
    about = [
        ("Model", title),
        ("Target", f"{quote(encoding.target)}, from {counted(account.rows_used, 'row')} of {account.source}"),
        *[("Formula", encoding.formula or "")] * bool(encoding.formula),
        *facts,
        ("Needs", joined(list(map(_needed, encoding.columns)), MOST_LISTED) or "no column"),
        ("Gives", joined(list(map(quote, outputs)))),
    ]
    opening = (
        f"Exported by refclf {__version__}. It predicts as `refclf predict` does, and needs nothing else."
    )
    return as_text([opening, Facts(about), usage, RULES, *[HOLDS_ROWS] * holds_rows(model.fit_)]).split("\n")


def _needed(column: Column) -> str:
    kind = "text" if column.text else "number" if column.is_numeric else "level"
    if column.fill_level or column.fill is not None:
        kind += f"; a gap is {quote(column.fill_level) if column.fill_level else number(column.fill)}"
    return f"{quote(column.name)} ({kind})"
