"""The table of models. An entry is a kind of model file and, unless it wraps another, a `--model`."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple, Optional

from ..fitted import details
from ..fitted.fit import LOGISTIC, POSITIVE_ONLY, Kind


class Entry(NamedTuple):
    module: str  # which is imported only when the estimator is needed
    name: str
    settings: Sequence[str]
    details: Any = type(None)
    link: Optional[str] = None

    @property
    def kept_settings(self) -> list[str]:
        """Those that a fit remembers. The number of processes changes no result."""
        return [name for name in self.settings if name != "jobs"]


KERNEL = ("kernel", "gamma", "kernel_degree", "coef0")
CLASSES = ("multiclass", "class_weight")
REGRESSION = ("l2", "l1", "solver", "firth", *KERNEL)
FOLDS = ("folds", "seed", "jobs")
MARGINS = (*CLASSES, "calibrate", *FOLDS)
EPOCHS = ("variant", "epochs", "learning_rate", "rule", "order", "start")
WRAPPER = ("estimator",)

MODELS = {
    "logistic": Entry(
        ".logistic",
        "LogisticRegression",
        (*REGRESSION, "intervals", *CLASSES, *FOLDS),
        details.LogisticDetails,
        LOGISTIC,
    ),
    "perceptron": Entry(".perceptron", "Perceptron", (*EPOCHS, *KERNEL, *MARGINS), details.PerceptronDetails),
    "lp": Entry(".lp", "LPSeparator", MARGINS, details.LPDetails),
    "svm": Entry(".svm", "SVM", ("C", *KERNEL, *MARGINS), details.SVMDetails),
    "pu": Entry(
        ".positive_unlabeled",
        "PositiveUnlabeled",
        (*FOLDS, *REGRESSION),
        details.PositiveOnlyDetails,
        POSITIVE_ONLY,
    ),
    "one-vs-rest": Entry(".multiclass", "OneVsRest", WRAPPER),
    "one-vs-one": Entry(".multiclass", "OneVsOne", WRAPPER),
}


def estimator_of(kind: Kind) -> Any:
    """An unfitted estimator of this kind."""
    entry = MODELS[kind.model]
    settings = {name: estimator_of(x) if isinstance(x, Kind) else x for name, x in kind.settings.items()}
    return getattr(import_module(entry.module, __package__), entry.name)(**settings)
