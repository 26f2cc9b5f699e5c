"""Twelve small tables on which the usual methods go wrong, with answers that were found without refclf.

Every table is made up for the purpose, and is to be fitted unscaled. θ is the intercept, then the weights.
"50 digits" means Newton's method in 50-digit arithmetic, with standard errors from the inverse Hessian.
"Exact" means that every choice of free and bound multipliers was tried in rational arithmetic.
"""

import math
from types import SimpleNamespace as Case
from typing import NamedTuple, Optional


class Fit(NamedTuple):
    theta: list
    loss: float  # minus the log-likelihood, with no penalty added
    std_errors: Optional[list] = None


class Optimum(NamedTuple):
    weights: list
    bias: float
    objective: float
    alpha: list


# A column of Unix times is nearly a multiple of the constant, so a solver stops far from the optimum.
# 50 digits.
UNIX_TIME_COLUMN = Case(
    rows=[[1_700_000_000 + 86_400 * day, x] for day, x in enumerate([
        0.32, 0.65, 0.54, 0.06, 0.04, 0.07, 0.42, 0.12, 0.63, 0.58, 0.98, 0.86, 0.14, 0.31, 0.18, 0.64, 0.55,
        0.06, 0.68, 0.31, 0.45, 0.79, 0.24, 0.53, 0.73, 0.98, 0.42, 0.15, 0.04, 0.76,
    ])],
    labels=[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 0, 1, 1, 1, 1, 0, 1],
    fit=Fit(
        [-2661.155923912, 1.562375438365e-06, 6.661320608921],
        11.92716802414,
        [1357.68983947, 7.97737803247e-07, 2.529331790695],
    ),
    with_l2_1=Fit([-1961.16948701, 1.152276660192e-06, 1.553463589337], 15.17945374283),
)  # fmt: skip

# The column's units are so small that a default penalty erases a strong effect. The fit is the closed form
# for a 2 × 2 table; the penalised one is to 50 digits.
SMALL_UNITS_DEFAULT_PENALTY = Case(
    rows=[[0.0]] * 10 + [[0.01]] * 10,
    labels=[1] * 2 + [0] * 8 + [1] * 8 + [0] * 2,
    fit=Fit(
        [math.log(1 / 4), 100 * math.log(16)],
        20 * math.log(5) - 16 * math.log(4),
        [math.sqrt(5 / 8), 100 * math.sqrt(5 / 4)],
    ),
    with_l2_1=Fit([-0.0001499812523435, 0.0299962504687], 13.86204377992),
)

# Neither column separates the classes, but x₀ + x₁ = 10 does, so there is no estimate to report. The
# penalised fit is to 50 digits.
SEPARATED_BY_A_SUM = Case(
    rows=[[1, 8], [3, 5], [5, 4], [7, 1], [8, 1], [2, 6], [2, 9], [4, 7], [6, 6], [8, 3], [9, 2], [5, 7]],
    labels=[0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1],
    separation="complete",
    separated_columns=[0, 1],
    separated_rows=list(range(12)),
    with_l2_1=Fit([-12.02422567703, 1.212264446705, 1.210932333777], 2.242092754743),
)

# All three flagged rows are positive, so the flag's weight is infinite while the loss levels off and looks
# converged. The other weights tend to the fit on the unflagged rows, which is to 50 digits.
RARE_FLAG_ALWAYS_POSITIVE = Case(
    rows=[[x, 0] for x in range(1, 15)] + [[3, 1], [6, 1], [9, 1]],
    labels=[0, 0, 1, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1],
    separation="quasi-complete",
    separated_columns=[1],
    separated_rows=[14, 15, 16],
    fit_on_other_rows=Fit(
        [-1.886464832596, 0.2515286443461], 8.238305707231, [1.357545006538, 0.1626005577094]
    ),
)

# Two far rows overflow exp and get probabilities of 0 and 1, which looks like separation and is not.
# 50 digits.
FAR_POINTS_FINITE_MLE = Case(
    rows=[[-3], [-2], [-1], [-0.5], [0.5], [1], [2], [3], [-2000], [2000]],
    labels=[0, 0, 1, 0, 1, 0, 1, 1, 0, 1],
    fit=Fit([0.0, 0.8669262576228], 3.903390896931, [0.8846870859225, 0.6069870166226]),
    queries=[[-2000], [100]],
    query_labels=[1, 0],
    query_losses=[1733.852515246, 86.69262576228],
)

# The last column is the sum of the others in decimal but not quite in binary, so an exact test of rank misses
# it. The fit, which is without that column, is to 50 digits.
TOTAL_COLUMN_IN_DECIMALS = Case(
    rows=[
        [1.6, 3.8, 5.4], [2.4, 3.9, 6.3], [3.8, 0.5, 4.3], [3.1, 1.7, 4.8], [1.3, 3.1, 4.4], [3.6, 3.1, 6.7],
        [1.0, 1.5, 2.5], [3.4, 2.5, 5.9], [0.5, 1.1, 1.6], [3.8, 0.3, 4.1], [0.2, 1.8, 2.0], [2.5, 2.8, 5.3],
        [3.7, 2.9, 6.6], [0.9, 2.4, 3.3], [0.9, 3.2, 4.1], [2.8, 2.0, 4.8], [2.5, 3.7, 6.2], [3.8, 2.7, 6.5],
        [2.2, 0.2, 2.4], [3.9, 1.1, 5.0], [2.1, 3.5, 5.6], [3.7, 0.7, 4.4], [1.4, 3.7, 5.1], [0.8, 0.5, 1.3],
    ],
    labels=[0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1],
    dependent_columns=[2],
    fit=Fit(
        [-0.4141427908387, 0.974167143846, -0.925393559939],
        11.22644473127,
        [1.450317014861, 0.4583205547834, 0.4998216853855],
    ),
)  # fmt: skip

# Weights must act as repeated rows everywhere: in the standard errors, in the default γ (one over the
# weighted variance) and in balanced class weights. The far row has weight 0 and must count for nothing.
# 50 digits.
WEIGHTS_MEAN_REPEATED_ROWS = Case(
    rows=[[0], [1], [2], [3], [4], [5], [40]],
    labels=[0, 1, 0, 1, 0, 1, 0],
    weights=[5, 1, 3, 2, 1, 4, 0],
    fit=Fit([-2.81179513023, 1.037339220757], 6.430922477578, [1.385116336359, 0.4688177213745]),
    gamma=0.2604272634791,
    balanced_class_weights=[8 / 9, 8 / 7],
)

# One column is a thousand times the other, so SMO crawls for millions of steps. Exact, for each C.
AGE_AND_INCOME_SVM = Case(
    rows=[
        [23, 31000], [35, 82000], [41, 45000], [52, 61000],
        [29, 58000], [47, 93000], [58, 39000], [33, 74000],
    ],
    labels=[-1, -1, -1, 1, 1, 1, -1, 1],
    optima={
        1.0: Optimum(
            [-0.01122807017544, 4.912280701754e-05], -2.264561403509, 4.449185843004,
            [0.01726808334872, 1.0, 1.0, 1.0, 1.0, 0.0, 0.2073563561465, 0.2246244394952],
        ),
        1000.0: Optimum(
            [-0.01122807017544, 4.912280701754e-05], -2.264561403509, 4449.122870054,
            [17.54358387282, 1000.0, 1000.0, 1000.0, 1000.0, 0.0, 207.0178826719, 224.5614665448],
        ),
    },
    training_errors=1,
)  # fmt: skip

# Every α is at its bound, so no row fixes the bias: all of an interval is optimal, and the mean over the
# support vectors, −0.504, is outside it. Exact, with the middle of the interval.
NO_FREE_SUPPORT_VECTORS = Case(
    rows=[[0], [1], [2], [3], [4], [14]],
    labels=[-1, -1, -1, 1, 1, 1],
    optima={0.007: Optimum([0.126], -0.882, 0.034062, [0.007, 0.007, 0.007, 0.007, 0.007, 0.007])},
    bias_interval=[-1.0, -0.764],
    training_errors=2,
)

# At the query each class wins one contest, so taking the first would make the winner depend on the names. The
# decisions of the linear SVMs a–b, a–c and b–c are exact, and their sums favour b.
THREE_WAY_VOTE_CYCLE = Case(
    rows=[[0, 0], [1, 0], [0, 1], [6, 0], [7, 1], [9, 5], [1, 7], [2, 9], [-3, 6]],
    labels=["a", "a", "a", "b", "b", "b", "c", "c", "c"],
    C=10.0,
    query=[3.75, 4.5],
    decisions=[1 / 10, -5 / 46, 7 / 92],
    winner="b",
)

# This Gram matrix has an eigenvalue of −1.18, so the dual is not concave and no optimum can be claimed. Nine
# points meet the KKT conditions; these are their dual objectives. Exact.
SIGMOID_KERNEL_INDEFINITE = Case(
    rows=[[2, -1], [0, 2], [-3, -1], [-3, 0], [3, -3], [-1, -1]],
    labels=[-1, -1, -1, 1, 1, 1],
    kernel=lambda x, z: math.tanh(0.5 * (x[0] * z[0] + x[1] * z[1]) + 1),
    C=10.0,
    stationary_values=[
        53.12113078725, 44.01445223209, 40.12189011905, 40.07081298231, 39.51067984653, 37.6138084269,
        33.03196698241, 30.97163068696, 29.0898692446,
    ],
)  # fmt: skip

# h / α exceeds 1 at two of the queries. The model is saturated, so h is the labelled share, 0.1 or 0.5, and
# α, taken on the training rows, is (2 × 0.1 + 10 × 0.5) / 12.
PU_RATIO_ABOVE_ONE = Case(
    rows=[[0]] * 20 + [[1]] * 20,
    labels=[1] * 2 + [0] * 18 + [1] * 10 + [0] * 10,
    theta=[-math.log(9), math.log(9)],
    alpha=13 / 30,
    queries=[[0], [1], [2]],
    probabilities=[3 / 13, 1.0, 1.0],
)
