"""Refuse, before any fitting, the figures that would not be valid for a model."""

from typing import Any

from ..errors import InputError
from ..fitted.tuning import TUNABLE
from ..spelling import either, option
from .settings import is_tuned

BIASED = "a penalty biases the estimates on purpose"


def check_inference(estimator: Any, subject: str) -> None:
    """Errors and tests need the likelihood of the rows, maximised for a model that they did not choose."""
    part = estimator._part()
    if part._model != "logistic":
        raise InputError(
            f"{subject} needs the likelihood of the classes, which only logistic regression has.",
            f"Leave it out, or use {either('--model logistic', 'LogisticRegression')}.",
        )
    settings = vars(part)
    obstacles = [(name, "the same rows choose the model") for name in TUNABLE if is_tuned(settings.get(name))]
    obstacles = obstacles or [
        (name, reason)
        for name, is_given, reason in [
            ("kernel", part.kernel != "linear", f"a kernel needs a penalty, and {BIASED}"),
            ("l1", part.l1, BIASED),
            ("l2", part.l2 not in ("auto", 0), BIASED),
            ("class_weight", part.class_weight, "class weights are not counts of rows"),
        ]
        if is_given
    ]
    if obstacles:
        names, reason = " and ".join(option(name) for name, _ in obstacles), obstacles[0][1]
        raise InputError(
            f"{subject} is not valid with {names}: {reason}.", f"Leave out {names}, or {subject}."
        )
