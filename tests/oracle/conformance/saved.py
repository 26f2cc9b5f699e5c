"""Prediction from a model file, by NumPy and SciPy, following docs/manual/model-file.md."""

import numpy as np
from scipy import special

from tests.oracle.conformance.choosing import couple, words_of
from tests.oracle.conformance.exact import vote
from tests.oracle.conformance.programs import gram_matrix


def formed(form, value):
    if form["level"] is not None:
        return float(value == form["level"])
    with np.errstate(all="ignore"):
        inner = {"": np.float64, "log": np.log, "sqrt": np.sqrt}[form["function"]](value)
        return inner ** form["power"] if np.isfinite(inner) else np.nan


def encode(encoding, cells):
    values = []
    for column in encoding["columns"]:
        cell = cells[column["name"]]
        if column.get("text"):
            marks = [mark.lower() for key in ("", column["name"]) for mark in encoding["na"].get(key, [])]
            values.append([] if cell.lower() in marks else words_of(cell))
        elif not column["levels"]:
            values.append(float(cell) if cell else column["fill"])
        elif cell in (column["pooled"] or []):
            values.append("(other)")
        else:
            values.append(
                cell if cell in column["levels"] else column["unseen_level" if cell else "fill_level"]
            )
    if None in values:
        return None
    terms = []
    for term in encoding["terms"]:
        factors = [values[j] for j in term["columns"]]
        if term.get("forms"):
            terms.append(np.prod(list(map(formed, term["forms"], factors))))
        elif term["level"] is None:
            terms.append(np.prod(factors))
        else:
            terms.append(term["level"] in (factors[0] if isinstance(factors[0], list) else factors))
    if not np.isfinite(terms).all():
        return None
    assert len(terms) == len(encoding["scalings"])
    return [(term - s["centre"]) / s["spread"] for term, s in zip(terms, encoding["scalings"])]


def raw_scores(fit, x):
    if rule := fit["rule"]:
        features = x
        if kernel := rule["kernel"]:
            settings = {key: kernel[key] for key in ("name", "gamma", "degree", "coef0")}
            features = gram_matrix(settings, [x], rule["basis"])[0]
        return np.dot(rule["weights"], features) + rule["intercepts"]
    return np.concatenate([raw_scores(part, x) for part in fit["parts"]])


def scores_of(model, x, classes):
    scores, calibration = raw_scores(model["fit"], x), model.get("calibration")
    if calibration:
        scores = scores * calibration["slopes"] + calibration["intercepts"]
    if model["fit"]["strategy"] != "ovo" or classes == 2:
        return scores
    return np.log(couple(scores, classes)) if calibration else vote(scores, classes)["scores"].astype(float)


def probabilities(model, scores):
    estimator, strategy = model["estimator"], model["fit"]["strategy"]
    if estimator["model"] == "pu":
        alpha = model["fit"]["details"]["frequency"]["alpha"]
        p = min(1, special.expit(scores[0] + special.logit(alpha / 2)) / alpha)
        return [1 - p, p]
    calibration = model.get("calibration")
    if estimator["settings"].get("estimator", estimator)["model"] != "logistic" and not calibration:
        return None
    if len(scores) == 1:
        return special.expit([-scores[0], scores[0]])
    if strategy == "ovr":
        return special.softmax(special.log_expit(scores))
    return None if strategy == "ovo" and not calibration else special.softmax(scores)


def predict_row(model, cells):
    classes, x = model["encoding"]["classes"], encode(model["encoding"], cells)
    if x is None:
        return None
    scores = scores_of(model, x, len(classes))
    label, p = classes[np.argmax(np.r_[0, scores][-len(classes) :])], probabilities(model, scores)
    if model.get("threshold") is not None:
        label = classes[int(p[1] > model["threshold"])]
    return {"label": label, "scores": scores} if p is None else {"label": label, "probabilities": p}


ORACLES = {"predict": lambda model, rows: [predict_row(model, cells) for cells in rows]}
