"""`refclf predict`."""

import argparse
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain, repeat

from ..data.new_rows import pieces_for
from ..data.output import check_output, write_text
from ..data.predictions import Predictions, csv_header, csv_rows, json_records
from ..data.spool import spooled
from ..model import load
from ..text import counted
from . import options, terminal
from .status import Status, showing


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
    fit = model._fit_at(arguments.threshold)
    writer = Writer(arguments.json)
    # Nothing is written until every row is predicted, so a fault near the end leaves no partial result.
    with ExitStack() as stack:
        with showing("Reading") as status:
            pieces = stack.enter_context(
                pieces_for(model.encoding, arguments.data, **options.reading(arguments))
            )
            keep, na = (options.names(lists, pieces[0]) for lists in (arguments.keep, arguments.na))
            results = model._predict_pieces(pieces, fit, keep, na)
            status.begin("Predicting")
            body = stack.enter_context(spooled(map(writer.add, results, repeat(status))))
        parts = writer.whole(body)
        if to_file:
            write_text(arguments.output, parts)
        else:
            terminal.write(parts)
    terminal.note(writer.notes() + [f"Wrote {arguments.output}"] * to_file)
    return 0


class Writer:
    """Turns the predictions for each piece into text, and counts them for the start of JSON and the notes."""

    def __init__(self, as_json: bool) -> None:
        self.as_json, self.rows, self.skipped, self.messages = as_json, 0, 0, list[str]()

    def add(self, result: Predictions, status: Status) -> str:
        if self.as_json:
            text = (",\n" if self.rows else "") + json_records(result, indent=" " * 4)
        else:
            text = ("" if self.rows else csv_header(result)) + csv_rows(result)
        self.rows += len(result.texts)
        self.skipped += result.texts.count(None)
        self.messages += result.messages
        status.begin(f"Predicted {counted(self.rows, 'row')}")
        return text

    def whole(self, body: Iterable[str]) -> Iterable[str]:
        start = f'{{\n  "rows": {self.rows},\n  "rows_skipped": {self.skipped},\n  "predictions": [\n'
        return chain([start], body, ["\n  ]\n}\n"]) if self.as_json else body

    def notes(self) -> list[str]:
        rows = f"{counted(self.skipped, 'row')} of {self.rows:,}"
        return self.messages + [f"No prediction for {rows}: the note column says why."] * bool(self.skipped)
