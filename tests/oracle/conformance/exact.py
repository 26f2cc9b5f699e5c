"""Conformance operations worked from their definitions, in fractions or in 150-digit decimals.

Derivatives are central differences of the cost, so no formula for them is shared with refclf.
"""

import decimal
import itertools
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np

PRECISION = decimal.Context(prec=150)
STEP = Decimal("1e-30")


def decimals(values):
    return np.vectorize(Decimal, otypes=[object])(np.array(values, dtype=object))


def fractions(values):
    return np.vectorize(Fraction, otypes=[object])(np.array(values, dtype=object))


def derivative(function):
    def differences(theta):
        nudges = decimals(np.eye(len(theta))) * STEP
        return np.array([(function(theta + h) - function(theta - h)) / (2 * STEP) for h in nudges])

    return differences


def determinant(matrix):
    if len(matrix) == 0:
        return 1
    return sum(
        (-1) ** j * entry * determinant(np.delete(matrix[1:], j, 1)) for j, entry in enumerate(matrix[0])
    )


def logistic(z):
    return 1 / (1 + (-z).exp())


def shares(scores):
    powers = np.array([z.exp() for z in scores])
    return powers / powers.sum()


def log_loss(thetas, rows, labels, weights):
    """Minus the log-likelihood, given the θ of every class but the first."""
    scores = decimals(rows) @ thetas.reshape(-1, len(rows[0])).T
    return -sum(Decimal(c) * shares([Decimal(0), *z])[y].ln() for z, y, c in zip(scores, labels, weights))


def with_derivatives(cost, theta):
    at = decimals(theta)
    return {"cost": cost(at), "gradient": derivative(cost)(at), "hessian": derivative(derivative(cost))(at)}


def logistic_cost(theta, rows, labels, weights, l2):
    at = decimals(theta)
    return {
        "hypothesis": [logistic(z) for z in decimals(rows) @ at],
        "likelihood": (-log_loss(at, rows, labels, weights)).exp(),
        **with_derivatives(
            lambda t: log_loss(t, rows, labels, weights) + Decimal(l2) * sum(t[1:] ** 2) / 2, theta
        ),
    }


def signed_cost(theta, rows, signs):
    return logistic_cost(theta, rows, [int(y > 0) for y in signs], [1] * len(rows), 0)


def softmax_cost(theta, rows, labels, weights, l2):
    def cost(t):
        every = np.vstack([decimals([0] * len(rows[0])), t.reshape(-1, len(rows[0]))])
        penalty = ((every - every.sum(axis=0) / len(every))[:, 1:] ** 2).sum()
        return log_loss(t, rows, labels, weights) + Decimal(l2) * penalty / 2

    return with_derivatives(cost, theta)


def firth_cost(theta, rows, labels, weights):
    def cost(t):
        x = decimals(rows)
        variances = np.array([Decimal(c) * logistic(z) * logistic(-z) for c, z in zip(weights, x @ t)])
        return log_loss(t, rows, labels, weights) - determinant(x.T * variances @ x).ln() / 2

    return with_derivatives(cost, theta)


def fit_firth(rows, labels, weights):
    x = np.c_[np.ones(len(rows)), rows]
    theta = np.zeros(x.shape[1])
    for _ in range(8):
        at = firth_cost(theta, x, labels, weights)
        theta = theta - np.linalg.solve(at["hessian"].astype(float), at["gradient"].astype(float))
    assert max(abs(at["gradient"])) < 1e-12 and min(np.linalg.eigvalsh(at["hessian"].astype(float))) > 0
    information = logistic_cost(theta, x, labels, weights, 0)["hessian"].astype(float)
    errors = np.sqrt(np.diag(np.linalg.inv(information)))
    return {"thetas": [theta], "objective": at["cost"], "std_errors": [errors], "dependent": []}


def logit(values):
    return [p.ln() - (1 - p).ln() for p in decimals(values)]


def online_epoch(theta, rows, labels, order, rate, h):
    theta, rows = decimals(theta), decimals(rows)
    for i in order:
        z = theta @ rows[i]
        theta = (
            theta + Decimal(rate) * (labels[i] - (logistic(z) if h == "sigmoid" else int(z > 0))) * rows[i]
        )
    return theta


def stream(seed):
    """The generator on the machine's own unsigned 32-bit integers, which wrap by themselves."""
    state = np.array([seed], dtype=np.uint32)
    while True:
        state += np.uint32(0x9E3779B9)
        z = (state ^ (state >> 16)) * np.uint32(0x85EBCA6B)
        z = (z ^ (z >> 13)) * np.uint32(0xC2B2AE35)
        yield int((z ^ (z >> 16))[0])


def pick(bits, count):
    return next(bits) * count >> 32


def permutation(bits, count):
    order = np.arange(count)
    for size in range(count, 1, -1):
        pair = [size - 1, pick(bits, size)]
        order[pair] = order[pair[::-1]]
    return order


def gaussian(bits):
    return math.sqrt(-2 * math.log1p(-next(bits) / 2**32)) * math.cos(math.tau * next(bits) / 2**32)


def repeated(draw):
    def oracle(seed, draws, **arguments):
        bits = stream(seed)
        return [draw(bits, **arguments) for _ in range(draws)]

    return oracle


def stratified_folds(labels, count, seed):
    order = list(permutation(stream(seed), len(labels)))
    met = [labels[i] for i in order]
    order.sort(key=lambda i: met.index(labels[i]))
    return np.argsort(order) % count


def perceptron_update(theta, row, label, rate):
    theta, row, side = np.array(theta), np.array(row), 1 if label else -1
    trick = theta + rate * (label - int(theta @ row > 0)) * row
    return {
        "update": theta + rate * side * row * (side * theta @ row <= 0),
        "update_by_cases": trick,
        "trick": trick,
    }


def train_perceptron(rows, labels, weights, rate, rule, variant, order, max_epochs, seed):
    """Every θ is kept, and the variants are read off that history. Halves and whole numbers add exactly."""
    x, y, c = np.c_[np.ones(len(rows)), rows], np.array(labels) * 2 - 1, np.array(weights)
    bits, count, history = stream(seed), len(rows), [np.zeros(x.shape[1])]

    def wrong(theta):
        return y * (x @ theta) <= 0 if rule == "rosenblatt" else (x @ theta > 0) != (y > 0)

    def dropped(theta, pocket):
        """The early test on every fifth row, which is the one sample that 1,001 to 2,687 rows have."""
        assert count < 2688
        lost, to_beat = (c * wrong(theta))[::5], (c * wrong(pocket))[::5].sum()
        return (
            count > 1000
            and lost.any()
            and lost.sum() - to_beat > lost.sum() / np.count_nonzero(lost) ** 0.5 / 2
        )

    def reported():
        if variant == "averaged" and len(history) > 1:
            return np.mean(history[1:], axis=0)
        if variant != "pocket":
            return history[-1]
        pocket = history[0]
        for theta in history:
            if c @ wrong(theta) < c @ wrong(pocket) and not dropped(theta, pocket):
                pocket = theta
        return pocket

    def one_of(mistakes):
        return [mistakes[pick(bits, len(mistakes))]] if len(mistakes) else range(count)

    visits = {
        "given": lambda: range(count),
        "shuffled": lambda: permutation(bits, count),
        "random": lambda: [pick(bits, count) for _ in rows],
        "misclassified": lambda: one_of(np.flatnonzero(wrong(history[-1]))),
    }
    epochs = 0
    while epochs < max_epochs and wrong(reported()).any():
        epochs += 1
        for i in visits[order]():
            history.append(history[-1] + wrong(history[-1])[i] * rate * c[i] * y[i] * x[i])
    return {"theta": reported(), "updates": np.diff(history, axis=0).any(axis=1).sum(), "epochs": epochs}


def rescale(column, weights):
    x, c = fractions(column), fractions(weights)
    if set(column) <= {0, 1}:
        return {"standard": x, "range": x}
    mean = c @ x / c.sum()
    deviation, half = math.sqrt(c @ (x - mean) ** 2 / c.sum()), (x.max() - x.min()) / 2
    return {"standard": (x - mean) / (deviation or 1), "range": (x - x.min() - half) / (half or 1)}


def best_bias(scores, signs, costs):
    """The total is piecewise linear in b, so try every corner."""
    s, y = fractions(scores), fractions(signs)
    c = fractions([1 if cost == math.inf else str(cost) for cost in costs])  # as written: 0.1 is 1/10
    totals = {b: c @ np.maximum(0, 1 - y * (s + b)) for b in y - s}
    best = [b for b, total in totals.items() if total == min(totals.values())]
    return (min(best) + max(best)) / 2


def smo_steps(matrix, signs, low, high):
    """β after each step, and whether a choice was a tie that rounding could break either way."""
    k, y, low, high = map(fractions, (matrix, signs, low, high))
    beta = y * 0
    while True:
        g = y - k @ beta
        rising = np.flatnonzero(beta < high)
        i = max(rising, key=g.__getitem__)
        partners = np.flatnonzero((beta > low) & (g < g[i]))
        peaks = {j: (g[i] - g[j]) / (k[i, i] + k[j, j] - 2 * k[i, j]) for j in partners}
        gains = [peaks[j] * (g[i] - g[j]) for j in partners]
        j = partners[np.argmax(gains)]
        tied = gains.count(max(gains)) > 1 or (beta.any() and list(g[rising]).count(g[i]) > 1)
        amount = min(peaks[j], high[i] - beta[i], beta[j] - low[j])
        beta = beta.copy()
        beta[[i, j]] += [amount, -amount]
        yield beta, tied


def smo_trace(steps, **box):
    betas, ties = zip(*itertools.islice(smo_steps(**box), steps))
    is_whole = all(x % 1 == 0 for row in [*betas, *box["matrix"]] for x in row)
    assert is_whole or not any(ties), "a trace must not hang on a tie that rounding could break"
    return betas


def vote(decisions, classes):
    table = fractions(np.zeros((classes, classes), dtype=int).tolist())
    table[np.triu_indices(classes, 1)] = fractions(decisions)
    table = table.T - table  # how far the row's class beats the column's
    votes = (table > 0).sum(axis=1) + Fraction(1, 2) * ((table == 0).sum(axis=1) - 1)
    scores = votes + table.sum(axis=1) / (3 * (abs(table.sum(axis=1)) + 1))
    return {"scores": scores, "winner": np.argmax(scores)}


ORACLES = {
    "norm": lambda v: sum(decimals(v) ** 2).sqrt(),
    "log_determinant": lambda matrix: determinant(decimals(matrix)).ln(),
    "bits": repeated(next),
    "uniform": repeated(lambda bits: Fraction(next(bits), 2**32)),
    "below": repeated(pick),
    "normal": repeated(gaussian),
    "shuffled": repeated(permutation),
    "sigmoid": lambda values: [logistic(z) for z in decimals(values)],
    "sigmoid_derivative": lambda values: [logistic(z) * (1 - logistic(z)) for z in decimals(values)],
    "softplus": lambda values: [(1 + z.exp()).ln() for z in decimals(values)],
    "log_sum_exp": lambda scores: sum(z.exp() for z in decimals(scores)).ln(),
    "softmax": lambda scores: shares(decimals(scores)),
    "odds_ratio": lambda coefficient: Decimal(coefficient).exp(),
    **{
        oracle.__name__: oracle
        for oracle in (
            *(logit, logistic_cost, signed_cost, softmax_cost, online_epoch, perceptron_update),
            *(train_perceptron, rescale, stratified_folds, firth_cost, fit_firth, best_bias, smo_trace, vote),
        )
    },
}
