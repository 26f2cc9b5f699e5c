"""`refclf export`."""

import argparse

from ..data.output import check_output, write_text
from ..export import LANGUAGES
from ..export.header import HOLDS_ROWS, holds_rows
from ..model import load
from . import options, terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = f"refclf export MODEL --to {'|'.join(LANGUAGES)} [-o FILE] [options]"
    parser.add_argument("model", metavar="MODEL", help=options.MODEL)
    parser.add_argument("--to", required=True, type=str.lower, choices=LANGUAGES, help="the language")
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, instead of to standard output")
    parser.add_argument("--table", metavar="NAME", help="SQL: the table or view to read (default: data)")
    parser.add_argument(
        "--keep", metavar="A,B", action="append", default=[], help="SQL: copy these columns of the table"
    )
    parser.add_argument("--prefix", metavar="NAME", help="C: the start of every name (default: model)")


def run(arguments: argparse.Namespace) -> int:
    to_file = arguments.output not in (None, "-")
    if to_file:
        check_output(arguments.output, [arguments.model])
    model = load(arguments.model)
    keep = [name.strip() for name in options.names(arguments.keep)]
    source = model.export(arguments.to, table=arguments.table, keep=keep, prefix=arguments.prefix)
    if to_file:
        write_text(arguments.output, source)
    else:
        terminal.write([source])
    terminal.note([HOLDS_ROWS] * holds_rows(model.fit_) + [f"Wrote {arguments.output}"] * to_file)
    return 0
