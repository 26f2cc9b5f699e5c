"""Refuse, before any fitting, the figures that would not be valid for a model."""

from typing import Any

from ..errors import InputError
from ..spelling import either, option
from .solving import tuned_settings

BIASED = "a penalty biases the estimates on purpose"


def check_cluster(estimator: Any, is_split: bool) -> None:
    """Clusters shape any folds and held-out rows. Without those, all that they can change is the errors."""
    settings, subject = vars(estimator._part()), option("cluster")
    if settings.get("firth"):
        raise InputError(
            f"Firth's estimate takes the rows to be independent, so it is not valid with {subject}.",
            f"Leave out {option('firth')}. Under separation, the finite terms still get their errors.",
        )
    if settings.get("intervals") == "profile":
        refuse_with_clusters(option("intervals", "profile"))
    if not (is_split or tuned_settings(estimator) or estimator._calibrates()):
        check_inference(
            estimator, subject, f" To keep clusters together in a score, add {option('holdout', 0.2)}."
        )


def refuse_with_clusters(subject: str) -> None:
    raise InputError(
        f"{subject} is not valid with {option('cluster')}: a likelihood ratio needs independent rows.",
        "Leave it out, and read the Wald tests and intervals, which allow for the clusters.",
    )


def check_reference(estimator: Any, classes: int) -> None:
    if classes > 2 and (estimator._strategy(classes) or estimator._depends_on_units()):
        raise InputError(
            "Only softmax regression without a penalty has a reference class. This model treats all alike.",
            f"Leave the target out of {option('reference')}.",
        )


def check_inference(estimator: Any, subject: str, other_way: str = "") -> None:
    """Errors and tests need the likelihood of the rows, maximised for a model that they did not choose."""
    part = estimator._part()
    if part._model != "logistic":
        raise InputError(
            f"{subject} needs the likelihood of the classes, which only logistic regression has.",
            f"Leave it out, or use {either('--model logistic', 'LogisticRegression')}.{other_way}",
        )
    obstacles = [(name, "the same rows choose the model") for name in tuned_settings(estimator)]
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
            f"{subject} is not valid with {names}: {reason}.", f"Leave out {names}, or {subject}.{other_way}"
        )
