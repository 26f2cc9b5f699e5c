"""Suit an estimator to a table: its labels, its words and its scale. Then fit it to some of the rows."""

from collections.abc import Sequence
from functools import partial
from typing import Optional

from .. import limits
from ..data.columns.target import check_positive_is_plain
from ..data.dataset import Dataset
from ..data.table import select
from ..data.terms import Encoding
from ..errors import InputError, LimitError
from ..estimators.base import Classifier
from ..estimators.fitting import solve
from ..estimators.solving import check_size, with_settings
from ..fitted.details import LogisticDetails
from ..fitted.fit import Fit, with_details
from ..fitted.sample import Sample
from ..learn.binomial import Group, grouped_goodness
from ..spelling import option
from .splits import encoded_sample, splittable


def suited(
    estimator: Classifier, dataset: Dataset, positive: Optional[str], inference: Sequence[str] = ()
) -> Classifier:
    """The estimator as it will fit this table, if it can. `inference` lists the options that ask for some."""
    if estimator._model == "pu" and positive is None:
        check_positive_is_plain(dataset.encoding.classes)
    if not dataset.encoding.columns and (estimator._model != "logistic" or estimator._depends_on_units()):
        raise InputError(
            f"{option('formula')} has no terms, and only an unpenalised logistic fit can do without.",
            "Name a column right of ~.",
        )
    return _with_word_penalty(estimator, inference) if dataset.encoding.has_text else estimator


def _with_word_penalty(estimator: Classifier, inference: Sequence[str]) -> Classifier:
    """Words nearly always separate the rows, so with them l2="auto" is 1, if no other penalty is given."""
    settings = vars(estimator._part())
    is_penalised = estimator._depends_on_units() or settings.get("firth")
    if not is_penalised and settings.get("l2") == "auto":
        if inference:
            raise InputError(
                f"{inference[0]} is not valid with a penalty, which {option('text')} brings by default.",
                f"Leave out one of the two. With only a few words, {option('l2', 0)} fits with no penalty.",
            )
        estimator = with_settings(estimator, {"l2": 1.0})
    return estimator


def check_word_cells(estimator: Classifier, encoding: Encoding, rows: int, width: int) -> None:
    """A small file of text makes a huge table for a model that writes out the zeros."""
    part = estimator._part()
    is_dense = part._model == "lp" or getattr(part, "kernel", "linear") != "linear"
    if encoding.has_text and is_dense and rows * width > limits.WORD_CELLS:
        raise LimitError(
            f"With words, a kernel or the linear program takes at most {limits.WORD_CELLS:,} cells, and here "
            f"there are {rows:,} rows of {width:,} columns. Use logistic regression or the linear SVM."
        )


def scale_for(estimator: Classifier, scale: str) -> str:
    return scale if estimator._depends_on_units() else "none"


def fit_rows(
    estimator: Classifier,
    dataset: Dataset,
    encoding: Encoding,
    rows: Optional[Sequence[int]],
    scale: str,
    validation: Optional[Sample] = None,
) -> tuple[Fit, Sample]:
    """Encode some rows, or all, and fit them. Encoding takes the most memory, so the size comes first."""
    check_size(estimator, select(dataset.labels, rows), len(encoding.terms))
    check_word_cells(estimator, encoding, len(rows or dataset.labels), len(encoding.terms))
    sample = encoded_sample(dataset, encoding, rows)._replace(validation=validation)
    fit = solve(estimator, splittable(sample, dataset, scale), encoding.labels, encoding.legend)
    if dataset.groups:
        groups = [dataset.groups[line] for line in dict.fromkeys(sample.numbers)]
        fit = with_details(fit, partial(_of_groups, groups))
    return fit, sample


def _of_groups(groups: list[Group], details: LogisticDetails) -> LogisticDetails:
    """With the deviance and the AIC of successes out of trials."""
    return details._replace(goodness=details.goodness and grouped_goodness(details.goodness, groups))
