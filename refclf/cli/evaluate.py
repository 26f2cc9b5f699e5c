"""`refclf evaluate`."""

import argparse

from ..data.output import check_output
from ..model import load
from . import options, terminal
from .status import showing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "refclf evaluate MODEL DATA [options]"
    options.add_saved_model(parser)
    parser.add_argument(
        "--target", metavar="COL", help="the column of true labels (default: the model's target)"
    )
    parser.add_argument("--weights", metavar="COL", help="a row of weight k counts k times")
    parser.add_argument("--report", metavar="FILE.html", help="write a page with the result and figures")
    options.add_json(parser)
    options.add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.report is not None:
        check_output(arguments.report, [arguments.model, arguments.data])
    model = load(arguments.model)
    table = model.read(arguments.data, **options.reading(arguments))
    with showing("Scoring"):
        settings = options.given(arguments, ["target", "weights", "threshold", "report"])
        result = model.evaluate(table, na=options.names(arguments.na, table), **settings)
    terminal.note(result.notes)
    terminal.show(result, arguments.json)
    terminal.note([f"Wrote {arguments.report}"] * (arguments.report is not None))
    return 0
