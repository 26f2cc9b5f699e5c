"""One of every kind of estimator, and small generated tables to fit them to."""

import pytest

from refclf import SVM, LogisticRegression, LPSeparator, OneVsOne, OneVsRest, Perceptron, PositiveUnlabeled
from refclf.estimators.inputs import clone
from refclf.numerics.generator import Generator

BY_OBJECTIVE = [
    LogisticRegression(),
    LogisticRegression(l2=0.5, class_weight="balanced"),
    LogisticRegression(multiclass="ovr", firth=True),
    LogisticRegression(multiclass="ovo", l2=1, solver="lbfgs"),
    LogisticRegression(l1=0.25),
    LogisticRegression(kernel="rbf"),
    LPSeparator(),
    SVM(),
    SVM(kernel="rbf", class_weight="balanced"),
    SVM(kernel="poly", kernel_degree=2, multiclass="ovr"),
    OneVsRest(LogisticRegression(l2=1)),
    OneVsOne(SVM(C=2.0)),
]
PERCEPTRONS = [
    Perceptron(epochs=10),
    Perceptron(epochs=10, variant="averaged", rule="trick", multiclass="ovo"),
    Perceptron(epochs=10, kernel="rbf"),
]
CALIBRATED = [SVM(calibrate=True, folds=2), OneVsRest(Perceptron(epochs=3, calibrate=True, folds=2))]
MULTICLASS = BY_OBJECTIVE + PERCEPTRONS + CALIBRATED
EVERY = [*MULTICLASS, PositiveUnlabeled()]


def each_of(estimators):
    """A fixture that gives a fresh copy of each estimator in turn."""
    return pytest.fixture(params=estimators, ids=repr)(lambda request: clone(request.param))


def clouds(classes=2, count=36, seed=1):
    """Overlapping clouds in two columns, round the corners of a square."""
    generator = Generator(seed)
    labels = [i % classes for i in range(count)]
    return [[2 * (y % 2) + generator.normal(), 2 * (y // 2) + generator.normal()] for y in labels], labels
