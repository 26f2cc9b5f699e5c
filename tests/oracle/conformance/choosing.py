"""The lasso, tuning, probabilities and words, by NumPy, SciPy and scikit-learn."""

import unicodedata

import numpy as np
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit

from tests.oracle.conformance.exact import stratified_folds


def soft_threshold(values, penalty):
    """The minimum is at the corner, or where the parabola on one side of it is flat."""
    return [
        min([0, z - penalty, z + penalty], key=lambda t, z=z: (t - z) ** 2 / 2 + penalty * abs(t))
        for z in values
    ]


def violations(theta, gradient, penalties):
    """The distance from −g to the subdifferential of the penalty."""
    t, g, penalty = np.array([theta, gradient, penalties])
    return abs(g + np.clip(-g, np.where(t > 0, penalty, -penalty), np.where(t < 0, -penalty, penalty)))


def largest_penalty(rows, labels, weights):
    y = np.eye(max(labels) + 1)[labels]
    return abs(np.array(rows).T[1:] * weights @ (y - np.average(y, axis=0, weights=weights))).max()


def lasso_thetas(rows, labels, weights, l1, l2):
    x, y, c = np.array(rows)[:, 1:], np.array(labels), np.array(weights)
    model = LogisticRegression(
        C=1 / (l1 + l2), l1_ratio=l1 / (l1 + l2), solver="saga", tol=1e-13, max_iter=10**6, random_state=0
    ).fit(x, y, c)
    if not model.coef_.any():  # SAGA stops when the coefficients do, wherever the intercept is
        return [[special.logit(np.average(y, weights=c)), *model.coef_[0]]]
    return np.c_[model.intercept_ - (model.intercept_[0] if max(labels) > 1 else 0), model.coef_]


def make_splits(labels, count, seed):
    splits = PredefinedSplit(stratified_folds(labels, count, seed)).split()
    return [{"used": used, "held_out": held_out} for used, held_out in splits]


def choose(means, std_errors):
    best = np.argmin(means)
    return np.flatnonzero(np.array(means) - means[best] <= std_errors[best])[0]


def fit_platt(scores, labels, weights):
    """The root of the likelihood equations, with Platt's targets in place of the labels."""
    z, y, c = np.array([scores, labels, weights], dtype=float)
    targets = np.where(y, (c @ y + 1) / (c @ y + 2), 1 / (c @ (1 - y) + 2))
    if not np.ptp(z):
        return {"theta": [special.logit(np.average(targets, weights=c)), 0]}
    x = np.c_[np.ones(len(z)), z - z[0]]
    a, b = optimize.root(lambda t: c * (special.expit(x @ t) - targets) @ x, [0, 0], tol=1e-13).x
    return {"theta": [a - b * z[0], b]}


def couple(log_odds, classes):
    """Wu, Lin and Weng's linear equations, with the multiplier as one more unknown."""
    r, ones = np.zeros((classes, classes)), np.ones((classes, 1))
    pairs = np.triu_indices(classes, 1)
    r[pairs], r.T[pairs] = special.expit(np.negative(log_odds)), special.expit(log_odds)
    q = np.diag((r**2).sum(axis=0)) - r * r.T
    return np.linalg.solve(np.block([[q, ones], [ones.T, 0]]), np.eye(classes + 1)[-1])[:-1]


def ranking(labels, scores, weights):
    """Where scikit-learn would warn that a measure is undefined, there is none."""
    given = {"y_true": labels, "y_score": scores, "sample_weight": weights}
    result = {"roc_curve": [], "auc": None, "precision_recall_curve": [], "average_precision": None}
    if 1 in labels:
        precision, recall, _ = metrics.precision_recall_curve(**given)
        result["precision_recall_curve"] = np.c_[recall, precision][-2::-1]
        result["average_precision"] = metrics.average_precision_score(**given)
    if 1 in labels and 0 in labels:
        result["roc_curve"] = np.transpose(metrics.roc_curve(**given, drop_intermediate=False)[:2])
        result["auc"] = metrics.roc_auc_score(**given)
    return result


def words_of(text):
    """The steps of docs/manual/model-file.md, a character at a time, folding by upper and lower case."""

    def fold(c):
        if "CHEROKEE" in unicodedata.name(c, ""):
            return c.upper()
        return c if c == "ı" else c.lower().upper().lower()

    letters = unicodedata.normalize("NFKD", text.replace("\u00ad", ""))
    runs = [""]
    for c in unicodedata.normalize("NFC", "".join(map(fold, letters))):
        kind = unicodedata.category(c)[0]
        if kind in "LN" or c == "_" or (runs[-1] and (kind == "M" or c in "\u200c\u200d")):
            runs[-1] += c
        else:
            runs.append("")
    found = [run.rstrip("\u200c\u200d") for run in runs if run]
    return sorted(set(found), key=found.index)


def vocabulary(bags, weights):
    counter = CountVectorizer(analyzer=list)
    rows_with = counter.fit_transform(bags).T @ np.maximum(weights, 1)
    return counter.get_feature_names_out()[rows_with >= 2]


ORACLES = {
    **{oracle.__name__: oracle for oracle in (soft_threshold, violations, largest_penalty)},
    **{oracle.__name__: oracle for oracle in (make_splits, choose, fit_platt, couple, ranking, vocabulary)},
    "fit_lasso": lambda **problem: {"thetas": lasso_thetas(**problem)},
    "lasso_path": lambda l1s, **problem: [lasso_thetas(l1=l1, **problem) for l1 in l1s],
    "score_of": lambda losses: {"mean": np.mean(losses), "std_error": stats.sem(losses)},
    "geometric_grid": lambda first, last, count: np.geomspace(first, last, count),
    "brier_score": lambda labels, probabilities, weights: metrics.brier_score_loss(
        labels, probabilities, sample_weight=weights
    ),
    "bag_of_words": lambda texts: list(map(words_of, texts)),
}
