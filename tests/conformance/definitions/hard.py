"""The hard cases, as tables that the core accepts."""

from tests import hard_cases


def hard(name):
    """Labels are numbered from 0 in sorted order, and rows of weight 0 are left out."""
    case = getattr(hard_cases, name.upper())
    table = {"rows": case.rows, "labels": [sorted(set(case.labels)).index(y) for y in case.labels]}
    if not hasattr(case, "weights"):
        return table
    table["weights"] = case.weights
    return {key: [x for x, weight in zip(values, case.weights) if weight] for key, values in table.items()}


# Rounded, so that the matrix is the same on every runtime.
INDEFINITE = hard_cases.SIGMOID_KERNEL_INDEFINITE
SIGMOID_GRAM = [[round(INDEFINITE.kernel(x, z), 6) for z in INDEFINITE.rows] for x in INDEFINITE.rows]
