"""The line search, and the first steps and the last of each optimiser."""

from tests.conformance.definitions.vocabulary import (
    CLOSE,
    EXACT,
    FITTED,
    OVERLAPPING,
    THREE,
    TRACE,
    Stage,
    book,
    weighted,
    with_ones,
)

case = Stage(book("04-optimisers"))
BOWL = {**weighted(with_ones(OVERLAPPING)), "l2": 0.5}
ORIGIN = {"theta": [0, 0, 0], **BOWL}
case(
    "line_search/doubles",
    EXACT,
    "a line search that only ever shortens the step",
    **ORIGIN,
    direction=[0, 1, 0],
    length=2**-10,
    flatness=0.1,
)
case(
    "line_search/halves",
    EXACT,
    "a line search that accepts a steep upward slope",
    **ORIGIN,
    direction=[0, 1, 0],
    length=12,
    flatness=0.1,
)
case(
    "line_search/uphill",
    EXACT,
    "a line search that goes uphill",
    **ORIGIN,
    direction=[0, -1, 0],
    length=1,
    flatness=0.9,
)
case(
    "optimiser_trace/fixed-rate",
    TRACE,
    "a step up the gradient, or one divided by the number of rows",
    **ORIGIN,
    method="gd",
    rate=0.02,
    steps=4,
)
case(
    "optimiser_trace/diverges",
    TRACE,
    "a fixed step that goes on when the objective is not finite",
    **ORIGIN,
    method="gd",
    rate=1e45,
    steps=5,
)


def trace(name, catches, method, start=ORIGIN, steps=4):
    case(f"optimiser_trace/{name}", TRACE, catches, **start, method=method, rate=None, steps=steps)


trace("gd", "a line search that does not start from the last length", "gd")
case(
    "newton_direction/definite",
    CLOSE,
    "a Newton direction without its minus sign",
    hessian=[[4, 1], [1, 3]],
    gradient=[1, -2],
)
case(
    "newton_direction/indefinite",
    CLOSE,
    "a Hessian that is not raised until it is positive definite",
    hessian=[[1, 3], [3, 2]],
    gradient=[1, -2],
)
trace("newton", "another method passed off as Newton's", "newton", steps=3)
trace(
    "newton-damped",
    "a Newton step taken in full when it overshoots",
    "newton",
    {**ORIGIN, "theta": [3, -4, 5]},
    3,
)
trace("cg", "Fletcher and Reeves's beta in place of Polak and Ribiere's", "cg", steps=5)
case(
    "update_inverse/plain",
    CLOSE,
    "s and y exchanged in the BFGS update",
    inverse=[[2, 1], [1, 3]],
    s=[1, -2],
    y=[3, -1],
)
trace("bfgs", "another method passed off as BFGS, or a first matrix that is not scaled", "bfgs", steps=5)
case(
    "inverse_times/two-pairs",
    CLOSE,
    "the pairs of L-BFGS applied in the wrong order",
    pairs=[[1, 0, 2], [2, 1, 1], [0, -1, 1], [1, -3, 2]],
    v=[1, 2, 3],
)
trace("lbfgs", "L-BFGS scaled by its oldest pair and not its newest", "lbfgs", steps=5)
for method in ("newton", "gd", "cg", "bfgs", "lbfgs"):
    case(
        f"minimize/{method}",
        FITTED,
        "a solver that stops on a small step, before the gradient is small",
        **ORIGIN,
        method=method,
    )
case(
    "minimize/softmax",
    FITTED,
    "the logistic objective used for three classes",
    theta=[0] * 6,
    **weighted(with_ones(THREE)),
    l2=1,
    method="newton",
)
