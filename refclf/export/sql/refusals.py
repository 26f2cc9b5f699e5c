"""What SQL cannot do faithfully: the models and names that are refused, and the range of a row's numbers."""

import math
from collections.abc import Sequence

from ...data.terms import Encoding
from ...errors import InputError, LimitError
from ...fitted.fit import Fit, rules_of
from ...text import printable

MOST_COLUMNS = 1_600  # in PostgreSQL; SQLite allows 2,000
MOST_CLASSES = 200  # finding the largest score compares every pair
LONGEST_NAME = 63  # in bytes, after which PostgreSQL cuts a name off
DIGITS = 250  # of a float's 308, which leaves room for sums and for small weights
FLOAT_DIGITS = 16  # so a log is 0 or at least 1e-16, and rounding leaves other numbers that small
ELSEWHERE = "Export to Python, JavaScript or C."


def check_model(encoding: Encoding, fit: Fit) -> None:
    if encoding.has_text:
        raise InputError("SQL cannot split a text into words as this model does.", ELSEWHERE)
    if len(encoding.classes) > MOST_CLASSES:
        raise LimitError(f"The limit for SQL is {MOST_CLASSES} classes.", ELSEWHERE)
    check_width(max(len(encoding.columns), len(fit.parts)))


def largest_number(encoding: Encoding, fit: Fit) -> float:
    """The largest power of ten that a cell, or its reciprocal, can reach with no overflow or underflow.

    Sizes are counted in digits: a product adds its factors' digits, and a power multiplies them.
    """

    def digits(values: Sequence[float]) -> float:
        powers = [math.log10(abs(x)) for x in [*values, 1.0] if x]
        return max(max(powers), -min(powers) - FLOAT_DIGITS)

    rules, slopes = rules_of(fit), fit.calibration.slopes if fit.calibration else []
    degree = max(
        [sum(abs(f.power) for _, f in term.pieces if f.level is None) for term in encoding.terms] + [1]
    )
    scaling = digits([size for centre, spread in encoding.scalings for size in (centre, spread, 1 / spread)])
    logs = [sum(abs(f.power) for _, f in term.pieces if f.function == "log") for term in encoding.terms]
    # A small factor needs no room where it is a constant of the query, since `combined` guards its product.
    weights = [w for rule in rules for row in rule.weights for w in row if rule.kernel or abs(w) > 1.0]
    room = DIGITS - digits(weights) - digits([b for b in slopes if abs(b) > 1.0])
    basis = digits([x for rule in rules for z in rule.basis for x in z])
    if kernels := [rule.kernel for rule in rules if rule.kernel]:
        room /= max({"linear": 1, "rbf": 2, "poly": kernel.degree}[kernel.name] for kernel in kernels)
        room -= digits([size for kernel in kernels for size in (kernel.gamma, kernel.coef0)])
        room -= basis + digits([len(encoding.terms)])
    room -= FLOAT_DIGITS * max(logs, default=0)
    if room - scaling < max(scaling + basis, degree):  # so not even the training rows would be safe
        raise LimitError("This model's numbers are so large or so small that SQL could overflow.", ELSEWHERE)
    return 10.0 ** math.floor((room - scaling) / degree)


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        problem = f"The query would need {columns:,} columns at once, and PostgreSQL allows {MOST_COLUMNS:,}."
        raise LimitError(problem, ELSEWHERE)


def check_names(inputs: list[str], outputs: list[str], table: str) -> None:
    """SQLite and DuckDB find a column without regard to case, and PostgreSQL by the start of its name."""
    if "" in [*inputs, table]:
        raise InputError("The name of a table or a column cannot be empty.")
    for names, fold in ((inputs, bytes.lower), (outputs, bytes)):
        first_with: dict[bytes, str] = {}
        for name in names:
            start = fold(name.encode(errors="replace")[:LONGEST_NAME])
            if (other := first_with.setdefault(start, name)) != name:
                raise InputError(
                    f"A database cannot tell '{printable(other)}' from '{printable(name)}', since it ignores "
                    f"case, or all but the first {LONGEST_NAME} bytes.",
                    "If they are one column, spell them alike. If not, rename one in the data and fit again.",
                )
