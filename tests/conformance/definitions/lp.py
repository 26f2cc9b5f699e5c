"""The interior-point method, linear separators and separation."""

from tests.conformance.definitions.hard import hard
from tests.conformance.definitions.vocabulary import (
    CERTIFICATE,
    EXACT,
    OVERLAPPING,
    SEPARABLE,
    TRACE,
    UNEVEN,
    XOR,
    Stage,
    book,
    signed,
    weighted,
    with_ones,
)

case = Stage(
    book("06-linear-programming"),
    {
        book("07-svm"): "interior_point_trace solve_program",
        book("05-reading-a-fit"): "separating_direction diagnose_separation fit_unpenalised",
    },
)
ROWS = {"rows": [[1, 2], [3, -1], [-1, -1], [2, 1]], "bounds": [2, 1, -1, 3]}
SOFT = {**ROWS, "costs": [1, 2, 4, 1], "quadratic": [0, 0]}
HARD = {**ROWS, "costs": [], "quadratic": [1, 3], "bounds": [2, 1, -9, 3]}
case(
    "interior_point_trace/soft",
    TRACE,
    "a corrector without the predictor's second-order term",
    **SOFT,
    steps=3,
)
case("interior_point_trace/hard", TRACE, "a step that goes all the way to the boundary", **HARD, steps=3)
case(
    "solve_program/soft",
    CERTIFICATE,
    "an interior point that stops before the gap closes",
    keep=("objective",),
    **SOFT,
)
case("solve_program/hard", CERTIFICATE, "a row left short in a hard program", keep=("objective",), **HARD)


def fit_lp(name, catches, table, pattern=(1,)):
    case(f"fit_lp/{name}", CERTIFICATE, catches, keep=("objective",), **weighted(signed(table), pattern))


fit_lp("separable", "a margin of 0 in place of 1, which the zero hyperplane meets", SEPARABLE)
fit_lp("overlapping", "a linear program that ignores the row weights", OVERLAPPING, UNEVEN)
fit_lp("unix-time", "a linear program on columns that are not centred", hard("unix_time_column"))
fit_lp(
    "total-column",
    "a dependent column that makes the linear program singular",
    hard("total_column_in_decimals"),
)


def separate(name, catches, table):
    case(f"separate/{name}", CERTIFICATE, catches, keep=("separable",), **signed(table))


separate("separable", "a hyperplane that is not mapped back to the given columns", hard("separated_by_a_sum"))
separate(
    "narrow", "a narrow gap taken for an overlap", {"rows": [[0], [1], [1.001], [9]], "labels": [0, 0, 1, 1]}
)
separate("xor", "multipliers that are not scaled to sum to 1 in each class", XOR)
separate("overlapping", "a proof of overlap that is not taken from the multipliers", OVERLAPPING)
TOUCHING = {"rows": [[1], [2], [2], [3]], "labels": [0, 0, 1, 1]}
separate("touching", "classes that only touch called separable", TOUCHING)
RARE = hard("rare_flag_always_positive")
ONE_APART = {"rows": [[0], [1], [2], [3], [8], [9]], "labels": [0, 1, 0, 1, 2, 2]}
case(
    "separating_direction/rare-flag",
    CERTIFICATE,
    "a direction that leaves out margins which can be positive",
    keep=("positive",),
    **with_ones(RARE),
)
case(
    "separating_direction/three-classes",
    CERTIFICATE,
    "margins that are not listed by row and then by rival class",
    keep=("positive",),
    **with_ones(ONE_APART),
)
case(
    "diagnose_separation/none",
    EXACT,
    "a tiny probability taken for separation",
    **hard("far_points_finite_mle"),
)
case(
    "diagnose_separation/by-a-sum",
    EXACT,
    "separation looked for in one column at a time",
    **hard("separated_by_a_sum"),
)
case(
    "diagnose_separation/one-column",
    EXACT,
    "every column blamed when one separates on its own",
    rows=[[1, 5], [2, 1], [3, 4], [7, 2], [8, 5], [9, 1]],
    labels=[0, 0, 0, 1, 1, 1],
)
case(
    "diagnose_separation/rare-flag",
    EXACT,
    "quasi-complete separation missed because Newton's method seems to converge",
    **RARE,
)
case(
    "diagnose_separation/row-order",
    EXACT,
    "row numbers sorted as text",
    rows=[[x] for x in [0, 0, *range(1, 11)]],
    labels=[0] + [1] * 11,
)
case("diagnose_separation/touching", EXACT, "quasi-complete separation called complete", **TOUCHING)
case("diagnose_separation/three-classes", EXACT, "margins reported in place of rows", **ONE_APART)
case(
    "fit_unpenalised/rare-flag",
    EXACT,
    "an estimate reported for quasi-separated data",
    **weighted(RARE),
    method="newton",
)
