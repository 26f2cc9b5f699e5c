"""The same job in scikit-learn or SciPy: `python peer.py MODEL FILE`. Prints the seconds of the fit alone."""

import sys
import time

import numpy as np
from sklearn.preprocessing import StandardScaler


def read(path):
    if path.endswith(".csv"):
        table = np.loadtxt(path, delimiter=",", skiprows=1)
        return table[:, :-1], table[:, -1]
    from sklearn.datasets import load_svmlight_file

    X, y = load_svmlight_file(path)
    return X.toarray(), y


def fitter(model):
    """Each imports only what it needs, and keeps its library's default tolerance."""
    if model in ("svm", "rbf"):
        from sklearn.svm import SVC

        return SVC(kernel="rbf" if model == "rbf" else "linear").fit
    if model == "lp":
        from scipy import optimize

        def solve_dual(X, y):
            signed = (2 * y - 1) * np.vstack([np.ones(len(y)), X.T])
            return optimize.linprog(-np.ones(len(y)), A_eq=signed, b_eq=np.zeros(len(signed)), bounds=(0, 1))

        return solve_dual
    from sklearn.linear_model import LogisticRegression, Perceptron

    return (Perceptron(max_iter=10, tol=None) if model == "perceptron" else LogisticRegression(C=1)).fit


if __name__ == "__main__":
    X, y = read(sys.argv[2])
    X, fit = StandardScaler().fit_transform(X), fitter(sys.argv[1])
    started = time.perf_counter()
    fit(X, y)
    print(time.perf_counter() - started)
