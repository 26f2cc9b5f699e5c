"""Time an estimator and its peer on a generated array: `python inside.py MODEL ROWS`."""

import sys
import timeit

from peer import estimator
from sklearn.preprocessing import scale
from tables import dense

from refclf import SVM, LogisticRegression, Perceptron

OURS = {
    "logistic": LogisticRegression(l2=1),
    "perceptron": Perceptron(),
    "RBF SVM": SVM(kernel="rbf"),
    "linear SVM": SVM(),
}

if __name__ == "__main__":
    name, (X, y) = sys.argv[1], dense(int(sys.argv[2]), 20, 2)
    X, models = scale(X), [OURS[name], estimator(name)]
    for model in models:  # the first fit ends the imports
        model.fit(X[:100], y[:100])
    fits = [timeit.timeit(lambda model=model: model.fit(X, y), number=1) for model in models]
    predictions = [timeit.timeit(lambda model=model: model.predict(X), number=1) for model in models]
    print(*(f"{1e3 * seconds:,.1f} ms" for seconds in fits + predictions), sep="\n")
