"""The whole table of coefficients as CSV, in full precision."""

import math
from typing import Optional

from ..data.predictions import csv_cell
from ..errors import InputError
from ..fitted.coefficients import Coefficient, coefficients
from ..fitted.fit import LOGISTIC, Fit, leaves
from ..fitted.sample import Legend
from ..learn.inference import odds_ratio
from .tables import has_profiles, interval_kind

HEADER = (
    "term,estimate,std_error,z,p_value,low,high,odds_ratio,odds_ratio_low,odds_ratio_high,intervals,"
    "predicts_with,note"
)


def coefficient_csv(fit: Fit, legend: Legend) -> str:
    if not (table := coefficients(fit, legend)):
        raise InputError("A kernel model has no coefficients to write.", "Fit it without a kernel.")
    leaf, kind = leaves(fit)[0], interval_kind(fit)
    lines = ["class," * (table[0].label is not None) + HEADER]
    for row in [row._replace(z=None) for row in table] if has_profiles(fit) else table:
        # A softmax coefficient is a log odds ratio only against a reference class, which errors imply.
        is_ratio = leaf.link == LOGISTIC and (len(leaf.classes) == 2 or row.low is not None)
        lines.append(",".join(_cells(row, kind, is_ratio and row.term != "intercept")))
    return "\n".join([*lines, ""])


def _cells(row: Coefficient, kind: Optional[str], is_ratio: bool) -> list[str]:
    estimate = None if row.limit else row.estimate
    ratios = [_ratio(x) if is_ratio else None for x in (estimate, row.low, row.high)]
    return [
        *([] if row.label is None else [csv_cell(row.label)]),
        csv_cell(row.term),
        *map(_number, [estimate, row.std_error, row.z, row.p_value, row.low, row.high, *ratios]),
        csv_cell(None if row.low is None else kind),
        _number(row.estimate if row.limit else None),
        f"no finite estimate ({row.limit})" if row.limit else "",
    ]


def _ratio(coefficient: Optional[float]) -> Optional[float]:
    """None too for a ratio that is too small for a float, since 0 would be wrong."""
    return None if coefficient is None else odds_ratio(coefficient) or None


def _number(value: Optional[float]) -> str:
    """An infinity is left empty, since a spreadsheet would run -inf as a formula."""
    return repr(value + 0.0) if value is not None and math.isfinite(value) else ""
