"""What every estimator has: scikit-learn's habits, round a `Fit`."""

import textwrap
from typing import TYPE_CHECKING, Any, Callable, ClassVar, Optional, TypeVar

from ..errors import InputError, NotFittedError
from ..fitted import predict
from ..fitted.details import ForeignDetails
from ..fitted.fit import LOGISTIC, Fit, Kind, Rule, Step, calibrated_parts, leaves
from ..fitted.sample import Legend, Sample
from ..fitted.tuning import Tuning
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, all_finite, dot
from ..report.calibration import way_to_probabilities
from ..report.description import describe_fit, warn_of_fallback
from ..report.largest import with_spreads
from ..text import as_text, distinct_terms
from . import inputs, settings
from .catalogue import MODELS, WRAPPER, estimator_of
from .design_input import Expected, checked_design
from .fitting import solve

TAKES_ANY_KEYWORD = 0x08  # inspect.CO_VARKEYWORDS, without the time that importing inspect takes

Self = TypeVar("Self", bound="Classifier")


class Classifier:
    """Every estimator is one of these. Results are lists, or arrays for a caller who gives arrays."""

    _model: ClassVar[str] = ""  # its name in the catalogue
    _usual_strategy: ClassVar[str] = "ovr"  # what multiclass="auto" means

    def __init_subclass__(cls, model: str = "") -> None:
        """A subclass that names its model gets that model's settings."""
        cls._model = model or cls._model
        if model and (names := MODELS[model].settings) not in ((), WRAPPER):
            cls.__init__ = settings.constructor(names)  # type: ignore[method-assign]
            cls.__doc__ = textwrap.dedent("    " + (cls.__doc__ or "")) + settings.documentation(names)

    def __init__(self, **settings: Any) -> None:
        vars(self).update(settings)

    if TYPE_CHECKING:  # the settings are attributes, which a type checker cannot read from their table

        def __getattr__(self, name: str) -> Any: ...

    # Settings

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments; with `deep`, those of an inner estimator too, as `estimator__C`."""
        code = type(self).__init__.__code__
        names = [name for name in vars(self) if name == name.strip("_")]
        if not code.co_flags & TAKES_ANY_KEYWORD:
            names = list(code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount])
        params = {name: getattr(self, name) for name in names}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params.update({f"{name}__{inner}": v for inner, v in value.get_params().items()})
        return params

    def set_params(self: Self, **params: Any) -> Self:
        """Change settings by name. They are checked, and take effect, at the next `fit`."""
        for name in sorted(params, key=lambda name: "__" in name):
            if name not in self.get_params():
                known = ", ".join(self.get_params())
                raise InputError(f"{type(self).__name__} has no setting {name!r}. It has {known}.")
            outer, _, inner = name.partition("__")
            if inner:
                getattr(self, outer).set_params(**{inner: params[name]})
            else:
                setattr(self, name, params[name])
        return self

    def __repr__(self) -> str:
        defaults = {name: repr(setting.default) for name, setting in settings.SETTINGS.items()}
        given = [f"{n}={v!r}" for n, v in self.get_params(deep=False).items() if repr(v) != defaults.get(n)]
        return f"{type(self).__name__}({', '.join(given)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        is_pu = self._model == "pu"  # it has two classes, and predicts the truth instead of the labels
        tags = ClassifierTags(poor_score=is_pu, multi_class=not is_pu)
        return Tags("classifier", TargetTags(True), classifier_tags=tags, input_tags=InputTags(sparse=True))

    # Fitting

    def fit(self: Self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from rows of numbers, dense or sparse, and their labels. A row of weight k counts k times."""
        return self._fit(X, y, sample_weight, None)

    def _fit(self: Self, X: Any, y: Any, sample_weight: Any, validation: Any) -> Self:
        vars(self).pop("_fitted", None)  # a fit that fails leaves the estimator unfitted
        sample, classes, habits = inputs.checked_sample(X, y, sample_weight, validation)
        legend = Legend(distinct_terms(sample.terms), list(map(str, classes)))
        self._fitted, self._habits = with_spreads(solve(self, sample, classes, legend), sample), habits
        warn_of_fallback(self._fitted, legend, stacklevel=4)
        return self

    def _solve(self, sample: Sample) -> Fit:
        """The rule, the evidence and any details, or else an error. This is all that a subclass must have."""
        raise NotImplementedError

    def _check_settings(self) -> None:
        """Raise InputError unless the settings are valid, and suit each other."""
        settings.check_settings(vars(self))

    def _check_size(self, rows: int, width: int, classes: int) -> None:
        """Raise LimitError if one fit of this size is past a limit of this model."""

    def _depends_on_units(self) -> bool:
        """Whether scaling the columns would change the predictions."""
        return True

    def _strategy(self, classes: int) -> str:
        """How so many classes are split into fits to two; empty if they are not."""
        chosen = getattr(self, "multiclass", "auto")
        return "" if classes == 2 else self._usual_strategy if chosen == "auto" else chosen

    def _part(self) -> "Classifier":
        """The estimator that solves each of those fits."""
        return self

    def _tuned_by(self) -> "Classifier":
        """The estimator whose scores on held-out rows choose this one's settings."""
        return self

    def _calibrates(self) -> bool:
        return bool(getattr(self._part(), "calibrate", False))

    def _link(self) -> Optional[str]:
        if self._calibrates():
            return LOGISTIC
        return MODELS[self._model].link if self._model in MODELS else None

    def _kind(self) -> Kind:
        params = (
            {name: getattr(self, name) for name in MODELS[self._model].kept_settings} if self._model else {}
        )
        inner = {name: value._kind() for name, value in params.items() if isinstance(value, Classifier)}
        return Kind(self._model or type(self).__name__, params | inner)

    def _holding(self: Self, fit: Fit, habits: inputs.Habits) -> Self:
        """A copy of this estimator that has the given fit."""
        copy: Self = inputs.clone(self)
        copy._fitted, copy._habits = fit, habits
        return copy

    # Predicting

    def _scores(self, X: Any) -> Matrix:
        fit = self.fit_
        expected = Expected(len(fit.terms), self._habits.names, self._habits.dicts, type(self).__name__)
        scores = predict.scores(fit, checked_design(X, expected).matrix)
        for i, row in enumerate(scores):
            if not all_finite(row):
                raise InputError(f"Row {i} of X is so large that its score overflows. Check its values.")
        return scores

    def decision_function(self, X: Any) -> Any:
        """With two classes, each row's score, above 0 for the second class. With more, a score for each.

        Under `calibrate=True` the scores are those after calibration, so that they agree with `predict`.
        """
        return inputs.like(X, [row if len(row) > 1 else row[0] for row in self._scores(X)])

    def predict(self, X: Any) -> Any:
        """Each row's label: the class with the largest score, and the first if several tie."""
        return inputs.like(X, self._labels(X))

    def _labels(self, X: Any) -> list[Any]:
        classes = self.fit_.classes
        return [classes[predict.decide(self.fit_, row)] for row in self._scores(X)]

    @property
    def predict_proba(self) -> Callable[[Any], Any]:
        """`predict_proba(X)`: each row's probability of each class. Only a model that has them has this."""
        return self._through_link(predict.probabilities, "predict_proba")

    @property
    def predict_log_proba(self) -> Callable[[Any], Any]:
        """`predict_log_proba(X)`: their logs, which stay finite where a probability rounds to 0."""
        return self._through_link(predict.log_probabilities, "predict_log_proba")

    def _through_link(self, convert: Callable[[Fit, Vector], Vector], name: str) -> Callable[[Any], Any]:
        if hasattr(self, "_fitted"):
            link = self.fit_.link
        else:  # votes are not probabilities
            link = None if self._strategy(3) == "ovo" and not self._calibrates() else self._link()
        if link is None:
            way = way_to_probabilities(self._part()._model)
            raise AttributeError(
                f"{self!r} gives no probabilities. Use decision_function for its scores. {way}"
            )

        def method(X: Any) -> Any:
            fit = self.fit_
            return inputs.like(X, [convert(fit, row) for row in self._scores(X)])

        method.__name__ = name  # scikit-learn's scorers look at it
        return method

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy: the share of the rows, by weight, that are predicted right."""
        predicted = self._labels(X)
        if not predicted:
            raise InputError("X has no rows to score.")
        labels = inputs.checked_labels(y, len(predicted))
        weights = inputs.checked_weights(sample_weight, len(predicted))
        return dot(weights, [1.0 if a == b else 0.0 for a, b in zip(predicted, labels)]) / sum(weights)

    # Reading the fit

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fitted")

    @property
    def fit_(self) -> Fit:
        """The whole result, as one immutable value. The other fitted attributes read it."""
        if not hasattr(self, "_fitted"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first.")
        return self._fitted

    def _details(self) -> list[Any]:
        return [leaf.details for leaf in leaves(self.fit_)]

    def _rules(self) -> list[Rule]:
        return [leaf.rule for leaf in leaves(self.fit_) if leaf.rule is not None]

    @property
    def classes_(self) -> Any:
        """The labels in sorted order. Of two, the second is positive."""
        return inputs.as_result(list(self.fit_.classes), self._habits.label_arrays)

    @property
    def n_features_in_(self) -> int:
        """The number of columns."""
        return len(self.fit_.terms)

    @property
    def feature_names_in_(self) -> list[str]:
        """The names of the columns, if they had names."""
        if not (self.fit_ and self._habits.names):
            raise AttributeError("The columns that were fitted had no names.")
        return list(self._habits.names)

    @property
    def coef_(self) -> Any:
        """The coefficients w: one row for two classes, else one for each class or pair of classes."""
        rules = self._rules()
        if not rules or any(rule.kernel for rule in rules):
            raise AttributeError("Only refclf's linear models have coef_. Under a kernel there is no such w.")
        return inputs.as_result([list(w) for rule in rules for w in rule.weights], self._habits.arrays)

    @property
    def intercept_(self) -> Any:
        """The bias b that goes with each row of `coef_`."""
        intercepts = [b for rule in self._rules() for b in rule.intercepts]
        return inputs.as_result(intercepts, self._habits.arrays)

    @property
    def parts_(self) -> list[Any]:
        """The two-class estimators of one-vs-rest or one-vs-one; else empty."""
        return [
            fit.details.estimator
            if isinstance(fit.details, ForeignDetails)
            else estimator_of(fit.kind)._holding(fit, self._habits)
            for fit in calibrated_parts(self.fit_)
        ]

    @property
    def tuning_(self) -> Optional[Tuning]:
        """If a setting was a list or "cv": the `candidates` with their scores, and the `chosen` settings."""
        return self.fit_.tuning

    @property
    def history_(self) -> list[Step]:
        """The solver's steps."""
        return list(self.fit_.history)

    @property
    def objective_(self) -> Optional[float]:
        """The value of the objective, summed over any parts."""
        return self.fit_.evidence.objective

    @property
    def converged_(self) -> bool:
        """Whether the optimum is certified or, for a perceptron, whether it made a clean pass."""
        return self.fit_.evidence.converged

    @property
    def optimality_(self) -> Optional[float]:
        """The certificate: a measure free of units that is 0 at the optimum."""
        return self.fit_.evidence.optimality

    @property
    def n_iter_(self) -> int:
        """The solver's steps, or a perceptron's epochs."""
        return self.fit_.evidence.iterations

    def summary(self, all_terms: bool = False) -> str:
        """The evidence of convergence and the coefficients: of many, only the largest, unless `all_terms`."""
        legend = Legend(distinct_terms(self.fit_.terms), list(map(str, self.fit_.classes)))
        return as_text(describe_fit(self.fit_, legend, all_terms))
