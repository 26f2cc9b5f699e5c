"""Seeded random problems, solved live by refclf and by scikit-learn, statsmodels and SciPy."""

import pytest
from pytest import approx

import refclf
from refclf import SVM, LogisticRegression, LPSeparator, OneVsOne, OneVsRest, Perceptron, PositiveUnlabeled
from refclf.evaluation.metrics import assess
from refclf.fitted.sample import Sample
from refclf.learn import curves
from refclf.numerics.columns import from_rows

REASON = "the oracles are in tests/requirements/oracle.txt"
np = pytest.importorskip("numpy", reason=REASON)
sm = pytest.importorskip("statsmodels.api", reason=REASON)
optimize = pytest.importorskip("scipy.optimize", reason=REASON)
linear_model, metrics, multiclass, svm = (
    pytest.importorskip(f"sklearn.{name}", reason=REASON)
    for name in ("linear_model", "metrics", "multiclass", "svm")
)
seeds = pytest.mark.parametrize("seed", range(6))


def problem(seed, classes=2, count=120):
    """Correlated columns in mixed units, labels drawn from a softmax model, and whole-number weights."""
    random = np.random.default_rng(seed)
    width = random.integers(1, 6)
    Z = random.normal(size=(count, width)) @ (np.eye(width) + 0.3 * random.normal(size=(width, width)))
    y = np.argmax(
        0.7 * Z @ random.normal(size=(width, classes)) + random.gumbel(size=(count, classes)), axis=1
    )
    return Z * random.uniform(0.5, 3, width) + random.normal(size=width), y, random.integers(1, 4, count)


def their_logistic(l2):
    return linear_model.LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-13)


def thetas(model):
    return np.column_stack([model.intercept_, model.coef_])


@seeds
def test_inference_with_weights(seed):
    X, y, weights = problem(seed)
    theirs = sm.Logit(np.repeat(y, weights), sm.add_constant(np.repeat(X, weights, axis=0))).fit(
        tol=1e-12, disp=0
    )
    model = refclf.fit(
        {**{f"c{j}": column for j, column in enumerate(X.T)}, "n": weights, "y": y}, target="y", weights="n"
    )
    ours = np.array([row[1:7] for row in model.coefficients()])
    table = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int()])
    assert ours == approx(table, rel=1e-6, abs=0)
    goodness = model.to_dict()["goodness"]
    figures = [goodness[name] for name in ("aic", "pseudo_r2", "likelihood_ratio", "p_value")]
    assert figures == approx([theirs.aic, theirs.prsquared, theirs.llr, theirs.llr_pvalue], rel=1e-5)


@seeds
def test_unpenalised_softmax(seed):
    X, y, _ = problem(seed, classes=4)
    ours, theirs = LogisticRegression().fit(X, y), sm.MNLogit(y, sm.add_constant(X)).fit(tol=1e-12, disp=0)
    assert thetas(ours)[1:] == approx(theirs.params.T, rel=1e-6)
    assert np.array(ours.std_errors_[1:]) == approx(theirs.bse.T, rel=1e-6)


@seeds
@pytest.mark.parametrize("classes", [2, 3])
def test_penalised_logistic_and_softmax(seed, classes):
    X, y, weights = problem(seed, classes)
    l2, solver = 10.0 ** (seed - 3), ["auto", "newton", "cg", "bfgs", "lbfgs", "gd"][seed]
    ours = LogisticRegression(l2=l2, solver=solver, class_weight="balanced").fit(X, y, weights)
    theirs = their_logistic(l2).set_params(class_weight="balanced").fit(X, y, weights)
    assert ours.predict_proba(X) == approx(theirs.predict_proba(X), abs=1e-7)
    assert thetas(ours) == approx(thetas(theirs), abs=1e-6)


@seeds
def test_firth(seed):
    X, y, _ = problem(seed, count=20)
    A = sm.add_constant(X)

    def cost(theta):
        p = 1 / (1 + np.exp(-A @ theta))
        return (
            np.sum(np.logaddexp(0, A @ theta) - y * (A @ theta))
            - np.linalg.slogdet(A.T * (p * (1 - p)) @ A)[1] / 2
        )

    theirs, ours = (
        optimize.minimize(cost, np.zeros(A.shape[1]), jac="3-point", tol=1e-9),
        LogisticRegression(firth=True).fit(X, y),
    )
    assert ours.objective_ == approx(theirs.fun, abs=1e-9)
    assert thetas(ours)[0] == approx(theirs.x, abs=1e-5)


@seeds
def test_kernel_logistic_regression(seed):
    X, y, weights = problem(seed, count=50)
    values, vectors = np.linalg.eigh(metrics.pairwise.rbf_kernel(X, gamma=0.3))
    features = vectors * np.sqrt(np.maximum(values, 0))
    ours = LogisticRegression(kernel="rbf", gamma=0.3, l2=0.5).fit(X, y, weights)
    assert ours.decision_function(X) == approx(
        their_logistic(0.5).fit(features, y, weights).decision_function(features), abs=1e-5
    )


@seeds
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_svm(seed, kernel):
    """LIBSVM keeps its kernel in 32 bits, so its dual objective is recomputed in double precision."""
    X, y, weights = problem(seed, count=80)
    C, gamma = [0.1, 1, 10][seed % 3], 0.2
    ours = SVM(C=C, kernel=kernel, gamma=gamma, kernel_degree=2).fit(X, y, weights)
    theirs = svm.SVC(C=C, kernel=kernel, gamma=gamma, degree=2, coef0=1, tol=1e-9).fit(X, y, weights)
    settings = {"gamma": gamma, "degree": 2, "coef0": 1}
    K, beta = (
        metrics.pairwise_kernels(theirs.support_vectors_, metric=kernel, filter_params=True, **settings),
        theirs.dual_coef_[0],
    )
    assert ours.objective_ == approx(np.abs(beta).sum() - beta @ K @ beta / 2, rel=1e-6)
    assert ours.decision_function(X) == approx(theirs.decision_function(X), abs=5e-3)


@seeds
def test_one_vs_one_scores_with_the_default_gamma(seed):
    X, y, _ = problem(seed, classes=4, count=80)
    theirs = svm.SVC(tol=1e-9, break_ties=True).fit(X, y)
    assert SVM(kernel="rbf").fit(X, y).decision_function(X) == approx(theirs.decision_function(X), abs=1e-3)


@seeds
def test_the_wrappers_round_our_estimators_and_theirs(seed):
    X, y, _ = problem(seed, classes=3)
    rest, pairs = (
        multiclass.OneVsRestClassifier(their_logistic(1)).fit(X, y),
        multiclass.OneVsOneClassifier(their_logistic(1)).fit(X, y),
    )
    for inner in (LogisticRegression(l2=1), their_logistic(1)):
        assert OneVsRest(inner).fit(X, y).predict_proba(X) == approx(rest.predict_proba(X), abs=1e-7)
        assert OneVsOne(inner).fit(X, y).decision_function(X) == approx(pairs.decision_function(X), abs=1e-7)


@seeds
@pytest.mark.parametrize("count", [7, 120])
def test_lp(seed, count):
    X, y, weights = problem(seed, count=count)
    y[:2] = 0, 1
    A = (2 * y - 1)[:, None] * sm.add_constant(X)
    bounds = [(None, None)] * A.shape[1] + [(0, None)] * count
    theirs = optimize.linprog(
        np.r_[np.zeros(A.shape[1]), weights], -np.hstack([A, np.eye(count)]), -np.ones(count), bounds=bounds
    )
    ours = LPSeparator().fit(X, y, weights)
    assert weights @ np.maximum(0, 1 - A @ thetas(ours)[0]) == approx(theirs.fun, rel=1e-8, abs=1e-9)
    assert ours.separable_ == (theirs.fun < 1e-9)


@seeds
def test_perceptron(seed):
    X, y, weights = problem(seed)
    for variant, average in [("plain", False), ("averaged", True)]:
        ours = Perceptron(variant=variant, order="given", epochs=4, learning_rate=0.5).fit(X, y, weights)
        theirs = linear_model.SGDClassifier(
            "perceptron",
            penalty=None,
            learning_rate="constant",
            eta0=0.5,
            max_iter=4,
            tol=None,
            shuffle=False,
            average=average,
        ).fit(X, y, sample_weight=weights)
        assert thetas(ours) == approx(thetas(theirs), rel=1e-9, abs=1e-9)


@seeds
def test_positive_unlabeled(seed):
    X, truth, _ = problem(seed, count=400)
    y = truth * (np.random.default_rng(seed).uniform(size=400) < 0.5)
    h = sm.Logit(y[:300], sm.add_constant(X[:300])).fit(tol=1e-12, disp=0).predict(sm.add_constant(X))
    labelled = h[300:][y[300:] == 1]
    ours = PositiveUnlabeled().fit(X[:300], y[:300], validation=(X[300:], y[300:]))
    # The delta method, with the sandwich covariance of a second fit whose one column is the first's score.
    Z = sm.add_constant(np.log(h / (1 - h)))
    covariance = sm.Logit(y[:300], Z[:300]).fit(tol=1e-12, disp=0, cov_type="HC0").cov_params()
    gradient = labelled * (1 - labelled) @ Z[300:][y[300:] == 1] / len(labelled)
    variance = labelled.var() / len(labelled) + gradient @ covariance @ gradient
    assert ours.label_frequency_std_error_ == approx(variance**0.5)
    assert ours.predict_proba(X)[:, 1] == approx(np.minimum(1, h / labelled.mean()))


@seeds
@pytest.mark.parametrize("classes", [2, 3])
def test_metrics(seed, classes):
    X, y, weights = problem(seed, classes)
    X = X.round()  # so that scores tie
    model = LogisticRegression(l2=1).fit(X, y)
    p, predicted, weighted = model.predict_proba(X), model.predict(X), {"sample_weight": weights}
    ours = assess(
        model.fit_,
        Sample(from_rows(X.tolist()), y.tolist(), (1.0 * weights).tolist(), range(len(y)), []),
        list("abc"[:classes]),
    )
    assert ours.confusion == metrics.confusion_matrix(y, predicted, **weighted).tolist()
    assert ours.log_loss == approx(metrics.log_loss(y, p, **weighted))
    assert ours.auc == approx(
        metrics.roc_auc_score(y, p if classes > 2 else p[:, 1], multi_class="ovr", **weighted)
    )
    given = p if classes > 2 else p[:, 1]
    assert ours.brier == approx(metrics.brier_score_loss(y, given, **weighted))
    assert ours.average_precision == approx(metrics.average_precision_score(y, given, **weighted))
    for row in ours.thresholds or []:
        counts = metrics.confusion_matrix(y, given > row.threshold, **weighted)
        assert [row.false_alarms, row.missed, row.caught] == counts.ravel().tolist()[1:]
    theirs = np.array(
        metrics.precision_recall_fscore_support(y, predicted, zero_division=np.nan, **weighted)[:3]
    ).T
    assert np.array([score[2:] for score in ours.by_class], dtype=float) == approx(theirs, nan_ok=True)


@seeds
def test_the_precision_recall_curve(seed):
    X, y, weights = problem(seed, 2)
    scores, weights = X[:, 0].round(1), weights / 3
    precision, recall, _ = metrics.precision_recall_curve(y, scores, sample_weight=weights)
    ours = curves.precision_recall_curve(curves.sweep(y.tolist(), scores.tolist(), weights.tolist()))
    assert np.array(ours) == approx(np.c_[recall, precision][-2::-1])


@pytest.mark.parametrize("C", [1, 1000])
def test_the_linear_svm_solves_the_breast_cancer_table_unscaled(C):
    """Weak duality, recomputed here: feasible multipliers bound the optimum from below."""
    X, y = pytest.importorskip("sklearn.datasets").load_breast_cancer(return_X_y=True)
    model = SVM(C=C).fit(X, y)
    w, beta, signs = np.array(model.coef_[0]), np.array(model.dual_coef_[0]), 2 * y - 1
    primal = w @ w / 2 + C * np.maximum(0, 1 - signs * (X @ w + model.intercept_[0])).sum()
    alpha = beta * signs[model.support_]
    assert (alpha.min() > 0, alpha.max() <= C * (1 + 1e-12), abs(beta.sum()) < 1e-8 * C) == (True, True, True)
    assert primal == approx(alpha.sum() - np.sum((beta @ (X - X.mean(0))[model.support_]) ** 2) / 2, rel=1e-6)
    assert model.objective_ == approx(primal, rel=1e-9)


@pytest.mark.parametrize("c", [0.1, 10.0])
@pytest.mark.parametrize(("count", "width"), [(300, 3000), (1200, 300)])
def test_the_linear_svm_on_sparse_counts(count, width, c):
    random = np.random.default_rng(0)
    X = random.poisson(2.0 / np.arange(1, width + 1), size=(count, width)).astype(float)
    y, weights = X @ random.normal(size=width) + random.normal(size=count) > 0, random.integers(1, 4, count)
    theirs = svm.SVC(kernel="linear", C=c, tol=1e-7).fit(X, y, weights)
    ours = SVM(C=c).fit(pytest.importorskip("scipy.sparse").csr_matrix(X), y, weights)
    assert "Lagrangian" in ours.fit_.evidence.solver
    assert thetas(ours) == approx(thetas(theirs), abs=2e-3)
    dual = np.abs(theirs.dual_coef_).sum() - (theirs.coef_**2).sum() / 2
    assert ours.objective_ == approx(dual, rel=1e-6)
