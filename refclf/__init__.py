"""The reference implementation of linear classifiers, in pure Python."""

from .errors import ConvergenceError, InputError, LimitError, NoOptimumError, NotFittedError, RefclfError
from .estimators.logistic import LogisticRegression
from .estimators.lp import LPSeparator
from .estimators.multiclass import OneVsOne, OneVsRest
from .estimators.perceptron import Perceptron
from .estimators.positive_unlabeled import PositiveUnlabeled
from .estimators.svm import SVM

__version__ = "0.1.0"
