"""Linear algebra, optimisers, fits and inference, by NumPy, SciPy, scikit-learn and statsmodels."""

import numpy as np
import statsmodels.api as sm
from scipy import optimize, special, stats
from sklearn.linear_model import LinearRegression, LogisticRegression

from tests.oracle.conformance.programs import positive_leads


def vector_arithmetic(u, c, v):
    u, v = np.array(u), np.array(v)
    return {
        "dot": u @ v,
        "add": u + v,
        "subtract": u - v,
        "multiply": u * v,
        "scale": c * v,
        "add_scaled": u + c * v,
    }


def matrix_products(rows, v, weights):
    x = np.array(rows)
    return {
        "transpose": x.T,
        "times": x @ v,
        "weighted_sum": x.T @ weights,
        "weighted_outer_sum": x.T * weights @ x,
    }


def independent(x):
    """The columns that raise the rank."""
    ranks = [0] + [np.linalg.matrix_rank(x[:, : j + 1]) for j in range(x.shape[1])]
    return np.flatnonzero(np.diff(ranks))


def cholesky_solve(matrix, b):
    a = np.array(matrix, dtype=float)
    kept, lower, x = independent(a), np.zeros_like(a), np.zeros(len(a))
    core = a[np.ix_(kept, kept)]
    lower[:, kept] = np.linalg.solve(np.linalg.cholesky(core), a[kept]).T
    x[kept] = np.linalg.solve(core, np.array(b)[kept])
    below = [row[:j] for j, row in enumerate(lower)]
    return {"below": below, "pivots": np.diag(lower), "dependent": np.setdiff1d(range(len(a)), kept), "x": x}


def orthonormalize(rows):
    kept = independent(np.array(rows))
    q, r = np.linalg.qr(np.array(rows)[:, kept])
    return {"rows": q * np.sign(np.diag(r)), "kept": kept}


def slope_and_intercept(a, b, c):
    return np.linalg.solve([[b]], [[-a, -c]])[0] if b else ValueError("vertical")


def least_squares_classifier(rows, labels):
    fit = LinearRegression().fit(rows, labels)
    return {"weights": fit.coef_, "bias": fit.intercept_ - 0.5}


class Cost:
    def __init__(self, rows, labels, weights, l2):
        self.x, self.y, self.c = np.array(rows), np.array(labels), np.array(weights)
        self.penalty = np.diag([0] + [l2] * (len(rows[0]) - 1))

    def value(self, theta):
        z = self.x @ theta
        return self.c @ (np.logaddexp(0, z) - self.y * z) + theta @ self.penalty @ theta / 2

    def gradient(self, theta):
        return self.x.T @ (self.c * (special.expit(self.x @ theta) - self.y)) + self.penalty @ theta

    def hessian(self, theta):
        return self.x.T * (self.c * stats.logistic.pdf(self.x @ theta)) @ self.x + self.penalty

    def wolfe(self, theta, d, t, flatness):
        """The first length of the doubling and bisecting sequence that meets the strong Wolfe conditions."""
        first, bracket = self.gradient(theta) @ d, [0, np.inf]
        while first < 0:
            slope = self.gradient(theta + t * d) @ d
            fell = self.value(theta + t * d) <= self.value(theta) + 1e-4 * t * first
            if fell and abs(slope / first) <= flatness:
                return t
            bracket[0 if fell and slope < 0 else 1] = t
            t = min(np.mean(bracket), 2 * t)
        return None


def line_search(theta, direction, length, flatness, **problem):
    return Cost(**problem).wolfe(np.array(theta), np.array(direction), length, flatness)


def newton_direction(hessian, gradient):
    for boost in (0, 1e-12, 1e-9, 1e-6, 1e-3, 1, 10):
        raised = hessian + boost * np.diag(np.diag(hessian))
        if min(np.linalg.eigvalsh(raised)) > 0:
            return -np.linalg.solve(raised, gradient)
    raise AssertionError("the Hessian needs a larger boost")


def updated(inverse, pairs):
    """SciPy's BFGS update of an inverse Hessian, for each pair in turn."""
    bfgs = optimize.BFGS(init_scale=np.array(inverse, dtype=float))
    bfgs.initialize(len(inverse), "inv_hess")
    for s, y in pairs:
        bfgs.update(np.array(s, dtype=float), np.array(y, dtype=float))
    return bfgs.get_matrix()


def scaled_identity(s, y):
    return np.eye(len(s)) * np.dot(s, y) / np.dot(y, y)


def inverse_times(pairs, v):
    return updated(scaled_identity(*pairs[-2:]), zip(pairs[::2], pairs[1::2])) @ v


def optimiser_trace(theta, method, rate, steps, **problem):
    cost, path, pairs = Cost(**problem), [np.array(theta, dtype=float)], []
    g = cost.gradient(path[0])
    d, t = -g, 1 / np.linalg.norm(g)
    for _ in range(steps):
        if method == "newton":
            d, t = -np.linalg.solve(cost.hessian(path[-1]), g), 1
        t = rate or cost.wolfe(path[-1], d, t, 0.1 if method in ("gd", "cg") else 0.9)
        with np.errstate(over="ignore"):
            if not np.isfinite(cost.value(path[-1] + t * d)):
                break
        path.append(path[-1] + t * d)
        old, g = g, cost.gradient(path[-1])
        pairs.append((path[-1] - path[-2], g - old))
        if method in ("bfgs", "lbfgs"):
            d, t = -updated(scaled_identity(*pairs[0 if method == "bfgs" else -1]), pairs) @ g, 1
        else:
            d = -g + (method == "cg") * max(0, g @ (g - old) / (old @ old)) * d
            d = d if d @ g < 0 else -g
    return path[1:]


def fit_penalised(rows, labels, weights, penalties, method=None):
    """Dividing a column by √λ gives it scikit-learn's penalty, and centring moves only the intercept."""
    far = np.abs(rows).max(axis=1) > 1e15
    if far.any():  # a row that has no loss at the others' optimum cannot move it
        fit = fit_penalised(*(np.array(part)[~far] for part in (rows, labels, weights)), penalties)
        ((b, *w),) = fit["thetas"]
        assert min(((np.dot(rows, w) + b) * (2 * np.array(labels) - 1))[far]) > 1e6
        return fit
    mean, roots = np.mean(rows, axis=0), np.sqrt(penalties).clip(1e-5)  # 1e-10 stands in for no penalty
    x = (rows - mean) / roots
    fit = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(x, labels, weights)
    w = fit.coef_ / roots
    loss = -np.dot(weights, fit.predict_log_proba(x)[range(len(x)), labels])
    b = fit.intercept_ - w @ mean
    return {"thetas": np.c_[b - b.mean() * (len(b) > 1), w], "objective": loss + (fit.coef_**2).sum() / 2}


def minimize(theta, method, rows, labels, weights, l2):
    fit = fit_penalised(np.array(rows)[:, 1:], labels, weights, [l2] * (len(rows[0]) - 1))
    thetas = fit["thetas"] if max(labels) == 1 else fit["thetas"][1:] - fit["thetas"][0]
    return {"theta": thetas.ravel(), "objective": fit["objective"], "converged": True}


def fit_unpenalised(rows, labels, weights, method=None):
    """statsmodels, on standardised columns and with each row repeated as its weight says."""
    rows, labels = np.repeat(rows, weights, axis=0), np.repeat(labels, weights)
    to_raw = np.diag(np.r_[1, 1 / np.where(rows.std(axis=0) > 0, rows.std(axis=0), 1)])
    to_raw[0, 1:] = -rows.mean(axis=0) * np.diag(to_raw)[1:]
    x = np.c_[np.ones(len(rows)), (rows - rows.mean(axis=0)) * np.diag(to_raw)[1:]]
    if positive_leads(x, labels)[1].any():
        return ValueError("separated")
    kept, rivals = independent(x), max(labels)
    with np.errstate(over="ignore"):
        fit = (sm.Logit if rivals == 1 else sm.MNLogit)(labels, x[:, kept]).fit(disp=False, tol=1e-12)
    convert = np.kron(np.eye(rivals + 1)[:, 1:] if rivals > 1 else 1, to_raw[:, kept])
    return {
        "thetas": (convert @ fit.params.ravel(order="F")).reshape(-1, x.shape[1]),
        "objective": -fit.llf,
        "std_errors": np.sqrt(np.diag(convert @ fit.cov_params() @ convert.T)).reshape(-1, x.shape[1]),
        "dependent": np.setdiff1d(range(x.shape[1]), kept) - 1,
    }


def wald(estimate, std_error, level):
    low, high = stats.norm.interval(level, estimate, std_error)
    z = estimate / std_error
    return {"z": z, "p_value": 2 * stats.norm.sf(abs(z)), "low": low, "high": high}


def goodness(log_likelihood, unknowns, labels, weights):
    totals = np.bincount(labels, weights)
    null, freedom = -totals.sum() * stats.entropy(totals), unknowns - max(labels)
    return {
        "deviance": -2 * log_likelihood,
        "null_deviance": -2 * null,
        "aic": sm.tools.eval_measures.aic(log_likelihood, len(labels), unknowns),
        "pseudo_r2": 1 - log_likelihood / null,
        "likelihood_ratio": 2 * (log_likelihood - null),
        "freedom": freedom,
        "p_value": stats.chi2.sf(2 * (log_likelihood - null), freedom) if freedom else 1,
    }


def unscale(theta, centres, spreads):
    """Read the plane off its scores at the origin and at each unit vector."""
    scores = theta[0] + (np.eye(len(theta))[:, 1:] - centres) / spreads @ theta[1:]
    return np.r_[scores[0], scores[1:] - scores[0]]


def label_frequency(predictions, labels, weights):
    """The standard error of a weighted mean is the sandwich error of a regression on a constant."""
    h, c = np.compress(labels, predictions), np.compress(labels, weights)
    error = sm.WLS(h, np.ones(len(h)), c).fit(cov_type="HC1").bse[0] if len(h) > 1 else None
    return {"alpha": np.average(h, weights=c), "std_error": error, "labelled": len(h)}


def fit_positive_unlabeled(rows, labels, held_rows, held_labels, queries):
    fit = sm.Logit(labels, sm.add_constant(rows)).fit(disp=False, tol=1e-12)
    alpha = fit.predict(sm.add_constant(held_rows)).compress(held_labels).mean()
    probabilities = (fit.predict(sm.add_constant(queries)) / alpha).clip(0, 1)
    return {"thetas": [fit.params], "alpha": alpha, "probabilities": probabilities}


def fit_one_vs_rest(rows, labels, l2, queries):
    weights, penalties = np.ones(len(rows)), [l2] * len(rows[0])
    parts = [fit_penalised(rows, np.equal(labels, k) * 1, weights, penalties) for k in np.unique(labels)]
    scores = np.c_[np.ones(len(queries)), queries] @ np.vstack([part["thetas"] for part in parts]).T
    return {"parts": parts, "predictions": [{"scores": row, "winner": row.argmax()} for row in scores]}


ORACLES = {
    "argmax": lambda v: np.argmax(v),
    "score": lambda weights, bias, x: np.dot(weights, x) + bias,
    "step": lambda values: np.heaviside(values, 0),
    "perceptron_loss": lambda theta, rows, signs: -(np.dot(rows, theta) * signs).clip(max=0).sum(),
    "update_inverse": lambda inverse, s, y: updated(inverse, [(s, y)]),
    "chi_square_tail": lambda statistic, freedom: stats.chi2.sf(statistic, freedom),
    "two_sided_p": lambda z: 2 * stats.norm.sf(abs(z)),
    "critical_z": lambda level: stats.norm.interval(level)[1],
    "standard_errors": lambda hessian: np.sqrt(np.diag(np.linalg.inv(hessian))),
    "corrected_probability": lambda h, alpha: np.clip(h / alpha, 0, 1),
    "intercept_shift": lambda alpha: (
        -optimize.brentq(lambda z: special.expit(z) / alpha - 0.5, -9, 9, xtol=1e-15)
    ),
    **{
        oracle.__name__: oracle
        for oracle in (
            *(vector_arithmetic, matrix_products, cholesky_solve, orthonormalize, slope_and_intercept),
            *(least_squares_classifier, line_search, newton_direction, inverse_times, optimiser_trace),
            *(minimize, fit_penalised, fit_unpenalised, wald, goodness, unscale, label_frequency),
            *(fit_positive_unlabeled, fit_one_vs_rest),
        )
    },
}
