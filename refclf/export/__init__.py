"""A fitted model as source code in another language, from a row's cells to its prediction.

program      the small language in which the prediction is described, once
cells        the description: from cells to numbers and levels
terms        from those to scaled terms, with `words` for text
scores       from terms to scores
decision     from scores to a class and probabilities
printer      prints it with loops, in the spellings of `python`, `javascript` and `c`
sql          unrolls it into one query
header       the opening comment
"""

from collections.abc import Sequence
from typing import Optional

from ..data.options import listed
from ..data.predictions import output_names, value_names
from ..errors import InputError
from ..fitted.fit import leaves
from ..report.summary import Trained
from ..spelling import option
from ..text import listing, quote
from . import c, javascript, python
from .decision import add_decision
from .header import header_lines
from .program import Program
from .scores import add_scores
from .sql import query, refusals
from .terms import add_terms

LANGUAGES = ("python", "javascript", "c", "sql")


def export(
    model: Trained, language: str, table: Optional[str], keep: Sequence[str], prefix: Optional[str]
) -> str:
    encoding, fit, keep = model.encoding, model.fit_, list(dict.fromkeys(map(str, listed(keep))))
    if language not in LANGUAGES:
        raise InputError(f"Cannot export to {quote(str(language))}. Choose from {listing(LANGUAGES)}.")
    given = [("table", table, "sql"), ("keep", keep or None, "sql"), ("prefix", prefix, "c")]
    for name, value, owner in given:
        if value is not None and language != owner:
            raise InputError(f"{option(name)} is only for {owner.upper()}. Leave it out.")
    if any(not leaf.rule or (leaf.rule.kernel and leaf.rule.kernel.function) for leaf in leaves(fit)):
        raise InputError("An export cannot hold a Python function or another library's estimator.")

    largest = None  # SQL takes only numbers too small to overflow
    if language == "sql":
        refusals.check_model(encoding, fit)
        largest = refusals.largest_number(encoding, fit)
    names = output_names(keep, value_names(encoding.classes, bool(fit.link)))
    program, outputs = Program(), names[len(keep) :]
    program.table("outputs", "What a prediction holds.", outputs)
    add_terms(program, encoding, largest)
    add_scores(program, fit, encoding, can_overflow=largest is None)
    add_decision(program, fit, encoding.classes, can_overflow=largest is None)

    if largest is not None:
        header = header_lines(model, outputs, query.USAGE.format(least=1 / largest, largest=largest))
        inputs = [column.name for column in encoding.columns]
        table = "data" if table is None else str(table)
        return query.source(program, header, table, inputs, dict(zip(keep, names)))
    if language == "c":
        printer = c.C(program, encoding.columns, "model" if prefix is None else prefix)
        return printer.source(header_lines(model, outputs, printer.prefixed(c.USAGE)))
    if language == "python":
        return python.Python(program).source(header_lines(model, outputs, python.USAGE))
    return javascript.JavaScript(program).source(header_lines(model, outputs, javascript.USAGE))
