"""The estimators with arrays and data frames, and inside scikit-learn's own tools."""

import pytest
from pytest import approx

import refclf
from refclf import SVM, InputError, LogisticRegression, OneVsRest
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
estimator = each_of(EVERY)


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
