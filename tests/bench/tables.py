"""Write the benchmarks' tables: `python tables.py NAME PATH`. The label is the last column, `y`."""

import sys

import numpy as np
from sklearn.datasets import load_breast_cancer


def generated(rows, columns, classes):
    """Correlated normal columns in mixed units, with labels drawn from a softmax model."""
    random = np.random.default_rng(0)
    mixing = np.eye(columns) + 0.3 * random.normal(size=(columns, columns))
    weights = 1.5 * random.normal(size=(columns, classes)) / columns**0.5
    units = 10 ** random.uniform(-1, 2, columns)
    X = random.normal(size=(rows, columns)) @ mixing
    return (X + 3) * units, np.argmax(X @ weights + random.gumbel(size=(rows, classes)), axis=1)


if __name__ == "__main__":
    name, path = sys.argv[1:]
    X, y = load_breast_cancer(return_X_y=True) if name == "cancer" else generated(*map(int, name.split("x")))
    header = ",".join([*(f"c{j}" for j in range(X.shape[1])), "y"])
    np.savetxt(path, np.column_stack([X, y]), "%.6g", ",", header=header, comments="")
