"""The reference implementation of linear classifiers, in pure Python."""

from .data.formats.reading import read_table
from .errors import ConvergenceError, InputError, LimitError, NoOptimumError, NotFittedError, RefclfError
from .estimators.logistic import LogisticRegression
from .estimators.lp import LPSeparator
from .estimators.multiclass import OneVsOne, OneVsRest
from .estimators.perceptron import Perceptron
from .estimators.positive_unlabeled import PositiveUnlabeled
from .estimators.svm import SVM
from .evaluation.comparison import compare
from .model import Model, load
from .training import fit

__version__ = "0.1.0"

__all__ = [
    "SVM",
    "ConvergenceError",
    "InputError",
    "LPSeparator",
    "LimitError",
    "LogisticRegression",
    "Model",
    "NoOptimumError",
    "NotFittedError",
    "OneVsOne",
    "OneVsRest",
    "Perceptron",
    "PositiveUnlabeled",
    "RefclfError",
    "compare",
    "fit",
    "load",
    "read_table",
]
