"""`refclf fit`."""

import argparse
import os
from typing import Any

from ..data.formats.reading import read_table
from ..data.output import check_output
from ..errors import InputError
from ..estimators.catalogue import MODELS, WRAPPER, estimator_of
from ..estimators.settings import SETTINGS
from ..estimators.solving import tuned_settings
from ..fitted.fit import Kind
from ..spelling import flag
from ..training import fit
from . import options, terminal
from .status import showing

# Each setting is an option, and is an error for a model that lacks it. Every model takes --seed.
OPTIONS = [name for name in SETTINGS if name != "seed"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "refclf fit DATA [--target COL] [--model NAME] [-o MODEL.json] [options]"
    parser.add_argument("data", metavar="DATA", help=options.DATA)
    parser.add_argument("-o", "--output", metavar="MODEL.json", help="save the model")
    parser.add_argument("--report", metavar="FILE.html", help="write a page with the summary and figures")
    parser.add_argument(
        "--coefficients", metavar="FILE.csv", help="write every coefficient, in full precision"
    )
    parser.add_argument(
        "--holdout",
        metavar="SHARE",
        type=float,
        help="keep a share such as 0.2 out of the fit, and score on it",
    )
    parser.add_argument("--seed", metavar="N", type=int, help="of every random choice (default: 0)")
    parser.add_argument(
        "--threshold",
        metavar="P",
        type=float,
        help="the probability above which a row is positive; it is saved",
    )
    parser.add_argument("--all-terms", action="store_true", help="list every term of a wide model")
    parser.add_argument("--tests", action="store_true", help="a likelihood-ratio test of each whole term")
    parser.add_argument(
        "--effects", action="store_true", help="each column's average effect on the probability"
    )
    options.add_json(parser)
    options.add_columns(parser)
    group = parser.add_argument_group("model")
    models = [name for name, entry in MODELS.items() if entry.settings != WRAPPER]
    group.add_argument("--model", choices=models, default="logistic", help="(default: logistic)")
    for name in OPTIONS:
        options.add_setting(group, name, "" if _takers(name) == models else ", ".join(_takers(name)) + ": ")
    group.add_argument(
        "--validation", metavar="FILE", help="pu: the rows on which to estimate the label frequency"
    )
    options.add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    estimator = chosen_estimator(arguments)
    outputs = options.given(arguments, ["output", "report", "coefficients"]).values()
    if len({os.path.normcase(os.path.realpath(path)) for path in outputs}) < len(outputs):
        raise InputError("Two of -o, --report and --coefficients name the same file. Give each its own.")
    if arguments.coefficients is not None and arguments.kernel not in (None, "linear"):
        raise InputError(
            "A kernel model has no coefficients to write.", "Leave out --coefficients or --kernel."
        )
    for path in outputs:
        check_output(path, options.given(arguments, ["data", "validation"]).values())
    reading = options.reading(arguments)
    table = read_table(arguments.data, **reading)
    settings = {
        **options.columns(arguments, table),
        **options.given(arguments, ["holdout", "seed", "threshold", "tests", "effects"]),
    }
    if arguments.validation is not None:
        # Unless told how to read it, let the training file's columns settle its layout.
        is_plain = reading == {"encoding": "utf-8"}
        settings["validation"] = (
            arguments.validation if is_plain else read_table(arguments.validation, **reading)
        )
    with showing("Fitting") as status:
        model = fit(table, estimator, **settings)
        if arguments.output is not None:
            model.save(arguments.output)
        if arguments.coefficients is not None:
            model.coefficients(arguments.coefficients)
        if arguments.report is not None:
            status.begin("Writing the report")
            model.report(arguments.report)
    terminal.note(model.account.notes if arguments.json else [])  # the summary has them
    terminal.show(model, arguments.json, all_terms=arguments.all_terms)
    terminal.note(f"Wrote {path}" for path in outputs)
    return 0


def chosen_estimator(arguments: argparse.Namespace) -> Any:
    model, settings = arguments.model, options.given(arguments, OPTIONS)
    for name in settings:
        if model not in _takers(name):
            advice = f"Leave it out, or use --model {' or '.join(_takers(name))}."
            raise InputError(f"--model {model} does not use {flag(name)}.", advice)
    seed = options.given(arguments, ["seed"] if model in _takers("seed") else [])
    estimator = estimator_of(Kind(model, settings | seed))
    estimator._check_settings()
    idle = {
        "coef0": settings.get("kernel") != "poly" and "it needs --kernel poly",
        "kernel_degree": settings.get("kernel") != "poly" and "it needs --kernel poly",
        "gamma": settings.get("kernel", "linear") == "linear" and "it needs --kernel poly or rbf",
        "l2": arguments.firth and "--firth takes its place",
        **dict.fromkeys(["folds", "jobs"], _why_no_folds(arguments, estimator)),
    }
    for name in settings:
        if idle.get(name):
            raise InputError(f"This model does not use {flag(name)}: {idle[name]}.")
    return estimator


def _why_no_folds(arguments: argparse.Namespace, estimator: Any) -> str:
    if tuned_settings(estimator) or arguments.calibrate:
        return ""
    if arguments.model == "pu":
        return "" if arguments.validation is None else "--validation takes its place"
    ways = [f"{flag(name)} cv" for name in ("l2", "C") if arguments.model in _takers(name)]
    ways += ["--calibrate"] * (arguments.model in _takers("calibrate"))
    return f"it needs cross-validation, as with {' or '.join(ways)}"


def _takers(setting: str) -> list[str]:
    return [model for model, entry in MODELS.items() if setting in entry.settings]
