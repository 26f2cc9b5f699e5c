"""The options that several commands share."""

import argparse
import csv
from collections.abc import Iterable
from typing import Any, Optional

from ..data.encoding import SCALES
from ..data.formats.reading import FORMATS
from ..data.options import split_setting
from ..data.table import Table
from ..errors import InputError
from ..estimators.settings import SETTINGS
from ..spelling import flag
from ..text import printable, quote

MODEL = "a model file, from `refclf fit -o`"
DATA = (
    "a CSV, ARFF or LIBSVM file, - for standard input, or sample:NAME (penguins, exams, blobs, outliers, "
    "rings, positive-only)"
)


def add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the file", "The layout is told from the content.")
    group.add_argument("--format", choices=FORMATS)
    group.add_argument("--delimiter", metavar="CHAR", help="one character, tab, or space for any white space")
    group.add_argument(
        "--encoding", metavar="NAME", default="utf-8", help="such as cp1252 or utf-16 (default: utf-8)"
    )
    group.add_argument("--header", action="store_const", const=True, help="the first row holds the names")
    group.add_argument("--no-header", action="store_const", const=False, dest="header", help="it holds data")
    more = "more marks for a gap, in every column, or in one as COL=999"
    group.add_argument("--na", metavar="A,B", action="append", default=[], help=more)


def reading(arguments: argparse.Namespace) -> dict[str, Any]:
    return given(arguments, ["format", "delimiter", "encoding", "header"])


def add_columns(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("columns", "Give a column by its name, or by its number from 1.")
    add = group.add_argument
    add("--target", metavar="COL", help="the column to predict; the last, in ARFF or without a header")
    example = "the target and terms in R's notation: 'y ~ a*b + log(c) + C(d)'"
    add("--formula", metavar="TEXT", action="append", help=example)
    add("--positive", metavar="LABEL", help="the positive class of two (default: the later in sorted order)")
    add("--features", metavar="A,B", action="append", help="use only these columns")
    add("--ignore", metavar="A,B", action="append", help="leave these out")
    add("--categorical", metavar="A,B", action="append", help="treat these numbers as categories")
    add("--exact", metavar="A,B", action="append", help="keep their spellings apart, as in AA and Aa")
    add("--text", metavar="A,B", action="append", help="free text: make a 0/1 term for each word")
    add("--weights", metavar="COL", help="a row of weight k counts k times")
    add(
        "--trials", metavar="COL", help="the target counts the successes among these trials; A+B adds columns"
    )
    add("--cluster", metavar="COL", action="append", help="rows that share a value are repeated measurements")
    add(
        "--reference",
        metavar="COL=LEVEL",
        action="append",
        help="a column's base level, or the target's base class (default: the first)",
    )
    add("--min-level", metavar="N", type=int, help="pool the levels that have fewer than N rows")
    add("--missing", choices=["drop", "fill"], help="drop rows with gaps (default), or fill the gaps")
    add(
        "--scale",
        choices=SCALES,
        help="of numeric columns (default: auto, which is standard but keeps a sparse file sparse)",
    )
    add("--degree", metavar="N", type=int, help="add products of numeric columns, up to this degree")


def columns(arguments: argparse.Namespace, table: Table) -> dict[str, Any]:
    options = given(arguments, ["target", "positive", "weights", "trials", "cluster"])
    if arguments.formula:
        options["formula"], *others = arguments.formula
        if others:
            raise InputError("--formula is given more than once. Run the command once for each formula.")
    options |= given(arguments, ["min_level", "missing", "scale", "degree"])
    for name, lists in given(arguments, ["features", "ignore", "categorical", "exact", "text", "na"]).items():
        options[name] = names(lists, table)
    if arguments.reference:
        options["reference"] = dict(_reference(text, table) for text in arguments.reference)
    return options


def names(lists: Iterable[str], table: Optional[Table] = None) -> list[str]:
    """The items of some comma-separated lists. One that has a comma needs quotes, unless it is a column."""
    found = []
    for text in lists:
        is_one = (table is not None and table.find(text) is not None) or printable(text) != text
        found += [text] if is_one else [name for name in next(csv.reader([text])) if name.strip()]
    return found


def _reference(text: str, table: Table) -> tuple[str, str]:
    if "=" not in text:
        raise InputError(f"--reference takes COL=LEVEL, such as sex=male, not {quote(text)}.")
    return split_setting(text, table)


def add_saved_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help=MODEL)
    parser.add_argument("data", metavar="DATA", help=DATA)
    parser.add_argument(
        "--threshold",
        metavar="P",
        type=float,
        help="the probability above which a row is positive (default: the model's, or 0.5)",
    )


def add_setting(group: Any, name: str, before: str = "") -> None:
    """The option for one of the estimators' settings."""
    default, (_, _, parse, choices), meaning = SETTINGS[name]
    how: dict[str, Any] = {"action": "store_const", "const": True}
    if parse is not None:
        how = {"choices": choices} if choices else {"type": parse, "metavar": "N" if parse is int else "X"}
        meaning += "" if default is None else f" (default: {default})"
    group.add_argument(flag(name), help=before + meaning, **how)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")


def given(arguments: argparse.Namespace, options: Iterable[str]) -> dict[str, Any]:
    """Those of the options that the user gave."""
    return {name: getattr(arguments, name) for name in options if getattr(arguments, name, None) is not None}
