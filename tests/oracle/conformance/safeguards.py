"""The stage `safeguards`. Its awkward numbers defeat the usual oracles, so it has its own for the fits."""

import itertools
from decimal import Decimal

import numpy as np
from scipy import optimize, special

from tests.high_precision import exact_fit
from tests.oracle.conformance import exact, programs, smooth
from tests.oracle.conformance.evidence import linear_svm, with_ones

STRETCHES = (0, 1e-14, 1e-12, 1e-10, 1e-8, 3e-7, 1e-3)


def lbfgs_step(theta, direction, pairs, **problem):
    cost, theta = smooth.Cost(**problem), np.array(theta)
    s = cost.wolfe(theta, np.array(direction), 1, 0.9) * np.array(direction)
    y = cost.gradient(theta + s) - cost.gradient(theta)
    return {
        "theta": theta + s,
        "direction": -smooth.inverse_times([*pairs, s, y][-40:], cost.gradient(theta + s)),
    }


def hessian_factor(theta, **problem):
    """A squared pivot is the ratio of one leading minor to the one before."""
    hessian = exact.softmax_cost(theta, l2=0, **problem)["hessian"]
    minors = [exact.determinant(hessian[:j, :j]) for j in range(len(theta) + 1)]
    return [(now / before).sqrt() for before, now in zip(minors, minors[1:])]


def near(rows):
    return np.flatnonzero(np.abs(rows).max(axis=1) < 1e6)


def in_decimals(rows, labels, weights, start, firth):
    theta, errors, cost = exact_fit(rows, labels, weights, start, firth)
    return {"thetas": [theta], "objective": cost, "std_errors": [errors], "dependent": []}


def fit_unpenalised(rows, labels, weights, method):
    """HiGHS looks for separation if no value is far. Otherwise Newton's method must settle, in 80 digits."""
    if len(near(rows)) == len(rows) and programs.positive_leads(with_ones(rows), labels)[1].any():
        return ValueError("separated")
    return in_decimals(rows, labels, weights, [0] * (len(rows[0]) + 1), False)


def diagnose_separation(rows, labels):
    """Leaving out rows can only separate more, and leaving out columns only fewer. Here the two agree."""
    x, kept = np.array(rows), near(rows)
    most = programs.diagnose_separation(x[kept], np.array(labels)[kept])
    least = programs.diagnose_separation(x[:, most["columns"]], labels)
    assert set(range(len(x))) - set(least["rows"]) == set(np.delete(kept, most["rows"]))
    return {**most, "rows": least["rows"]}


def train_firth(rows, labels, weights):
    """With as many unknowns as rows, each row gains half a case of either label."""
    chances = (np.multiply(weights, labels) + 0.5) / np.add(weights, 1)
    return {"theta": np.linalg.solve(rows, special.logit(chances)), "converged": True}


def fit_firth(rows, labels, weights):
    """The lowest minimum that Nelder and Mead's method finds from 40 starts, finished in 80 digits."""
    x = with_ones(rows)

    def cost(theta):
        z = x @ theta
        information = x.T * (weights * special.expit(z) * special.expit(-z)) @ x
        sign, size = np.linalg.slogdet(information)
        return weights @ (np.logaddexp(0, z) - labels * z) - size / 2 if sign > 0 else 1e9

    starts = np.random.default_rng(0).normal(size=(40, x.shape[1])) * np.c_[np.logspace(-5, 0.5, 40)]
    best = min(
        (optimize.minimize(cost, start, method="Nelder-Mead") for start in starts), key=lambda r: r.fun
    )
    return in_decimals(rows, labels, weights, best.x, True)


def solve_program(rows, bounds, costs, quadratic):
    """HiGHS, with the last column replaced by its difference from the one before, which is exact."""
    mixing = np.eye(len(quadratic))
    mixing[-2, -1] = -1
    mixing /= abs(rows @ mixing).max(axis=0)
    found = programs.solve_program(rows @ mixing, bounds, costs, quadratic)
    return {**found, "theta": mixing @ found["theta"]}


def best_stretch(weights, bias, rows, signs, costs, penalty):
    """Each margin is lowered by an ulp of 1 times the sizes of its terms."""
    x, theta = with_ones(rows), np.r_[bias, weights]
    margins = x @ theta * signs - np.finfo(float).eps * (abs(x) @ abs(theta))

    def objective(t):
        return programs.svm_objectives(penalty * t**2 * np.dot(weights, weights), t * margins, costs, [])[
            "primal"
        ]

    t = min(np.add(1, STRETCHES), key=objective)
    return {"weights": t * theta[1:], "bias": t * bias, "objective": objective(t)}


def fit_linear_svm(rows, signs, costs):
    """SLSQP. The optimum has w = 0, since that plane leaves no duality gap."""
    fit = programs.fit_linear_svm(rows, signs, costs)
    flat = {"weights": 0 * fit["weights"], "bias": round(fit["bias"])}
    assert linear_svm({**fit, **flat}, rows, signs, costs) < 1e-12
    return {**fit, **flat}


def solution_at(kernel, rows, signs, costs, beta):
    """The bias is the middle of the best edges. Then try β as it is, and stretched to a least margin of 1."""
    scores, alpha = programs.gram_matrix(kernel, rows) @ beta, np.abs(beta)

    def objectives(t, bias):
        return programs.svm_objectives(t**2 * beta @ scores, t * (scores + bias) * signs, costs, alpha)

    beta, edges = np.array(beta), signs - scores
    losses = np.array([objectives(1, edge)["primal"] for edge in edges])
    best = edges[losses == losses.min()]
    bias = (best.min() + best.max()) / 2
    feasible = [t for t in (1, 1 / min((scores + bias) * signs)) if all(t * alpha <= costs)]
    primal, t = min((objectives(t, bias)["primal"], t) for t in feasible)
    gap = 1 - objectives(1, bias)["dual"] / primal
    return {"alpha": t * alpha, "bias": t * bias, "objective": primal, "gap": gap}


def fit_kernel_svm(kernel, **table):
    """LIBSVM zigzags too, so solve the primal."""
    assert kernel == {"name": "linear"}
    return programs.fit_linear_svm(**table)


def active_set(matrix, gradient, low, high):
    """The optimum in the box, by trying every choice of free and bound unknowns."""
    k, size, found = np.array(matrix), len(matrix), []
    for choice in itertools.product(*zip(low, high, [np.nan] * size)):
        beta, free = np.nan_to_num(choice), np.isnan(choice)
        system = np.block([[k[np.ix_(free, free)], np.ones((free.sum(), 1))], [np.ones(free.sum()), 0]])
        if np.linalg.matrix_rank(system) == len(system):
            beta[free] = np.linalg.solve(system, np.r_[(gradient - k @ beta)[free], -beta.sum()])[:-1]
            if all(beta >= low) and all(beta <= high):
                found.append(beta)
    return max(found, key=lambda beta: beta @ (gradient - k @ beta / 2))


def from_features(kernel, landmarks, weights, bias, objective, gap, rows, signs, costs):
    basis = np.array(rows)[landmarks]
    lower = np.linalg.cholesky(programs.gram_matrix(kernel, basis))
    features = np.linalg.solve(lower, programs.gram_matrix(kernel, basis, rows)).T
    best = best_stretch(weights, bias, features, signs, costs, 1)
    beta = np.linalg.solve(lower.T, best["weights"])
    return {**best, "beta": beta, "gap": 1 - objective * (1 - gap) / best["objective"]}


def offset_cost(theta, rows, labels, weights, l2, offsets):
    """An offset is a column whose coefficient is 1 for its own class, and 0 for the others."""
    rivals = max(labels)
    wider = np.c_[rows, np.reshape(offsets, (rivals, -1)).T]

    def cost(t):
        thetas = t.reshape(rivals, -1)
        w = np.vstack([0 * thetas[0], thetas])[:, 1:]
        penalty = ((w - (w.sum(axis=0) / len(w) if rivals > 1 else 0)) ** 2).sum()
        whole = np.c_[thetas, exact.decimals(np.eye(rivals))]
        return exact.log_loss(whole, wider, labels, weights) + Decimal(l2) * penalty / 2

    return exact.with_derivatives(cost, theta)


def warm_start(rows, labels, weights, penalties, start):
    thetas = np.array(start, dtype=float)
    thetas -= thetas.mean(axis=0) * (len(thetas) > 1)
    z = with_ones(rows) @ (thetas if len(thetas) > 1 else np.vstack([0 * thetas, thetas])).T
    losses = -special.log_softmax(z, axis=1)[range(len(z)), labels]
    first = weights @ losses + (penalties * thetas[:, 1:] ** 2).sum() / 2
    return {**smooth.fit_penalised(rows, labels, weights, penalties), "first": first}


def finite_terms(rows, labels, weights, penalties):
    """HiGHS says which way each entry of θ can move. statsmodels fits the overlap, and SciPy the rest."""
    x, y, c = with_ones(rows), np.array(labels), np.array(weights)
    signed = x * np.c_[2 * y - 1]

    def can_fall(entry):
        return optimize.linprog(entry, -signed, 0 * y, bounds=(-1, 1)).fun < -1e-6

    names = {(0, 0): "finite", (0, 1): "+inf", (1, 0): "-inf", (1, 1): "undetermined"}
    limits = [names[can_fall(entry), can_fall(-entry)] for entry in np.eye(x.shape[1])]
    free, overlap = np.not_equal(limits, "finite"), ~programs.positive_leads(x, labels)[1]
    fit = smooth.fit_unpenalised(x[overlap, 1:], y[overlap], c[overlap])
    theta, errors = (np.where(free, 0, fit[key][0]) for key in ("thetas", "std_errors"))
    worst = smooth.goodness(0, 2, labels, weights)["null_deviance"] / 2 + 10 * c.mean()
    for share in 10.0 ** -np.arange(13):
        cost = smooth.Cost(x, y, c, 0)
        cost.penalty = np.diag(share * free * np.r_[0, penalties])

        def at(unknowns):
            theta[free] = unknowns
            return theta

        rough = optimize.minimize(lambda u, cost=cost: cost.value(at(u)), theta[free], method="Powell").x
        at(optimize.root(lambda u, cost=cost: cost.gradient(at(u))[free], rough, tol=1e-13).x)
        if cost.value(theta) < worst:
            return {"limits": limits, "thetas": [theta], "std_errors": [errors], "share": share}
    return None


ORACLES = {
    oracle.__name__: oracle
    for oracle in (
        *(lbfgs_step, fit_unpenalised, diagnose_separation, train_firth, fit_firth, solve_program),
        *(best_stretch, fit_linear_svm, solution_at, fit_kernel_svm, active_set, from_features),
        *(hessian_factor, offset_cost, warm_start, finite_terms),
    )
}
