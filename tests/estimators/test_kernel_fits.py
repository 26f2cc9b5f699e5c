"""Kernel fits that are hard or large, and the scores of fits with many parts."""

import math

import pytest
from pytest import approx

import refclf
from refclf import SVM, LogisticRegression, OneVsRest, Perceptron, limits
from refclf.errors import LimitError
from refclf.fitted import predict
from refclf.fitted.fit import Fit, Rule
from refclf.learn.kernels import Kernel
from refclf.numerics.columns import from_rows, from_sparse_rows
from refclf.numerics.generator import Generator
from refclf.progress import LISTENER


def noisy(count, width, classes=2):
    """Generated rows whose classes overlap widely."""
    generator = Generator(0)
    labels = [i % classes for i in range(count)]
    return [[generator.normal() + (j == y) for j in range(width)] for y in labels], labels


@pytest.mark.parametrize("c", [1e2, 1e4])
def test_a_large_cost_reaches_the_conditions_for_an_optimum_in_few_steps(c):
    rows, labels = noisy(150, 3)
    model = SVM(kernel="rbf", gamma=0.3, C=c).fit(rows, labels)
    beta = dict(zip(model.support_, model.dual_coef_[0]))
    assert model.fit_.evidence.solver == "SMO" and model.n_iter_ < 10_000
    assert sum(beta.values()) == approx(0, abs=1e-9 * c)
    for i, (x, label) in enumerate(zip(rows, labels)):
        z = math.fsum(b * math.exp(-0.3 * math.dist(x, rows[k]) ** 2) for k, b in beta.items())
        margin, alpha = (2 * label - 1) * (z + model.intercept_[0]), (2 * label - 1) * beta.get(i, 0.0)
        assert 0 <= alpha <= c and (alpha == c or margin > 1 - 1e-5) and (alpha == 0 or margin < 1 + 1e-5)


def test_smo_announces_its_gap():
    heard = []
    token = LISTENER.set(heard.append)
    try:
        model = SVM(kernel="rbf").fit(*noisy(40, 2))
    finally:
        LISTENER.reset(token)
    assert (heard[0].optimality, heard[-1].step) == (1, model.n_iter_) and heard[-1].optimality <= heard[
        -1
    ].goal


@pytest.mark.parametrize("model", [SVM, Perceptron, LogisticRegression])
def test_a_kernel_refuses_more_cells_than_can_be_written_out(model, monkeypatch):
    rows = [{2 * i + 1: 1.0} for i in range(10)]
    monkeypatch.setattr(limits, "CELLS", 199)
    with pytest.raises(LimitError, match=r"A kernel .* 10 rows of 20 columns"):
        model(kernel="rbf").fit(rows, [0, 1] * 5)


@pytest.mark.parametrize("model", [SVM(kernel="rbf"), OneVsRest(SVM(kernel="poly", C=0.1)), SVM(C=0.1)])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_training_accuracy_of_an_svm_is_that_of_its_predictions(model, classes):
    rows, labels = noisy(60, 3, classes)
    table = {"a": [x[0] for x in rows], "b": [x[1] for x in rows], "y": labels}
    fitted = refclf.fit(table, model, target="y")
    right = sum(guess == y for guess, y in zip(fitted.predict(table).labels, labels))
    assert right < 60 and f"{right / 60:.1%} on the training rows" in fitted.summary()


def test_parts_may_share_some_of_their_basis_and_differ_in_kernel():
    rules = [
        Rule([1.0], [[2.0, 3.0]], Kernel("linear"), [[1.0], [10.0]]),
        Rule([0.0], [[1.0, 1.0, 5.0]], Kernel("linear"), [[10.0], [10.0], [100.0]]),
        Rule([0.0], [[1.0]], Kernel("poly", degree=2), [[1.0]]),
        Rule([4.0], [[-1.0]], None, []),
    ]
    fit = Fit(None, None, strategy="ovr", parts=[Fit(rule, None) for rule in rules], classes=range(4))
    assert predict.scores(fit, from_rows([[2.0], [0.0]])) == [[65, 1040, 9, 2], [1, 0, 1, 4]]


@pytest.mark.parametrize("kernel", [None, Kernel("rbf", 0.01)])
def test_a_row_has_the_same_scores_among_dense_rows_and_among_sparse_ones(kernel):
    dense, _ = noisy(30, 30)
    fit = Fit(Rule([0.1], [dense[0]], kernel, dense if kernel else []), None)
    row = [x if j % 3 else 0.0 for j, x in enumerate(dense[1])]
    company = [[], dense, [[0.0] * 30] * 50]
    assert len({predict.scores(fit, from_rows([row, *others]))[0][0] for others in company}) == 1


@pytest.mark.parametrize("kernel", [None, Kernel("linear")])
def test_scoring_does_not_write_out_a_sparse_matrix(kernel):
    tracemalloc = pytest.importorskip("tracemalloc")
    weights = [float(j) for j in range(1000)]
    rule = Rule([0.0], [[1.0]], kernel, [weights]) if kernel else Rule([0.0], [weights], None, [])
    matrix = from_sparse_rows([{j: 2.0} for j in range(1000)], 1000)
    tracemalloc.start()
    scores = predict.scores(Fit(rule, None), matrix)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert scores == [[2 * w] for w in weights] and peak < 2_000_000  # written out, it takes 8,000,000
