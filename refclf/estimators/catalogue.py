"""The table of models. An entry here is a `--model`, and a kind of model file."""

from .base import Classifier
from .logistic import LogisticRegression
from .lp import LPSeparator
from .multiclass import OneVsOne, OneVsRest
from .perceptron import Perceptron
from .positive_unlabeled import PositiveUnlabeled
from .svm import SVM

MODELS: dict[str, type[Classifier]] = {
    "logistic": LogisticRegression,
    "perceptron": Perceptron,
    "lp": LPSeparator,
    "svm": SVM,
    "pu": PositiveUnlabeled,
}

# These take another estimator, so they can be saved but are no `--model`.
KINDS: dict[str, type[Classifier]] = {**MODELS, "one-vs-rest": OneVsRest, "one-vs-one": OneVsOne}


def kind_of(estimator: Classifier) -> str:
    """The estimator's name in the table, or else the name of its class."""
    return next((name for name, kind in KINDS.items() if type(estimator) is kind), type(estimator).__name__)
