"""`refclf compare`."""

import argparse

from ..data.formats.reading import read_table
from ..data.output import check_output
from ..errors import NoOptimumError
from ..evaluation.comparison import compare, usual_estimators
from ..fitted.performance import Entry
from ..text import percent
from . import options, terminal
from .status import showing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "refclf compare DATA [--target COL] [--folds N] [--jobs N] [options]"
    parser.add_argument("data", metavar="DATA", help=options.DATA)
    parser.add_argument("--folds", metavar="N", type=int, help="(default: 5)")
    parser.add_argument("--jobs", metavar="N", type=int, help="spread the fits over N processes (default: 1)")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="of the folds (default: 0)")
    options.add_setting(parser, "class_weight")
    parser.add_argument("--report", metavar="FILE.html", help="write a page with the summary and a figure")
    options.add_json(parser)
    options.add_columns(parser)
    options.add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.report is not None:
        check_output(arguments.report, [arguments.data])
    table = read_table(arguments.data, **options.reading(arguments))
    settings = {**options.columns(arguments, table), **options.given(arguments, ["folds", "jobs", "seed"])}
    estimators = usual_estimators(arguments.seed, arguments.class_weight)
    with showing("Cross-validating") as status:
        result = compare(
            table,
            estimators,
            progress=status.begin,
            finished=lambda entry: status.print(_news(entry)),
            **settings,
        )
    if arguments.report is not None:
        result.report(arguments.report)
    terminal.note(result.notes if arguments.json else [])  # the summary has them
    terminal.show(result, arguments.json)
    terminal.note(f"Wrote {path}" for path in options.given(arguments, ["report"]).values())
    if all(entry.error for entry in result.models[1:]):
        raise NoOptimumError("No model has a result.")
    return 0


def _news(entry: Entry) -> str:
    if entry.accuracy is None:
        return f"{entry.model}: no result"
    return f"{entry.model}: accuracy {percent(entry.accuracy)}, in {entry.seconds:.1f} s"
