"""Linear programs, SVMs and kernels, by HiGHS, SLSQP and LIBSVM."""

import itertools
import math
from collections import Counter

import numpy as np
from scipy import linalg, optimize, spatial
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from tests.oracle.conformance.exact import vote

FREE = (None, None)


def interior_point_trace(rows, bounds, costs, quadratic, steps):
    """Mehrotra's method with Newton's equations written out whole, in z = (θ, s, ξ, u, v)."""
    a, (n, d) = np.array(rows, dtype=float), np.shape(rows)
    sides = np.hstack([-np.eye(n), np.eye(n)]) if costs else -np.eye(n)  # how the slacks enter the rows
    m = sides.shape[1]
    shares = np.r_[costs, costs] / 2 if costs else np.ones(n)
    linear = np.block(
        [
            [a, sides, np.zeros((n, m))],
            [-np.diag(quadratic), np.zeros((d, m)), a.T @ np.eye(n, m)],
            [np.zeros((m - n, d + m)), abs(sides)[: m - n]],
        ]
    )
    right, z, path = np.r_[bounds, np.zeros(d), costs], np.r_[np.zeros(d), np.full(m, 3.0), shares], []

    def products(point):
        return point[d : d + m] * point[d + m :]

    def newton(target, repair):
        lower = np.hstack([np.zeros((m, d)), np.diag(z[d + m :]), np.diag(z[d : d + m])])
        return np.linalg.solve(
            np.vstack([linear, lower]), np.r_[repair * (right - linear @ z), target - products(z)]
        )

    def advanced(move, share):
        falling = move[d:] < 0
        return z + move * min([1, *(share * z[d:][falling] / -move[d:][falling])])

    for _ in range(steps):
        affine, gap = newton(0, 1), products(z).sum()
        sigma = min(1, products(advanced(affine, 1)).sum() / gap) ** 3
        z = advanced(newton(sigma * gap * shares / shares.sum() - products(affine), 1 - sigma), 0.995)
        path.append(z[:d])
    return path


def solve_program(rows, bounds, costs, quadratic):
    """HiGHS for a linear program, and SLSQP for a quadratic one. The unknowns are θ, then the shortfalls."""
    d, soft = len(quadratic), len(costs)
    a = np.c_[rows, np.eye(len(rows), soft)]
    c, q = np.r_[np.zeros(d), costs], np.r_[quadratic, np.zeros(soft)]
    limits = [FREE] * d + [(0, None)] * soft
    if not q.any():
        found = optimize.linprog(c, -a, -np.array(bounds), bounds=limits)
        return {"theta": found.x[:d], "objective": found.fun, "alpha": -found.ineqlin.marginals}
    unit = max([1, *costs])
    found = optimize.minimize(
        lambda z: ((q @ z**2 / 2 + c @ z) / unit, (q * z + c) / unit),
        np.zeros(len(c)),
        jac=True,
        method="SLSQP",
        bounds=limits,
        constraints=optimize.LinearConstraint(a, bounds),
        options={"ftol": 1e-14, "maxiter": 1000},
    )
    return {"theta": found.x[:d], "objective": found.fun * unit}


def hinge_program(rows, signs, costs, penalty):
    mean, spread = np.mean(rows, axis=0), np.where(np.ptp(rows, axis=0), np.std(rows, axis=0), 1)
    a = np.c_[np.ones(len(rows)), (rows - mean) / spread] * np.c_[signs]
    found = solve_program(a, np.ones(len(rows)), costs, np.r_[0, penalty / spread**2])
    w = found["theta"][1:] / spread
    return {**found, "weights": w, "bias": found["theta"][0] - w @ mean}


def fit_lp(rows, signs, weights):
    return hinge_program(rows, signs, weights, 0)


def separate(rows, signs):
    y = np.array(signs)
    hulls = optimize.linprog(
        np.zeros(len(y)),
        A_eq=np.vstack([y > 0, y < 0, np.transpose(rows) * y]),
        b_eq=[1, 1] + [0] * len(rows[0]),
    )
    if hulls.success:
        return {"separable": False, "shares": hulls.x}
    return {"separable": True, **hinge_program(rows, signs, [], 0)}


def positive_leads(rows, labels):
    """Maximise Σ t, with t ≤ lead and 0 ≤ t ≤ 1. Every lead that can be positive reaches 1."""
    units = np.eye(max(labels) + 1)[:, 1:]
    a = np.array(
        [np.kron(units[y] - units[k], x) for x, y in zip(rows, labels) for k in range(len(units)) if k != y]
    )
    n, d = a.shape
    found = optimize.linprog(
        np.r_[np.zeros(d), -np.ones(n)], np.c_[-a, np.eye(n)], np.zeros(n), bounds=[FREE] * d + [(0, 1)] * n
    )
    return found.x[:d], found.x[d:] > 0.5


def diagnose_separation(rows, labels):
    """The columns to blame are the one smallest set that separates as much as all of them do."""

    def leads(columns):
        return positive_leads(np.c_[np.ones(len(rows)), np.array(rows)[:, list(columns)]], labels)[1]

    everything = range(len(rows[0]))
    positive = leads(everything)
    sets = [s for size in range(len(rows[0]) + 1) for s in itertools.combinations(everything, size)]
    enough = [s for s in sets if (leads(s) == positive).all()]
    (columns,) = [s for s in enough if len(s) == len(enough[0])]
    kind = "complete" if positive.all() else "quasi-complete" if positive.any() else "none"
    return {
        "kind": kind,
        "columns": columns,
        "rows": np.flatnonzero(positive.reshape(len(rows), -1).any(axis=1)),
    }


def distances(weights, bias, rows, signs):
    x = np.array(rows)
    nearest = x - np.outer(x @ weights + bias, np.linalg.pinv([weights]))
    signed = np.linalg.norm(x - nearest, axis=1) * np.sign(x @ weights + bias)
    band = [{"weights": weights, "bias": bias - level} for level in (-1, 1)]
    return {"signed_distance": signed, "project": nearest, "margin": min(signed * signs), "band": band}


def svm_objectives(squared_norm, margins, costs, alpha):
    short = np.less(margins, 1)
    hinges = np.array(costs)[short] @ (1 - np.array(margins)[short])
    return {"primal": squared_norm / 2 + hinges, "dual": np.sum(alpha) - squared_norm / 2}


def fit_linear_svm(rows, signs, costs):
    """The primal by SLSQP. Then α is C inside the band, and on its edges whatever makes Σ αyx = w."""
    fit = hinge_program(rows, signs, [] if math.inf in costs else costs, 1)
    margins = (np.dot(rows, fit["weights"]) + fit["bias"]) * signs
    a, edge = np.c_[np.ones(len(rows)), rows].T * signs, abs(margins - 1) < 1e-6
    alpha = np.where((margins < 1) & ~edge, costs, 0.0)
    if edge.any():
        rest = np.r_[0, fit["weights"]] - a @ alpha
        alpha[edge] = optimize.lsq_linear(a[:, edge], rest, (0, np.array(costs)[edge]), "bvls").x
    return {**fit, "alpha": alpha}


def gram_matrix(kernel, rows, others=None):
    others = rows if others is None else others
    if (
        kernel["name"] == "rbf"
    ):  # scikit-learn multiplies the squared distance out, and loses an offset column
        return np.exp(-kernel["gamma"] * spatial.distance.cdist(rows, others, "sqeuclidean"))
    settings = {key: value for key, value in kernel.items() if key != "name"}
    return pairwise.pairwise_kernels(rows, others, kernel["name"], **settings)


def default_gamma(rows, weights):
    return 1 / (len(rows[0]) * np.repeat(rows, [round(2 * c) for c in weights], axis=0).var() or 1)


def polynomial_features(row, degree):
    expansion = PolynomialFeatures(degree, include_bias=False).fit([row])
    terms = [np.repeat(range(len(row)), powers) for powers in expansion.powers_]
    return {"terms": terms, "values": expansion.transform([row])[0]}


def polynomial_map(kernel, x):
    """Multiply the power out, a factor at a time, and gather the coefficient of each product."""
    coefficients = Counter()
    for factors in itertools.product([None, *range(len(x))], repeat=kernel["degree"]):
        term = tuple(sorted(j for j in factors if j is not None))
        coefficients[term] += math.prod(kernel["coef0" if j is None else "gamma"] for j in factors)
    terms = sorted(coefficients, key=lambda term: (len(term), term))
    return [math.sqrt(coefficients[term]) * math.prod(x[j] for j in term) for term in terms]


def kernel_features(kernel, rows, max_features):
    values, vectors = linalg.eigh(gram_matrix(kernel, rows))
    kept = values > 1e-12 * values.max()
    if kept.sum() > max_features:
        return ValueError("too many features")
    return {"rows": vectors[:, kept] * np.sqrt(values[kept]), "width": kept.sum()}


def kernel_perceptron(kernel, rows, labels, weights, rate, max_epochs):
    gram, y, beta = gram_matrix(kernel, rows), np.array(labels) * 2 - 1, np.zeros(len(rows))
    epochs = updates = 0
    while epochs < max_epochs and min(y * (gram @ beta)) <= 0:
        epochs += 1
        for i in range(len(rows)):
            if y[i] * gram[i] @ beta <= 0:
                beta[i] += rate * weights[i] * y[i]
                updates += 1
    return {"beta": beta, "updates": updates, "epochs": epochs}


def kernel_logistic(kernel, rows, labels, l2, queries):
    """Features for the rows and the queries together, from the eigenvectors of their Gram matrix."""
    features = kernel_features(kernel, rows + queries, math.inf)["rows"]
    fit = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-10).fit(features[: len(rows)], labels)
    return fit.decision_function(features[len(rows) :])


def libsvm(gram, signs, costs):
    fit = SVC(kernel="precomputed", tol=1e-10).fit(gram, signs, np.minimum(costs, 1e6))
    beta = np.zeros(len(signs))
    beta[fit.support_] = fit.dual_coef_[0]
    # LIBSVM keeps the matrix in 32 bits, so solve again, in 64, for the multipliers that it left free.
    free, bias = (beta != 0) & (abs(beta) < costs), fit.intercept_[0]
    if free.any():
        system = np.block([[gram[np.ix_(free, free)], np.ones((free.sum(), 1))], [np.ones(free.sum()), 0]])
        change = np.linalg.lstsq(system, np.r_[(signs - gram @ beta - bias)[free], -beta.sum()])[0]
        beta[free] += change[:-1]
        bias += change[-1]
    return beta, bias


def fit_kernel_svm(kernel, rows, signs, costs):
    gram = gram_matrix(kernel, rows)
    beta, bias = libsvm(gram, signs, costs)
    return {"alpha": beta * signs, "bias": bias, "objective": beta @ signs - beta @ gram @ beta / 2}


def solve_box(matrix, signs, low, high):
    return {"beta": libsvm(np.array(matrix, dtype=float), signs, np.subtract(high, low))[0]}


def contests(labels):
    y, pairs = np.array(labels), list(itertools.combinations(np.unique(labels), 2))
    members = [np.flatnonzero(np.isin(y, pair)) for pair in pairs]
    return {
        "one_vs_rest": [{"rows": np.arange(len(y)), "labels": (y == k) * 1} for k in np.unique(y)],
        "class_pairs": pairs,
        "one_vs_one": [
            {"rows": rows, "labels": (y[rows] == pair[1]) * 1} for rows, pair in zip(members, pairs)
        ],
    }


def fit_one_vs_one(rows, labels, cost, queries):
    parts = [
        fit_linear_svm(np.array(rows)[pair["rows"]], pair["labels"] * 2 - 1, [cost] * len(pair["rows"]))
        for pair in contests(labels)["one_vs_one"]
    ]
    decisions = np.transpose([np.dot(queries, part["weights"]) + part["bias"] for part in parts])
    return {"parts": parts, "predictions": [vote(row, max(labels) + 1) for row in decisions]}


ORACLES = {
    "separating_direction": lambda rows, labels: dict(
        zip(("theta", "positive"), positive_leads(rows, labels))
    ),
    "is_indefinite": lambda gram: min(np.linalg.eigvalsh(gram)) < -1e-9 * np.max(gram),
    **{
        oracle.__name__: oracle
        for oracle in (
            *(interior_point_trace, solve_program, fit_lp, separate, diagnose_separation, distances),
            *(
                svm_objectives,
                fit_linear_svm,
                gram_matrix,
                default_gamma,
                polynomial_features,
                polynomial_map,
            ),
            *(kernel_features, kernel_perceptron, kernel_logistic, fit_kernel_svm, solve_box, contests),
            fit_one_vs_one,
        )
    },
}
