"""Run some of the safeguards on generated tables. It runs on any Python."""

import json

from refclf.learn import hyperplane, kernels, logistic
from refclf.learn.safeguards import (
    clustered_errors,
    estimable,
    head_start,
    hypotheses,
    large_svm,
    lasso_fit,
    margins,
    maximum_likelihood,
    patterns,
    refitting,
    regression,
)
from refclf.numerics.columns import from_rows, with_ones
from refclf.numerics.generator import Generator
from refclf.optimize.minimize import METHODS


def table(height, numbers, levels, classes=2):
    """Columns of numbers, a column for every level of a factor, and noisy labels."""
    random, rows, labels = Generator(1), [], []
    for i in range(height):
        rows.append(
            [random.normal() for _ in range(numbers)] + [float(i % levels == k) for k in range(levels)]
        )
        labels.append(sum([rows[-1][0] + random.normal() > k for k in range(classes - 1)]))
    return rows, labels, [1.0] * height


def inference():
    rows, labels, weights = table(48, 2, 4, classes=3)
    matrix = from_rows(rows)
    fit = maximum_likelihood.fit_unpenalised(matrix, labels, weights, METHODS["newton"]).estimate
    yield "sandwich", clustered_errors.with_sandwich(fit, [i // 3 for i in range(48)]).std_errors[1]
    surface = refitting.surface_of(matrix, labels, weights, fit.thetas, False)
    normals = hypotheses.normals_without(matrix, surface.white, [[2, 3, 4, 5]])[0]
    yield "ratio", hypotheses.ratio_of(surface, normals)
    contrast = hypotheses.in_class(hypotheses.contrasts_of(surface.white)[1], 1, surface)
    yield "profile", hypotheses.profile_of(surface, contrast, "finite")[:2]
    moved = estimable.moved_rows(estimable.free_directions(matrix), {3: matrix.entries[2]}, {})
    yield "estimable", list(moved)


def wide():
    rows, labels, weights = table(20, 30, 5)
    matrix, signs = from_rows(rows), hyperplane.to_signs(labels)
    yield "ridge", regression.fit_penalised(matrix, labels, weights, [1.0] * 35, None).thetas[0]
    yield "lasso", lasso_fit.fit_lasso(lasso_fit.conditioned(matrix, labels, weights), 0.1, 0.0).thetas[0]
    yield "wide svm", margins.fit_wide_svm(matrix, signs, weights).objective
    yield "large svm", large_svm.train(with_ones(matrix), signs, weights, [1.0] * 35, 1e7).objective


def factors():
    rows, labels, weights = table(60, 2, 12, classes=3)
    matrix = from_rows(rows)
    yield (
        "softmax lasso",
        lasso_fit.fit_lasso(lasso_fit.conditioned(matrix, labels, weights), 0.3, 0.1).thetas[1],
    )
    yield "patterns", list(patterns.factored_rows(kernels.Kernel("rbf"), rows)(0))
    problem = logistic.make_problem(hyperplane.with_constant(rows), labels)
    yield "head start", head_start.intercepts_alone(problem)


if __name__ == "__main__":
    print(json.dumps({name: values for part in (inference, wide, factors) for name, values in part()}))
