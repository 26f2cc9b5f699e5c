"""Every candidate's score agrees with a grid search round a pipeline, on the same folds."""

import pytest
from pytest import approx

import refclf
from refclf.learn.cross_validation import make_splits
from refclf.numerics.generator import Generator

np = pytest.importorskip("numpy")
pytest.importorskip("sklearn")

from sklearn import datasets  # noqa: E402
from sklearn.linear_model import LogisticRegression  # noqa: E402
from sklearn.model_selection import cross_val_score  # noqa: E402
from sklearn.pipeline import make_pipeline  # noqa: E402
from sklearn.preprocessing import StandardScaler  # noqa: E402
from sklearn.svm import SVC  # noqa: E402


def wide():
    X, y = datasets.make_classification(45, 120, n_informative=8, n_classes=3, random_state=0)
    return X, y


def ridge(l2):
    return LogisticRegression(C=1 / l2, solver="newton-cg", tol=1e-11, max_iter=1000)


@pytest.mark.parametrize(
    "data, estimator, peer",
    [
        (datasets.load_breast_cancer(return_X_y=True), refclf.LogisticRegression(l2="cv"), ridge),
        (datasets.load_wine(return_X_y=True), refclf.LogisticRegression(l2=np.array([0.1, 1, 10])), ridge),
        (wide(), refclf.LogisticRegression(l2="cv"), ridge),
        (
            datasets.make_moons(150, noise=0.3, random_state=0),
            refclf.SVM(kernel="rbf", C="cv", gamma="cv"),
            lambda **settings: SVC(tol=1e-9, **settings),
        ),
    ],
    ids=["two classes", "softmax", "wide", "RBF SVM"],
)
def test_the_scores_of_a_warm_path_are_those_of_cold_fits(data, estimator, peer):
    X, y = data
    columns = {f"x{j}": column for j, column in enumerate(X.T)}
    tuning = refclf.fit({**columns, "y": y}, estimator, target="y").fit_.tuning
    splits = make_splits(y.tolist(), 5, Generator(0))
    scoring = "neg_log_loss" if tuning.metric == "log_loss" else "accuracy"
    for settings, score, std_error, _ in tuning.candidates:
        scores = cross_val_score(
            make_pipeline(StandardScaler(), peer(**settings)), X, y, cv=splits, scoring=scoring
        )
        assert (score, std_error) == approx((abs(scores.mean()), scores.std(ddof=1) / 5**0.5), abs=1e-6)
