"""From a table to a fitted model: choose the columns, hold rows out, encode, fit, and keep the account."""

import os
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Optional

from .data.account import Account
from .data.dataset import Dataset, prepare
from .data.encoding import SCALES, learn_encoding, one_class_levels
from .data.new_rows import read_for
from .data.recipe import Encoding
from .data.sources import Data, as_table, checked_columns, paths_of
from .data.table import Table
from .errors import ConvergenceError, InputError, NoOptimumError
from .estimators.base import Classifier
from .estimators.description import Legend, dependent_terms
from .estimators.diagnosis import diagnose
from .estimators.inputs import Sample, is_finite
from .estimators.logistic import LogisticRegression
from .estimators.settings import check_choice, check_whole, clone, require
from .evaluation.metrics import assess
from .evaluation.splits import check_size, encoded_sample, holdout_split
from .learn.inference import class_totals
from .model import Model, labelled_rows
from .text import counted, joined, quote

DEPENDENT = "a combination of earlier columns"
MOST_LEVELS = 8


def fit(
    data: Data,
    estimator: Optional[Classifier] = None,
    *,
    scale: str = "standard",
    degree: int = 1,
    holdout: Optional[float] = None,
    validation: Optional[Data] = None,
    seed: int = 0,
    **columns: Any,
) -> Model:
    """Do what `refclf fit` does.

    >>> model = fit("sample:penguins", target="sex", ignore=["year"])
    >>> model.account.rows_used, model.encoding.classes
    (333, ['female', 'male'])

    Args:
        data: A path, `"sample:NAME"`, a `Table` from `read_table`, or a dict or data frame of columns.
        estimator: It is copied, not changed. None is `LogisticRegression()`.
        scale: `"standard"`, `"range"` or `"none"`.
        degree: Of explicit polynomial features.
        holdout: The share of each class to keep out of the fit, and score it on.
        validation: For `PositiveUnlabeled`: the rows on which to estimate the label frequency.
        seed: Of the held-out rows. An estimator that needs a seed has its own.
        **columns: `target`, `features`, `ignore`, `categorical`, `weights`, `positive`, `reference` (a dict),
            `min_level` and `missing`, as the options of those names.
    """
    estimator = LogisticRegression() if estimator is None else estimator
    require(isinstance(estimator, Classifier), "estimator", estimator, "one of refclf's, such as SVM()")
    estimator = clone(estimator)
    estimator.check_settings()
    check_choice("scale", scale, SCALES)
    check_whole("seed", seed, 0)
    check_whole("degree", degree, 1)
    if holdout is not None:
        require(is_finite(holdout) and 0 < holdout < 1, "holdout", holdout, "between 0 and 1")
    if validation is not None and not estimator.takes_validation:
        raise InputError("--validation is for --model pu. To score a model on other rows, use evaluate.")
    scale = scale if estimator.depends_on_units() else "none"

    table = as_table(data)
    dataset = prepare(table, **checked_columns(columns))
    used, held_out = holdout_split(dataset, holdout, int(seed)) if holdout else (None, [])
    encoding = learn_encoding(dataset, used, scale=scale, degree=int(degree))
    others = None
    if validation is not None:
        other_table = as_table(validation, lambda path: read_for(encoding, path))
        weights = None if dataset.weights is None else table.names[table.index(columns["weights"])]
        others = other_table, weights if weights and other_table.find(weights) is not None else None
    model = _fit_encoded(dataset, used, encoding, estimator, scale, others)
    if idle := _idle_columns(model):  # fit again without them, so that new rows need not have them
        variables = [variable for variable in dataset.variables if variable.name not in idle]
        left_out = {**dataset.left_out, **dict.fromkeys(idle, DEPENDENT)}
        dataset = dataset._replace(variables=variables, left_out=left_out)
        encoding = learn_encoding(dataset, used, scale=scale)
        model = _fit_encoded(dataset, used, encoding, estimator, scale, others)
    model.inputs = paths_of(data, validation)
    if held_out:
        model.held_out = encoded_sample(dataset, model.encoding, held_out)
        model.holdout = assess(model.estimator, model.held_out, dataset.classes)
        model.account = model.account._replace(
            rows_held_out=len(held_out), holdout_accuracy=model.holdout.accuracy
        )
    return model


def _fit_encoded(
    dataset: Dataset,
    used: Optional[Sequence[int]],
    encoding: Encoding,
    estimator: Classifier,
    scale: str,
    validation: Optional[tuple[Table, Optional[str]]],  # with the name of its weights
) -> Model:
    check_size(estimator, dataset, encoding, used)
    sample, notes = encoded_sample(dataset, encoding, used), dataset.notes
    if validation is not None:
        table, weights = validation
        rows, _, more_notes = labelled_rows(encoding, table, None, weights)
        sample, notes = sample._replace(validation=rows), notes + more_notes
    levels = _one_class_sentences(dataset, used)
    try:
        estimator.fit_sample(sample, list(dataset.classes))
    except NoOptimumError as error:
        raise NoOptimumError(" ".join([str(error), *levels])) from None
    except ConvergenceError as error:
        raise diagnose(
            error, sample, encoding.scalings, [column.name for column in encoding.columns]
        ) from None
    estimator.feature_names_in_ = terms = sample.terms
    dependent = {terms[j]: DEPENDENT for j in dependent_terms(estimator, Legend(terms, dataset.classes))}
    dataset = dataset._replace(left_out={**dataset.left_out, **dependent}, notes=notes)
    model = Model(encoding, estimator, _account(dataset, sample, estimator, scale, levels))
    model.training = sample
    return model


def _idle_columns(model: Model) -> list[str]:
    """The columns of the file whose every term was left out of the fit."""
    encoding, dependent = model.encoding, set(dependent_terms(model.estimator, model.legend))
    if encoding.degree > 1 or encoding.format == "libsvm" or len(dependent) == len(encoding.scalings):
        return []
    ends = list(accumulate(len(column.levels) - 1 if column.levels else 1 for column in encoding.columns))
    spans = map(range, [0, *ends], ends)
    return [column.name for column, span in zip(encoding.columns, spans) if dependent.issuperset(span)]


def _one_class_sentences(dataset: Dataset, used: Optional[Sequence[int]]) -> list[str]:
    levels = [
        f"{quote(f'{column}={level}')} ({counted(count, 'row')}, all {quote(label)})"
        for column, level, count, label in one_class_levels(dataset, used)
    ]
    return [f"Levels with one class: {joined(levels, MOST_LEVELS)}."] if levels else []


def _account(
    dataset: Dataset, sample: Sample, estimator: Classifier, scale: str, levels: list[str]
) -> Account:
    predicted = estimator.fitted_classes(sample)
    right = sum(weight for weight, y, guess in zip(sample.weights, sample.labels, predicted) if y == guess)
    return Account(
        source=os.path.basename(dataset.origin.source),
        rows_used=len(sample.rows),
        rows_dropped=dataset.rows_dropped,
        rows_held_out=0,
        class_totals=class_totals(sample.labels, sample.weights),
        dropped_by=dataset.dropped_by,
        filled=dataset.filled,
        left_out=dataset.left_out,
        scale=scale,
        one_class_levels=levels,
        train_accuracy=right / sum(sample.weights),
        holdout_accuracy=None,
        only_prediction=dataset.classes[predicted[0]] if len(set(predicted)) == 1 else None,
        notes=dataset.notes,
    )
