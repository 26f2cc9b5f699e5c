"""Every setting of every estimator, declared once.

The constructors, their documentation, their checks and the options of `refclf fit` are made from this table.
"""

import math
import operator
import re
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, Callable, NamedTuple, Optional

from .. import limits
from ..errors import InputError
from ..fitted.fit import KERNELS
from ..spelling import either, option


class Values(NamedTuple):
    """What a setting may be."""

    words: str
    accepts: Callable[[Any], bool]
    parse: Optional[Callable[[str], Any]] = None  # from the command line
    choices: Sequence[str] = ()


class Setting(NamedTuple):
    default: Any  # if it is None, then None is accepted too
    values: Values
    meaning: str


def is_finite(value: Any) -> bool:
    """Whether the value is a real number that a float can hold."""
    try:
        return math.isfinite(value)
    except (TypeError, ValueError, OverflowError):
        return False


def one_of(*names: str, other: str = "", is_other: Callable[[Any], bool] = lambda _: False) -> Values:
    words = "one of " + ", ".join(map(repr, names)) + (f", or {other}" if other else "")
    return Values(words, lambda x: x in names if isinstance(x, str) else is_other(x), str, names)


def whole(least: int, most: float = math.inf) -> Values:
    words = f"a whole number, {least} or more" if most == math.inf else f"a whole number, {least} to {most}"
    return Values(words, lambda x: hasattr(x, "__index__") and least <= operator.index(x) <= most, int)


def is_tuned(value: Any) -> bool:
    """Whether a setting's value asks for cross-validation: it is "cv", or a list of candidates."""
    if isinstance(value, str):
        return value == "cv"
    return hasattr(value, "__iter__") and getattr(value, "ndim", 1) > 0


def candidates_of(value: Any) -> list[Any]:
    """The items of a list, or else the one value."""
    return list(value) if is_tuned(value) and not isinstance(value, str) else [value]


def tunable(number: Values, *names: str) -> Values:
    """Such a number, a list of them, or one of the names."""

    def accepts(value: Any) -> bool:
        if isinstance(value, (str, bytes, Mapping)):
            return value in (*names, "cv")
        if not is_tuned(value):
            return number.accepts(value)
        return hasattr(value, "__len__") and len(value) > 0 and all(map(number.accepts, value))

    def parse(text: str) -> Any:
        if re.search(r",0\d", text):  # 1,000 or 0,05 is one number, in a form that is not read
            return text
        try:
            return list(map(float, text.split(","))) if "," in text else float(text)
        except ValueError:
            return text  # a name, or else a mistake that `accepts` reports

    words = f"{number.words}; or a list of such numbers; or {' or '.join(map(repr, [*names, 'cv']))}"
    return Values(words, accepts, parse)


def _are_class_weights(value: Any) -> bool:
    return isinstance(value, Mapping) and all(map(POSITIVE.accepts, value.values()))


FINITE = Values("a finite number", is_finite, float)
POSITIVE = Values("a finite number above 0", lambda x: is_finite(x) and x > 0, float)
COST = Values(
    "a number above 0, or inf",
    lambda x: POSITIVE.accepts(x) or (isinstance(x, Real) and x == math.inf),
    float,
)
PENALTY = Values("a finite number, 0 or more", lambda x: is_finite(x) and x >= 0, float)
SWITCH = Values("True or False", lambda x: x in (False, True))

SETTINGS = {
    "l2": Setting(
        "auto",
        tunable(PENALTY, "auto"),
        "the L2 penalty; auto is none, but 1 for a kernel, or without l1 for words or separated data",
    ),
    "l1": Setting(0.0, tunable(PENALTY), "the lasso's penalty, which sets some coefficients to exactly 0"),
    "solver": Setting(
        "auto",
        one_of("auto", "newton", "gd", "cg", "bfgs", "lbfgs"),
        "the optimiser; auto is Newton, truncated on wide data",
    ),
    "firth": Setting(
        False,
        SWITCH,
        "use Firth's estimate, for two classes, which is finite on separated data",
    ),
    "intervals": Setting(
        "auto",
        one_of("auto", "wald", "profile"),
        "profile gives likelihood-ratio intervals and p-values; auto is wald, but profile with firth",
    ),
    "C": Setting(
        1.0, tunable(COST), "the price of each unit by which a row falls short; inf is the hard margin"
    ),
    "variant": Setting(
        "pocket", one_of("pocket", "plain", "averaged"), "keep the best coefficients, the last, or their mean"
    ),
    "epochs": Setting(None, whole(1), "the most passes; by default 20,000 / rows, within 10 to 1,000"),
    "learning_rate": Setting(1.0, POSITIVE, "the size of each step"),
    "rule": Setting(
        "rosenblatt", one_of("rosenblatt", "trick"), "the update, for labels -1 and 1 or 0 and 1"
    ),
    "order": Setting(
        None,
        one_of("shuffled", "given", "random", "misclassified"),
        "the rows of an epoch; by default shuffled, or random (with replacement) for the trick",
    ),
    "start": Setting(
        None,
        one_of("zeros", "ones", "random", other="a list (b, w...)", is_other=lambda _: True),
        "the first coefficients; by default zeros, or ones for the trick",
    ),
    "calibrate": Setting(False, SWITCH, "give probabilities, by Platt's method on out-of-fold scores"),
    "folds": Setting(5, whole(2), "the folds that tune, calibrate or estimate the label frequency"),
    "jobs": Setting(1, whole(1), "the processes that share the folds, which changes no result"),
    "seed": Setting(0, whole(0), "the seed of every random choice"),
    "kernel": Setting(
        "linear", one_of(*KERNELS, other="a function of two rows", is_other=callable), "the kernel"
    ),
    "gamma": Setting(
        None, tunable(POSITIVE), "the scale of poly and rbf; by default 1 / (columns x variance of the cells)"
    ),
    "kernel_degree": Setting(3, whole(1, limits.DEGREE), "the degree of poly"),
    "coef0": Setting(1.0, FINITE, "the constant of poly"),
    "multiclass": Setting(
        "auto",
        one_of("auto", "ovr", "ovo"),
        "one-vs-rest or one-vs-one; auto is softmax for linear logistic fits, ovo for the SVM, else ovr",
    ),
    "class_weight": Setting(
        None,
        one_of("balanced", other="a dict from labels to numbers above 0", is_other=_are_class_weights),
        "a weight for each class; balanced gives every class the same total",
    ),
}


def require(name: str, value: object, values: Values) -> None:
    if not values.accepts(value):
        raise InputError(f"{either(option(name), name)} must be {values.words}, not {value!r:.40}.")


def check_settings(settings: Mapping[str, Any]) -> None:
    """Raise InputError if a setting has a value that it cannot take."""
    for name, value in settings.items():
        if name in SETTINGS and not (value is None and SETTINGS[name].default is None):
            require(name, value, SETTINGS[name].values)


def constructor(names: Sequence[str]) -> Callable[..., None]:
    """An `__init__` that keeps these settings as given.

    It is compiled, as a dataclass's is, because `help` and scikit-learn read a real signature.
    """
    parameters = "".join(f", {name}={SETTINGS[name].default!r}" for name in names)
    body = "; ".join(f"self.{name} = {name}" for name in names)
    made: dict[str, Callable[..., None]] = {}
    exec(f"def __init__(self, *{parameters}): {body}", made)
    return made["__init__"]


def documentation(names: Sequence[str]) -> str:
    """The section of a class's docstring that lists these settings."""
    lines = []
    for name in names:
        default, values, meaning = SETTINGS[name]
        allowed = values.words if default is not None else f"None, or {values.words}"
        lines.append(f"    {name}: {meaning[0].upper()}{meaning[1:]}. It may be {allowed}.\n")
    return "\nArgs:\n" + "".join(lines)
