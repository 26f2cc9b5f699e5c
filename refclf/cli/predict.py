"""`refclf predict`."""

import argparse
import sys

from ..data.output import check_output, write_text
from ..data.records import readable
from ..model import load
from ..text import printable
from . import options, terminal
from .status import showing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "refclf predict MODEL DATA [-o FILE.csv] [options]"
    options.add_saved_model(parser)
    parser.add_argument(
        "-o", "--output", metavar="FILE.csv", help="write here, instead of to standard output"
    )
    parser.add_argument(
        "--keep", metavar="A,B", action="append", default=[], help="copy these columns of the data"
    )
    options.add_json(parser)
    options.add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    to_file = arguments.output not in (None, "-")
    if to_file:
        check_output(arguments.output, [arguments.model, arguments.data])
    model = load(arguments.model)
    table = model.read(arguments.data, **options.reading(arguments))
    keep = options.names(arguments.keep, table)
    with showing("Predicting"):
        result = model.predict(
            table, threshold=arguments.threshold, keep=keep, na=options.names(arguments.na, table)
        )
    text = readable(result.to_dict()) + "\n" if arguments.json else result.to_csv()
    if to_file:
        write_text(arguments.output, text)
    else:
        sys.stdout.write("\n".join(map(printable, text.split("\n"))) if sys.stdout.isatty() else text)
        sys.stdout.flush()
    terminal.note(result.messages + result.skipped_message())
    if to_file:
        terminal.note([f"Wrote {arguments.output}"])
    return 0
