"""Refuse, before any fitting, the figures that would not be valid for a model."""

from typing import Any

from ..errors import InputError
from ..spelling import either, option
from .solving import tuned_settings

BIASED = "a penalty biases the estimates on purpose"


def checked_requests(
    estimator: Any, by_term: list[str], classes: int, has_clusters: bool, is_split: bool
) -> list[str]:
    """The options that ask for inference, if all are valid. `by_term` has any of "tests" and "effects".

    Clusters shape any folds and held-out rows. Without those, all that they can change is the errors.
    """
    settings, asked = vars(estimator._part()), [option(name, True) for name in by_term]
    for subject in asked:
        check_inference(estimator, subject)
        if classes > 2 and estimator._strategy(classes):
            raise InputError(
                f"{subject} needs one model of all the classes, and not fits between two at a time.",
                f"Use softmax regression: leave out {option('multiclass')}, and any {option('firth')}.",
            )
    profiles = [option("intervals", "profile")] * (settings.get("intervals") == "profile")
    if not has_clusters:
        return asked + profiles
    cluster = option("cluster")
    if settings.get("firth"):
        raise InputError(
            f"Firth's estimate takes the rows to be independent, so it is not valid with {cluster}.",
            f"Leave out {option('firth')}. Under separation, the finite terms still get their errors.",
        )
    if ratios := [option("tests", True)] * ("tests" in by_term) + profiles:
        raise InputError(
            f"{ratios[0]} is not valid with {cluster}: a likelihood ratio needs independent rows.",
            "Leave it out, and read the Wald tests and intervals, which allow for the clusters.",
        )
    if is_split or tuned_settings(estimator) or estimator._calibrates():
        return asked
    check_inference(
        estimator, cluster, f" To keep clusters together in a score, add {option('holdout', 0.2)}."
    )
    return [*asked, cluster]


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
