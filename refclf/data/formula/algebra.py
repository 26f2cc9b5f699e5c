"""Multiply a formula out into its terms, in R's order.

Here a term is a set of predictors, so a:a is a, and b:a is a:b. Two sums of terms combine like this:

    A + B   the terms of A, then those of B
    A - B   the terms of A that are not in B
    A : B   each term of A joined with each term of B
    A * B   A + B + A:B
"""

from collections.abc import Sequence

from ... import limits
from ...errors import LimitError
from ...spelling import option
from .syntax import Predictor, Step

Product = tuple[Predictor, ...]  # in the order in which the formula first names them
Sum = dict[tuple[int, ...], None]  # an ordered set of terms, whose predictors are numbered in that order


def expand(steps: Sequence[Step], others: Sequence[int]) -> list[Product]:
    """The main effects, then the interactions of two, and so on. `others` are the columns that "." means.

    >>> a, b, c = map(Predictor, range(3))
    >>> [[p.column for p in term] for term in expand([a, b, "*", c, "+", a, "-"], others=[])]
    [[1], [2], [0, 1]]
    """
    numbers: dict[Predictor, int] = {}
    stack: list[Sum] = []
    products = dots = 0

    def main_effects(predictors: Sequence[Predictor]) -> Sum:
        return {(numbers.setdefault(predictor, len(numbers)),): None for predictor in predictors}

    for step in steps:
        if isinstance(step, Predictor):
            stack.append(main_effects([step]))
        elif step == "1":  # the intercept is always there, and is no term
            stack.append({})
        elif step == ".":
            dots += 1
            _check_count(dots * len(others), 2 * limits.COLUMNS, "main effects")
            stack.append(main_effects(list(map(Predictor, others))))
        else:
            right, left = stack.pop(), stack.pop()
            if step in ("*", ":"):
                products += len(left) * len(right)
                _check_count(products, limits.FORMULA_PRODUCTS, "products")
            stack.append(_combined(left, step, right))
    predictors = list(numbers)
    return [tuple(predictors[k] for k in term) for term in sorted(stack.pop(), key=len)]


def _combined(left: Sum, operator: str, right: Sum) -> Sum:
    """It changes `left` in place, so that a long sum takes linear time."""
    if operator == "-":
        for term in right:
            left.pop(term, None)
        return left
    joined: Sum = {} if operator == "+" else {tuple(sorted({*a, *b})): None for a in left for b in right}
    _check_count(max(map(len, joined), default=0), limits.FORMULA_ORDER, "columns in one interaction")
    if operator == ":":
        return joined
    left.update(right | joined)
    return left


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LimitError(
            f"Multiplied out, {option('formula')} is past the limit of {limit:,} {what}.",
            "Name only the terms that you need, as in a + b + c + a:b.",
        )
