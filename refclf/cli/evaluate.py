"""`refclf evaluate`."""

import argparse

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
    options.add_json(parser)
    options.add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    model = load(arguments.model)
    table = model.read(arguments.data, **options.reading(arguments))
    with showing("Scoring"):
        settings = options.given(arguments, ["target", "weights", "threshold"])
        result = model.evaluate(table, na=options.names(arguments.na, table), **settings)
    terminal.note(result.notes)
    terminal.show(result, arguments.json)
    return 0
