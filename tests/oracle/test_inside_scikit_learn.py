"""The estimators with arrays and data frames, and inside scikit-learn's own tools."""

import pytest
from pytest import approx

import refclf
from refclf import (
    SVM,
    InputError,
    LogisticRegression,
    LPSeparator,
    OneVsOne,
    OneVsRest,
    Perceptron,
    PositiveUnlabeled,
)
from tests.estimators.every import EVERY, clouds, each_of

REASON = "the oracles are in tests/requirements/oracle.txt"
np, pd, base, selection, pipeline, preprocessing = (
    pytest.importorskip(name, reason=REASON)
    for name in [
        "numpy",
        "pandas",
        "sklearn.base",
        "sklearn.model_selection",
        "sklearn.pipeline",
        "sklearn.preprocessing",
    ]
)
checks, features, sparse = (
    pytest.importorskip(name, reason=REASON)
    for name in ["sklearn.utils.estimator_checks", "sklearn.feature_selection", "scipy.sparse"]
)
estimator = each_of(EVERY)

EXPECTED_FAILURES = {
    "check_estimators_unfitted": "NotFittedError cannot derive from scikit-learn's without importing it",
    "check_supervised_y_2d": "a column y is accepted, but without scikit-learn's own kind of warning",
}


def weights_are_not_copies(reason):
    return {f"check_sample_weight_equivalence_on_{kind}_data": reason for kind in ("dense", "sparse")}


@pytest.mark.parametrize(
    ("checked", "more"),
    [
        (LogisticRegression(), {}),
        (LogisticRegression(l2=1, kernel="rbf"), {}),
        (LPSeparator(), {}),
        (SVM(), {}),
        (SVM(kernel="rbf"), {}),
        (OneVsRest(LogisticRegression()), {}),
        (OneVsOne(SVM()), {}),
        (SVM(calibrate=True, folds=2), weights_are_not_copies("a fold keeps a row whole")),
        (Perceptron(epochs=20), weights_are_not_copies("a row's weight multiplies its step")),
        (PositiveUnlabeled(), weights_are_not_copies("cross-fitting keeps a row whole")),
    ],
    ids=lambda value: "" if isinstance(value, dict) else repr(value),
)
def test_scikit_learns_own_checks(checked, more):
    results = checks.check_estimator(checked, on_fail=None, on_skip=None)
    failed = {result["check_name"]: result["exception"] for result in results if result["status"] == "failed"}
    assert len(results) > 50
    assert failed.keys() == (EXPECTED_FAILURES | more).keys(), failed


@pytest.mark.parametrize("kind", [LogisticRegression, SVM, LPSeparator])
def test_feature_selection_finds_the_column_that_matters(kind):
    X, y = map(np.array, clouds(count=80))  # the second column is noise
    for selector in features.RFE(kind(), n_features_to_select=1), features.SelectFromModel(kind()):
        assert selector.fit(X, y).get_support().tolist() == [True, False]


def test_a_search_by_log_loss_works_on_the_sparse_output_of_an_encoder():
    rows, y = clouds(count=90)
    X = [[round(a)] for a, _ in rows]
    steps = pipeline.make_pipeline(preprocessing.OneHotEncoder(handle_unknown="ignore"), LogisticRegression())
    search = selection.GridSearchCV(steps, {"logisticregression__l2": [1e6, 1.0]}, scoring="neg_log_loss")
    assert search.fit(X, y).best_params_ == {"logisticregression__l2": 1.0}
    assert np.isfinite(search.cv_results_["mean_test_score"]).all()


def test_results_are_arrays_for_arrays_and_sparse_matrices_and_lists_for_lists():
    X, y = clouds()
    plain = LogisticRegression().fit(X, y)
    assert (type(plain.coef_), type(plain.intercept_), type(plain.classes_)) == (list, list, list)
    for given in np.array(X), sparse.csr_array(X), pd.DataFrame(X):
        model = LogisticRegression().fit(given, np.array(y)[:, None])
        assert (model.coef_.tolist(), model.intercept_.tolist()) == (plain.coef_, plain.intercept_)
        assert model.predict_log_proba(given) == approx(np.log(plain.predict_proba(X)))


def test_a_dict_of_class_weights_is_scikit_learns():
    theirs = pytest.importorskip("sklearn.linear_model", reason=REASON).LogisticRegression
    X, y = map(np.array, clouds(3, 60))
    expected = theirs(class_weight={0: 3, 2: 0.5}, tol=1e-12, solver="newton-cholesky").fit(X, y)
    assert LogisticRegression(l2=1, class_weight={0: 3, 2: 0.5}).fit(X, y).coef_ == approx(expected.coef_)


@pytest.mark.parametrize("kind", [int, bool, float, "Int64", "category", np.int8])
def test_a_model_gives_a_frames_labels_back_in_their_type(kind, tmp_path):
    X, y = clouds()
    frame = pd.DataFrame(X, columns=["a", "b"]).assign(low=pd.Series(y).astype(kind))
    refclf.fit(frame, target="low").save(tmp_path / "m.json")
    for model in refclf.fit(frame, target="low"), refclf.load(tmp_path / "m.json"):
        assert (frame.low == model.predict(frame).labels).mean() == LogisticRegression().fit(X, y).score(X, y)
        assert model.predict_proba(frame) == approx(LogisticRegression().fit(X, y).predict_proba(np.array(X)))


def test_clone_pipeline_and_cross_validation(estimator):
    X, y = clouds(count=60)
    assert base.is_classifier(estimator)
    assert repr(base.clone(estimator)) == repr(estimator)
    folds = selection.StratifiedKFold(3).split(X, y)
    by_hand = [
        base.clone(estimator)
        .fit(np.array(X)[seen], np.array(y)[seen])
        .score(np.array(X)[unseen], np.array(y)[unseen])
        for seen, unseen in folds
    ]
    assert selection.cross_val_score(estimator, X, y, cv=3, error_score="raise") == approx(by_hand)
    scaled = pipeline.make_pipeline(preprocessing.StandardScaler(), estimator)
    for scoring in ["accuracy", "f1", "roc_auc"]:
        assert (
            selection.cross_val_score(scaled, X, y, cv=3, scoring=scoring, error_score="raise").mean() > 0.65
        )


def test_grid_search_reaches_inner_settings():
    X, y = map(np.array, clouds(3, 60))
    grid = {"estimator__l2": [1e6, 1.0]}
    search = selection.GridSearchCV(
        OneVsRest(LogisticRegression()), grid, scoring="neg_log_loss", error_score="raise"
    ).fit(X, y)
    assert search.best_params_ == {"estimator__l2": 1.0}
    assert search.predict_proba(X).shape == (60, 3)
    search = selection.GridSearchCV(
        SVM(kernel="rbf"), {"C": np.logspace(-1, 1, 2), "gamma": [1e4, 0.5]}, error_score="raise"
    )
    assert search.fit(X.tolist(), y.tolist()).best_params_["gamma"] == 0.5


def test_arrays_and_frames_give_what_lists_give():
    X, y = clouds()
    names = [["no", "yes"][k] for k in y]
    frame = pd.DataFrame(X, columns=["height", "width"], index=range(100, 136))
    plain, framed = (
        LogisticRegression().fit(X, names),
        LogisticRegression().fit(frame, pd.Series(names, dtype="category")),
    )
    assert framed.predict_proba(frame).tolist() == plain.predict_proba(X)
    assert framed.predict(np.array(X)).tolist() == framed.predict(X) == plain.predict(X)
    assert "height" in framed.summary()
    with pytest.raises(InputError, match="in that order"):
        framed.predict(frame[["width", "height"]])
    with pytest.raises(InputError, match="in that order"):
        refclf.PositiveUnlabeled().fit(frame, y, validation=(frame[["width", "height"]], y))
    assert refclf.fit(pd.DataFrame(np.c_[X, y]), target=2, degree=np.int64(1)).encoding.target == "2"
    with pytest.raises(InputError, match="missing label"):
        framed.fit(frame, pd.Series([pd.NA, *y[1:]], dtype="Int64").astype(object))
    assert refclf.fit(frame.assign(y=names), target="y").predict(frame).labels == plain.predict(X)


def test_numpy_settings_can_be_saved(tmp_path):
    estimator = SVM(C=np.float32(2), kernel="poly", kernel_degree=np.int64(2))
    refclf.fit("sample:blobs", estimator, target="label").save(tmp_path / "m.json")
    assert repr(refclf.load(tmp_path / "m.json").estimator) == "SVM(C=2.0, kernel='poly', kernel_degree=2)"


def test_times_come_back_as_times():
    X, y = clouds()
    days = np.array(["2020-01-01", "2020-01-02"], dtype="datetime64[ns]")
    assert (SVM().fit(np.array(X), days[y]).predict(np.array(X)) == days[SVM().fit(X, y).predict(X)]).all()


@pytest.mark.parametrize("kind", ["matrix", "array"])
@pytest.mark.parametrize("layout", ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"])
def test_every_sparse_format_gives_the_fit_of_its_dense_form(layout, kind):
    # Its rows are out of order, one cell is given twice, and one zero is written out.
    untidy = sparse.csc_array(([2, 1, 3, 0, -1, 4], [3, 0, 3, 1, 7, 2], [0, 3, 3, 6]), shape=(8, 3))
    X, y = getattr(sparse, f"{layout}_{kind}")(untidy), [0, 1] * 4
    dense, stored = X.toarray(), X.nnz
    model = LogisticRegression(l2=1).fit(X, y)
    assert np.allclose(model.coef_, LogisticRegression(l2=1).fit(dense, y).coef_)
    assert np.allclose(model.decision_function(X), dense @ model.coef_[0] + model.intercept_)
    assert X.nnz == stored
