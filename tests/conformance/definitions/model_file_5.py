"""Prediction from what version 5 added to the model file. The models are fitted to generated tables."""

from refclf import SVM, LogisticRegression, Perceptron, PositiveUnlabeled
from refclf.model_file import ADDED
from tests.conformance.definitions.model_file import MANY, RIDGE, TWO, asked, columns, saved
from tests.conformance.definitions.vocabulary import CLOSE, OVERLAPPING, SMALL, Stage

case = Stage("docs/manual/model-file.md")


def predict(name, catches, estimator, data, rows=None, function="", **options):
    model = {**saved(estimator, data, ADDED[6], **options), "version": 5}
    case(f"predict/{name}", CLOSE, catches, function=function, model=model, rows=rows or asked())


predict(
    "lasso",
    "a dropped column that is still asked for, or columns found by position",
    LogisticRegression(l1=1.5),
    columns(OVERLAPPING, side=["L", "L", "R", "R"]),
)
predict(
    "nothing-kept",
    "no prediction from a model that has no terms",
    LogisticRegression(l1=100),
    columns(SMALL, ("yes", "no")),
    [{"note": "x"}],
)
predict(
    "words",
    "a word counted twice or found inside another, or no prediction for an empty text",
    RIDGE,
    columns(OVERLAPPING, note=["Grüße", "win cash", "", "Win!", "cash, GRÜSSE"]),
    asked(note=["WIN win, cash", "", "winter", "gru\u0308ße"]),
    function="learn.words.word_columns",
    text=["note"],
)
predict(
    "threshold",
    "a threshold that is ignored, or compared with the score",
    RIDGE,
    TWO,
    function="fitted.predict.decide",
    threshold=0.75,
)
predict(
    "threshold-zero",
    "a threshold of 0 taken as no threshold",
    RIDGE,
    TWO,
    function="fitted.predict.decide",
    threshold=0,
)
predict(
    "positive-only-threshold",
    "a threshold compared with a probability that is not corrected",
    PositiveUnlabeled(l2=1),
    TWO,
    function="fitted.predict.cut",
    threshold=0.9,
)
predict(
    "calibrated",
    "a label taken from the score before its calibration",
    Perceptron(epochs=5, calibrate=True),
    TWO,
    function="fitted.predict.joined_scores",
    scale="none",
)
predict(
    "calibrated-one-vs-rest",
    "one sigmoid used for every part, or sigmoids that are not rescaled",
    Perceptron(epochs=5, multiclass="ovr", calibrate=True),
    MANY,
    function="fitted.predict.joined_scores",
    scale="none",
)
predict(
    "calibrated-one-vs-one",
    "votes in place of coupling",
    SVM(calibrate=True),
    MANY,
    function="fitted.predict.joined_scores",
)
predict("tuned", "a tuned model that is refused for its new keys", LogisticRegression(l2=[10, 1]), TWO)
