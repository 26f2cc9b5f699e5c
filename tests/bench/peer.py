"""The same jobs in pandas and scikit-learn: `python peer.py FUNCTION ARGUMENTS…`.

Each imports only what it needs, and keeps its library's default tolerance.
"""

import pickle
import sys
from pathlib import Path

from sklearn import preprocessing


def estimator(model, C=1):
    if model.endswith("SVM"):
        from sklearn.svm import SVC, LinearSVC

        return SVC(C=float(C)) if model == "RBF SVM" else LinearSVC()
    from sklearn.linear_model import LogisticRegression, Perceptron

    return Perceptron() if model == "perceptron" else LogisticRegression(max_iter=1000)


def pipeline(model):
    from sklearn.pipeline import make_pipeline

    return make_pipeline(preprocessing.StandardScaler(), estimator(model))


def read(path):
    import pandas as pd

    table = pd.read_csv(path)
    y = table.pop("y")
    return pd.get_dummies(table, drop_first=True).astype(float), y


def fit(path, *model):
    X, y = read(path)
    estimator(*model).fit(preprocessing.scale(X), y)


def fit_numbers(path):
    """A file of only numbers needs no pandas, and a sparse one stays sparse."""
    if path.endswith(".csv"):
        import numpy as np

        table = np.loadtxt(path, delimiter=",", skiprows=1)
        X, y = preprocessing.scale(table[:, :-1]), table[:, -1]
    else:
        from sklearn.datasets import load_svmlight_file

        X, y = load_svmlight_file(path)
        X = preprocessing.maxabs_scale(X)
    estimator("logistic").fit(X, y)


def spam(path):
    import csv

    import pandas as pd
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.model_selection import train_test_split

    table = pd.read_csv(path, sep="\t", names=["y", "text"], quoting=csv.QUOTE_NONE, keep_default_na=False)
    used, held_out = train_test_split(table, test_size=0.2, stratify=table.y, random_state=0)
    words = CountVectorizer(binary=True, min_df=2, token_pattern=r"\w+")
    model = estimator("logistic").fit(words.fit_transform(used.text), used.y)
    print(model.score(words.transform(held_out.text), held_out.y))


def lasso(path, plan_path, solver):
    """It scales once, and not inside each fold. Columns of 0 and 1 stay so, as in refclf."""
    import json

    from sklearn.linear_model import LogisticRegressionCV

    (X, y), plan = read(path), json.loads(Path(plan_path).read_text())
    numeric = X.columns[~X.isin([0, 1]).all()]
    X[numeric] = preprocessing.scale(X[numeric])
    costs = [1 / l1 for l1 in plan["grid"]]
    LogisticRegressionCV(
        Cs=costs, l1_ratios=[1], cv=plan["splits"], solver=solver, scoring="neg_log_loss"
    ).fit(X, y)


def search(path, model_path):
    """The candidates of refclf's model, on five stratified folds of the peer's own."""
    import json

    from sklearn.datasets import load_svmlight_file
    from sklearn.model_selection import GridSearchCV

    X, y = load_svmlight_file(path)
    candidates = json.loads(Path(model_path).read_text())["tuning"]["candidates"]
    grid = [{f"svc__{name}": [value] for name, value in each["settings"].items()} for each in candidates]
    GridSearchCV(pipeline("RBF SVM"), grid, n_jobs=2).fit(X.toarray(), y)


def save(path, model_path):
    Path(model_path).write_bytes(pickle.dumps(pipeline("logistic").fit(*read(path))))


def predict(path, model_path, output):
    import pandas as pd

    model = pickle.loads(Path(model_path).read_bytes())
    p = model.predict_proba(read(path)[0])
    pd.DataFrame(p, index=model.classes_[p.argmax(axis=1)]).to_csv(output)


def evaluate(path, model_path):
    from sklearn import metrics

    model, (X, y) = pickle.loads(Path(model_path).read_bytes()), read(path)
    p, labels = model.predict_proba(X)[:, 1], model.predict(X)
    print(metrics.roc_auc_score(y, p), metrics.log_loss(y, p), metrics.classification_report(y, labels))


def compare(path):
    from sklearn.model_selection import cross_validate

    X, y = read(path)
    for model in ("perceptron", "linear SVM", "RBF SVM", "logistic"):
        cross_validate(pipeline(model), X, y, scoring=["accuracy", "roc_auc"])


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
