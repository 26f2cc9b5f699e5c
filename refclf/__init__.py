"""The reference implementation of linear classifiers, in pure Python."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Each name is imported when it is first used, so that reading one algorithm does not load the library.
_HOMES = {
    "SVM": "estimators.svm",
    "ConvergenceError": "errors",
    "InputError": "errors",
    "LPSeparator": "estimators.lp",
    "LimitError": "errors",
    "LogisticRegression": "estimators.logistic",
    "Model": "model",
    "NoOptimumError": "errors",
    "NotFittedError": "errors",
    "OneVsOne": "estimators.multiclass",
    "OneVsRest": "estimators.multiclass",
    "Perceptron": "estimators.perceptron",
    "PositiveUnlabeled": "estimators.positive_unlabeled",
    "RefclfError": "errors",
    "SeparationWarning": "errors",
    "compare": "evaluation.comparison",
    "fit": "training",
    "load": "model",
    "read_table": "data.formats.reading",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:  # the same names, for editors and type checkers
    from .data.formats.reading import read_table as read_table
    from .errors import *  # noqa: F403
    from .estimators.logistic import LogisticRegression as LogisticRegression
    from .estimators.lp import LPSeparator as LPSeparator
    from .estimators.multiclass import OneVsOne as OneVsOne
    from .estimators.multiclass import OneVsRest as OneVsRest
    from .estimators.perceptron import Perceptron as Perceptron
    from .estimators.positive_unlabeled import PositiveUnlabeled as PositiveUnlabeled
    from .estimators.svm import SVM as SVM
    from .evaluation.comparison import compare as compare
    from .model import Model as Model
    from .model import load as load
    from .training import fit as fit


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    try:  # `import refclf` is enough to reach a module too, as in `refclf.limits`
        return import_module(f"{__name__}.{name}")
    except ModuleNotFoundError:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}") from None


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
