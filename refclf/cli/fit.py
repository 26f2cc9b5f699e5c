"""`refclf fit`."""

import argparse
import os
from typing import Any, Union

from ..data.formats.reading import read_table
from ..data.output import check_output
from ..errors import InputError
from ..estimators import kernel_classifier, logistic, perceptron
from ..estimators.base import Classifier
from ..estimators.catalogue import MODELS
from ..training import fit
from . import options, terminal


def penalty(text: str) -> Union[str, float]:
    return text if text == "auto" else float(text)


# Each is the estimators' keyword argument of the same name, and is an error for a model that lacks it.
SETTINGS: dict[str, dict[str, Any]] = {
    "l2": {
        "metavar": "X",
        "type": penalty,
        "help": "logistic, pu: the penalty; auto (default) is none unless the data is separated",
    },
    "firth": {
        "action": "store_const",
        "const": True,
        "help": "logistic, pu: Firth's estimate, finite on separated data",
    },
    "solver": {
        "choices": ["auto", *logistic.SOLVERS],
        "help": "logistic, pu: auto is Newton, or L-BFGS on wide data",
    },
    "C": {
        "metavar": "X",
        "type": float,
        "help": "svm: the price of slack (default: 1); inf is the hard margin",
    },
    "kernel": {"choices": kernel_classifier.NAMES, "help": "all but lp (default: linear)"},
    "gamma": {
        "metavar": "X",
        "type": float,
        "help": "poly, rbf (default: 1 / (columns x variance of the cells))",
    },
    "kernel_degree": {"metavar": "N", "type": int, "help": "poly (default: 3)"},
    "coef0": {"metavar": "X", "type": float, "help": "poly (default: 1)"},
    "variant": {
        "choices": perceptron.VARIANTS,
        "help": "perceptron: keep the best (default), last or mean weights",
    },
    "epochs": {
        "metavar": "N",
        "type": int,
        "help": "perceptron: the most passes (default: 20,000 / rows, within 10 to 1,000)",
    },
    "learning_rate": {"metavar": "X", "type": float, "help": "perceptron (default: 1)"},
    "rule": {"choices": perceptron.RULES, "help": "perceptron (default: rosenblatt)"},
    "order": {"choices": perceptron.ORDERS, "help": "perceptron (default: shuffled; random for the trick)"},
    "start": {"choices": perceptron.STARTS, "help": "perceptron (default: zeros; ones for the trick)"},
    "folds": {
        "metavar": "N",
        "type": int,
        "help": "pu: of the cross-fitting, without --validation (default: 5)",
    },
    "multiclass": {
        "choices": ["auto", "ovr", "ovo"],
        "help": "auto is softmax for logistic, ovo for svm, else ovr",
    },
    "class_weight": {"choices": ["balanced"], "help": "give every class the same total weight"},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "refclf fit DATA [--target COL] [--model NAME] [-o MODEL.json] [options]"
    parser.add_argument("data", metavar="DATA", help=options.DATA)
    parser.add_argument("-o", "--output", metavar="MODEL.json", help="save the model")
    parser.add_argument("--report", metavar="FILE.html", help="write a page with the summary and figures")
    parser.add_argument(
        "--holdout",
        metavar="SHARE",
        type=float,
        help="keep a share such as 0.2 out of the fit, and score on it",
    )
    parser.add_argument("--seed", metavar="N", type=int, help="of every random choice (default: 0)")
    options.add_json(parser)
    options.add_columns(parser)
    group = parser.add_argument_group("model")
    group.add_argument("--model", choices=list(MODELS), default="logistic", help="(default: logistic)")
    for name, how in SETTINGS.items():
        group.add_argument(_flag(name), **how)
    group.add_argument(
        "--validation", metavar="FILE", help="pu: the rows on which to estimate the label frequency"
    )
    options.add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    estimator = chosen_estimator(arguments)
    outputs = options.given(arguments, ["output", "report"]).values()
    if len({os.path.normcase(os.path.realpath(path)) for path in outputs}) < len(outputs):
        raise InputError("-o and --report name the same file. Give each its own.")
    for path in outputs:
        check_output(path, options.given(arguments, ["data", "validation"]).values())
    reading = options.reading(arguments)
    table = read_table(arguments.data, **reading)
    settings = {**options.columns(arguments, table), **options.given(arguments, ["holdout", "seed"])}
    if arguments.validation is not None:
        # Unless told how to read it, let the training file's columns settle its layout.
        is_plain = reading == {"encoding": "utf-8"}
        settings["validation"] = (
            arguments.validation if is_plain else read_table(arguments.validation, **reading)
        )
    with terminal.progress("Fitting"):
        model = fit(table, estimator, **settings)
        if arguments.output is not None:
            model.save(arguments.output)
        if arguments.report is not None:
            model.report(arguments.report)
    terminal.note(model.account.notes if arguments.json else [])  # the summary has them
    terminal.show(model, arguments.json)
    terminal.note(f"Wrote {path}" for path in outputs)
    return 0


def chosen_estimator(arguments: argparse.Namespace) -> Classifier:
    estimator, settings = MODELS[arguments.model](), options.given(arguments, SETTINGS)
    known = estimator.get_params()
    for name in settings:
        if name not in known:
            takers = " or ".join(model for model, kind in MODELS.items() if name in kind().get_params())
            raise InputError(
                f"--model {arguments.model} does not use {_flag(name)}. "
                f"Leave it out, or use --model {takers}."
            )
    estimator.set_params(**settings, **options.given(arguments, {"seed"} & known.keys()))
    estimator.check_settings()
    unused = estimator.unused_settings()
    if arguments.validation is not None:
        unused["folds"] = "--validation takes its place"
    if idle := sorted(unused.keys() & settings.keys()):
        raise InputError(f"This model does not use {_flag(idle[0])}: {unused[idle[0]]}.")
    return estimator


def _flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")
