"""Oracles for the stage `tables`, where those of the small cases are too slow or need whole weights."""

import numpy as np
from scipy import special

from tests.oracle.conformance import smooth


def fit_unpenalised(weights, **table):
    """Doubling every weight doubles the cost and the information, and moves no estimate."""
    fit = smooth.fit_unpenalised(weights=[round(2 * c) for c in weights], **table)
    return {**fit, "objective": fit["objective"] / 2, "std_errors": fit["std_errors"] * np.sqrt(2)}


def standardised(rows):
    """The rows with ones, each column's spread, and the matrix that takes a θ back to the raw columns."""
    rows = np.array(rows, dtype=float)
    spreads = np.r_[1, np.where(np.ptp(rows, axis=0), rows.std(axis=0), 1)]
    to_raw = np.diag(1 / spreads)
    to_raw[0, 1:] = -rows.mean(axis=0) / spreads[1:]
    return np.c_[np.ones(len(rows)), rows - rows.mean(axis=0)] / spreads, spreads, to_raw


def fit_penalised(rows, labels, weights, penalties, method):
    """Newton's method with a θ for every class. The least-norm step keeps their intercepts summing to 0."""
    if max(labels) == 1:
        return smooth.fit_penalised(rows, labels, weights, penalties)
    (x, spreads, to_raw), y = standardised(rows), np.eye(max(labels) + 1)[labels]
    l2, thetas = np.r_[0, penalties] / spreads**2, np.zeros((y.shape[1], x.shape[1]))
    for _ in range(20):
        p = special.softmax(x @ thetas.T, axis=1)
        gradient = (p - y).T * weights @ x + l2 * thetas
        hessian = sum(
            c * np.kron(np.diag(q) - np.outer(q, q), np.outer(v, v)) for c, q, v in zip(weights, p, x)
        )
        step = np.linalg.lstsq(hessian + np.diag(np.tile(l2, len(thetas))), gradient.ravel())[0]
        thetas -= step.reshape(thetas.shape)
        thetas -= thetas.mean(axis=0)
    objective = -np.dot(weights, np.log(p[y == 1])) + (l2 * thetas**2).sum() / 2
    return {"thetas": thetas @ to_raw.T, "objective": objective}


def fit_lasso(rows, labels, weights, l1, l2):
    """Proximal gradient descent. scikit-learn's SAGA does not converge under these weights."""
    mean = np.r_[0, np.mean(rows, axis=0)[1:]]
    x, y, many = rows - mean, np.eye(max(labels) + 1)[labels], max(labels) > 1
    y, link = (y, lambda z: special.softmax(z, axis=1)) if many else (y[:, 1:], special.expit)
    rate, thetas = 1 / (np.linalg.norm(x.T * weights @ x, 2) / 2 + l2), np.zeros((y.shape[1], x.shape[1]))
    for _ in range(30_000):
        thetas -= rate * (link(x @ thetas.T) - y).T * weights @ x
        w = thetas[:, 1:]
        thetas[:, 1:] = (w - w.clip(-rate * l1, rate * l1)) / (1 + rate * l2)
    thetas[:, 0] -= thetas @ mean
    thetas[:, 0] -= many * thetas[0, 0]
    return {"thetas": thetas}


def fit_firth(rows, labels, weights):
    """Heinze and Schemper's scoring on the modified residuals."""
    (x, spreads, to_raw), y, c = standardised(rows), np.array(labels), np.array(weights)
    kept = smooth.independent(x)
    x, to_raw, theta = x[:, kept], to_raw[:, kept], np.zeros(len(kept))
    for _ in range(1000):
        h = special.expit(x @ theta)
        inverse = np.linalg.inv(x.T * (c * h * (1 - h)) @ x)
        hat = c * h * (1 - h) * np.einsum("ij,jk,ik->i", x, inverse, x)
        theta += inverse @ x.T @ (c * (y - h) + hat * (0.5 - h)) / 4  # a whole step overshoots at an outlier
    loss = c @ (np.logaddexp(0, x @ theta) - y * (x @ theta))
    return {
        "thetas": [to_raw @ theta],
        "objective": loss + np.linalg.slogdet(inverse)[1] / 2 - np.log(spreads[kept]).sum(),
        "std_errors": [np.sqrt(np.diag(to_raw @ inverse @ to_raw.T))],
        "dependent": np.setdiff1d(range(len(spreads)), kept) - 1,
    }


ORACLES = {oracle.__name__: oracle for oracle in (fit_unpenalised, fit_penalised, fit_lasso, fit_firth)}
