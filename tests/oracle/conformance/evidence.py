"""The certificate of each fit, by NumPy, following docs/manual/operations.md."""

import numpy as np
from scipy import special

from tests.oracle.conformance.programs import contests, gram_matrix


def with_ones(rows):
    return np.c_[np.ones(len(rows)), rows]


def regression(fit, rows, labels, weights=None, penalties=0, l1=0, **_):
    x, thetas = with_ones(rows), np.array(fit["thetas"], dtype=float)
    c = np.ones(len(x)) if weights is None else np.array(weights)
    p = special.softmax(x @ thetas.T, axis=1) if len(thetas) > 1 else special.expit(x @ thetas.T)
    y = np.eye(len(thetas))[labels] if len(thetas) > 1 else np.c_[labels]
    g = (p - y).T * c @ x
    w = thetas[:, 1:]
    g[:, 1:] += penalties * w
    g[:, 1:] += np.where(w == 0, np.clip(-g[:, 1:], -l1, l1), l1 * np.sign(w))
    sizes = c @ abs(x)
    return (abs(g) / np.where(sizes, sizes, 1)).max()


def lasso(fit, rows, l2, **problem):
    return regression(fit, np.array(rows)[:, 1:], penalties=l2, **problem)


def platt(fit, scores, labels, weights):
    totals = np.bincount(labels, weights)
    targets = np.where(labels, (totals[1] + 1) / (totals[1] + 2), 1 / (totals[0] + 2))
    return regression({"thetas": [fit["theta"]]}, np.c_[scores], targets, weights)


def firth(fit, rows, labels, weights):
    """Firth's gradient is the usual one, with each label moved by its row's leverage."""
    x = with_ones(rows)
    h = special.expit(x @ fit["thetas"][0])
    kept = np.delete(x, np.array(fit.get("dependent", []), dtype=int) + 1, axis=1)
    leverages = (np.linalg.qr(kept * np.c_[np.sqrt(weights * h * (1 - h))])[0] ** 2).sum(axis=1)
    return regression(fit, rows, labels + leverages * (0.5 - h) / weights, weights)


def gap(square, margins, costs, dual):
    primal = square / 2 + np.nan_to_num(costs, posinf=0) @ np.maximum(0, 1 - margins)
    return abs(primal - dual) / max(primal, 1)


def lp(fit, rows, signs, weights):
    return gap(0, (np.dot(rows, fit["weights"]) + fit["bias"]) * signs, weights, np.sum(fit["alpha"]))


def linear_svm(fit, rows, signs, costs):
    w, pull = fit["weights"], np.multiply(fit["alpha"], signs) @ (rows - np.median(rows, axis=0))
    margins = (np.dot(rows, w) + fit["bias"]) * signs
    return gap(np.dot(w, w), margins, costs, np.sum(fit["alpha"]) - pull @ pull / 2)


def kernel_svm(fit, kernel, rows, signs, costs):
    beta = np.multiply(fit["alpha"], signs)
    scores = gram_matrix(kernel, rows) @ beta
    return gap(beta @ scores, (scores + fit["bias"]) * signs, costs, beta @ (signs - scores / 2))


def one_vs_rest(fit, rows, labels, l2, queries):
    return max(regression(part, rows, np.equal(labels, k), None, l2) for k, part in enumerate(fit["parts"]))


def one_vs_one(fit, rows, labels, cost, queries):
    return max(
        linear_svm(part, np.array(rows)[pair["rows"]], 2 * pair["labels"] - 1, [cost] * len(pair["rows"]))
        for part, pair in zip(fit["parts"], contests(labels)["one_vs_one"])
    )


MEASURES = {
    **dict.fromkeys(["fit_penalised", "fit_unpenalised", "fit_positive_unlabeled"], regression),
    **{f"fit_{f.__name__}": f for f in (lasso, platt, firth, lp, linear_svm, kernel_svm)},
    **{f"fit_{f.__name__}": f for f in (one_vs_rest, one_vs_one)},
}


def certified(operation, oracle):
    """The oracle, with the certificate that a fit's reply must have."""

    def answer(candidate=None, **given):
        fit = candidate or oracle(**given)
        if isinstance(fit, ValueError):
            return fit
        optimality = MEASURES[operation](fit, **given)
        return {**fit, "optimality": optimality, "converged": optimality <= 1e-6}

    return answer if operation in MEASURES else oracle
