"""Prediction from a model file, by NumPy and SciPy, following docs/manual/model-file.md."""

import itertools

import numpy as np
from scipy import special

from tests.oracle.conformance.exact import vote
from tests.oracle.conformance.programs import gram_matrix


def encode(encoding, cells):
    terms, numeric = [], []
    for column in encoding["columns"]:
        cell = cells[column["name"]]
        if column["levels"]:
            level = "(other)" if cell in (column["pooled"] or []) else cell or "(missing)"
            if level not in column["levels"]:
                return None
            terms += [level == other for other in column["levels"][1:]]
        elif cell or column["fill"] is not None:
            terms.append(float(cell or column["fill"]))
            numeric.append((column["name"], column["binary"], terms[-1]))
        else:
            return None
    for degree in range(2, encoding["degree"] + 1):
        for factors in itertools.combinations_with_replacement(numeric, degree):
            flags = [name for name, binary, _ in factors if binary]
            if len(flags) == len(set(flags)):
                terms.append(np.prod([value for _, _, value in factors]))
    assert len(terms) == len(encoding["scalings"])
    return [(term - s["centre"]) / s["spread"] for term, s in zip(terms, encoding["scalings"])]


def scores_of(fit, x, classes):
    if rule := fit["rule"]:
        features = x
        if kernel := rule["kernel"]:
            settings = {key: kernel[key] for key in ("name", "gamma", "degree", "coef0")}
            features = gram_matrix(settings, [x], rule["basis"])[0]
        return np.dot(rule["weights"], features) + rule["intercepts"]
    parts = np.concatenate([scores_of(part, x, 2) for part in fit["parts"]])
    return vote(parts, classes)["scores"].astype(float) if fit["strategy"] == "ovo" and classes > 2 else parts


def probabilities(model, scores):
    estimator, strategy = model["estimator"], model["fit"]["strategy"]
    if estimator["model"] == "pu":
        alpha = model["fit"]["details"]["frequency"]["alpha"]
        p = min(1, special.expit(scores[0] + special.logit(alpha / 2)) / alpha)
        return [1 - p, p]
    if estimator["settings"].get("estimator", estimator)["model"] != "logistic":
        return None
    if len(scores) == 1:
        return special.expit([-scores[0], scores[0]])
    if strategy == "ovr":
        return special.expit(scores) / special.expit(scores).sum()
    return None if strategy == "ovo" else special.softmax(scores)


def predict_row(model, cells):
    classes, x = model["encoding"]["classes"], encode(model["encoding"], cells)
    if x is None:
        return None
    scores = scores_of(model["fit"], x, len(classes))
    label, p = classes[np.argmax(np.r_[0, scores][-len(classes) :])], probabilities(model, scores)
    return {"label": label, "scores": scores} if p is None else {"label": label, "probabilities": p}


ORACLES = {"predict": lambda model, rows: [predict_row(model, cells) for cells in rows]}
