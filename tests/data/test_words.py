"""Text columns, from a file to a saved model and its predictions."""

import json
import math

import pytest
from pytest import approx

from refclf import SVM, LogisticRegression, OneVsRest, PositiveUnlabeled, compare, fit, limits, load
from refclf.data.encoding import encode, learn_encoding
from refclf.errors import LimitError
from refclf.numerics.columns import stored_cells
from tests.data.files import (
    dataset_of,
    encoded,
    encoding_of,
    new_rows,
    new_table,
    refused,
    table_of,
    with_labels,
)

SPAM = ["win cash now", "WIN a prize", "cash prize", "win now, win!", "free cash", "free prize now"]
HAM = ["see you at lunch", "lunch now?", "see you", "at home", "", "you at home"]
MAIL = {"m": SPAM + HAM, "size": [5, 3, 8, 9, 4, 7, 2, 6, 1, 3, 5, 2], "y": ["spam"] * 6 + ["ham"] * 6}
WORDS = ["at", "cash", "free", "home", "lunch", "now", "prize", "see", "win", "you"]


def test_a_text_has_no_gaps_and_is_never_a_number():
    dataset = dataset_of(with_labels(m=["NA", "na 0", "", "?", "0", "00", "00 null", "null"]), text="m")
    assert learn_encoding(dataset).term_names == ["m:0", "m:00", "m:na", "m:null"]
    assert encoded(dataset)[:4] == [[0, 0, 1, 0], [1, 0, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
    assert (dataset.rows_dropped, dataset.notes) == (0, [])
    assert encoding_of(with_labels(m=[7, 12, 12, 7]), text="m").term_names == ["m:12", "m:7"]
    assert encoding_of("m,y\nNA,0\nNA,1\nhi,0\nhi,1\n", text="m", na="NA").term_names == ["m:hi"]
    assert len(dataset_of("m,y\nhi,0\nhi,1\nTotal,0\n", text="m").labels) == 3


def test_words_are_not_scaled_filled_or_multiplied():
    text = with_labels(
        m=["a b", "a", "b", ""], x=[1, 3, "", 5], c=["u", "v", "v", "u"], n=["a", "c", "a", "d"]
    )
    dataset = dataset_of(text, text=["n", "m"], categorical="c", degree=2, missing="fill")
    assert learn_encoding(dataset).term_names == ["x", "c=v", "x^2", "m:a", "m:b", "n:a"]
    assert [row[3:] for row in encoded(dataset, "range")] == [[1, 1, 1], [1, 0, 0], [0, 1, 1], [0, 0, 0]]
    with refused("multiplies numeric columns"):
        dataset_of(text, text="m", features="m", degree=2)


def test_the_vocabulary_comes_from_the_training_rows_and_their_weights():
    text = with_labels(m=["a b", "a c", "b", "d", "c d"], w=[1, 1, 1, 2, 0])
    assert learn_encoding(dataset_of(text, text="m", ignore="w"), [0, 1, 3]).term_names == ["m:a"]
    assert encoding_of(text, text="m", weights="w").term_names == ["m:a", "m:b", "m:d"]


def test_a_held_out_row_gives_no_word():
    rows = range(20)
    model = fit(
        {"m": [f"w{i // 2}" for i in rows], "y": [i % 2 for i in rows]}, target="y", text="m", holdout=0.2
    )
    lost = {f"m:w{(line - 1) // 2}" for line in model.held_out.numbers}
    assert set(model.encoding.term_names) == {f"m:w{k}" for k in range(10)} - lost


def test_only_the_words_that_occur_are_stored():
    dataset = dataset_of(with_labels(m=[f"a{i // 2} b{i // 4}" for i in range(6000)]), text="m")
    matrix = encode(dataset, learn_encoding(dataset))
    assert (len(matrix.entries), stored_cells(matrix)) == (4500, 12000)


def test_with_words_the_automatic_penalty_is_1_on_scaled_numbers():
    mean = sum(MAIL["size"]) / 12
    spread = (sum((x - mean) ** 2 for x in MAIL["size"]) / 12) ** 0.5
    texts = [m.lower().replace(",", "").replace("?", "").split() for m in MAIL["m"]]
    rows = [[(x - mean) / spread, *(w in words for w in WORDS)] for x, words in zip(MAIL["size"], texts)]
    model, by_hand = fit(MAIL, target="y", text="m"), LogisticRegression(l2=1).fit(rows, MAIL["y"])
    assert model.estimator.coef_[0] == approx(by_hand.coef_[0])
    assert (model.to_dict()["separation"], model.account.one_class_levels) == (None, [])


def test_the_penalty_of_words_reaches_every_logistic_fit_but_replaces_no_other():
    def fitted(estimator):
        return fit(MAIL, estimator, target="y", text="m", positive="spam").to_dict()

    given = LogisticRegression()
    assert fitted(OneVsRest(given))["l2"] == fitted(PositiveUnlabeled(folds=2))["l2"] == 1
    assert given.l2 == "auto"
    assert (fitted(LogisticRegression(l2=3))["l2"], fitted(LogisticRegression(firth=True))["l2"]) == (3, 0)
    pair = {"auto": given, "one": LogisticRegression(l2=1)}
    _, auto, one = compare(MAIL, pair, target="y", text="m", folds=3).models
    assert auto.log_loss == one.log_loss is not None


def test_a_fold_without_words_uses_its_other_columns():
    data = MAIL | {"m": ["hi", "hi", *"abcdefghij"]}
    assert compare(data, {"lr": LogisticRegression()}, target="y", text="m", folds=3).models[1].error is None
    alone = compare(data, {"lr": LogisticRegression()}, target="y", text="m", ignore="size", folds=3)
    assert "vocabulary of 'm' is empty" in alone.models[1].error


@pytest.mark.parametrize("job", [fit, compare])
@pytest.mark.parametrize("ignore", [None, "size"])
def test_an_empty_vocabulary_is_an_error(job, ignore):
    with refused("vocabulary of 'm' is empty"):
        job(MAIL | {"m": list("abcdefghijkl")}, target="y", text="m", ignore=ignore)


@pytest.mark.parametrize("role", ["target", "weights", "ignore", "categorical", "exact"])
def test_a_text_column_has_no_other_role(role):
    with refused("Column 'm' is .* Give it one role"):
        fit(MAIL, **{"target": "y", "text": "m", role: "m"})


def test_a_libsvm_file_has_no_text_and_a_vocabulary_has_a_limit(monkeypatch):
    with refused("LIBSVM file, which holds no text"):
        fit(table_of("0 1:1 2:1\n1 1:2\n"), text=1)
    monkeypatch.setattr(limits, "COLUMNS", 10)
    with pytest.raises(LimitError, match="each word, encoding would make 11 columns; the limit is 10"):
        fit(MAIL, target="y", text="m")


def test_models_that_write_out_the_zeros_take_only_a_small_table_of_words(monkeypatch):
    monkeypatch.setattr(limits, "WORD_CELLS", 20)
    with pytest.raises(LimitError, match="at most 20 cells, and here there are 12 rows of 11 columns"):
        fit(MAIL, OneVsRest(SVM(kernel="rbf")), target="y", text="m")
    entries = compare(MAIL, target="y", text="m", folds=3).models
    assert [entry.model for entry in entries if entry.error] == ["lp", "svm-rbf"]
    assert not any(entry.error for entry in compare(MAIL, target="y", features="size", folds=3).models)


def test_a_saved_model_scores_the_words_that_it_knows(tmp_path):
    model = fit(MAIL, target="y", text="m", ignore="size")
    model.save(tmp_path / "m.json")
    estimates = {row.term: row.estimate for row in model.coefficients()}
    odds = [
        p1 / p0 for p0, p1 in load(tmp_path / "m.json").predict_proba({"m": ["Win, WIN zebra", None, "NA"]})
    ]
    scores = [estimates["intercept"] + estimates["m:win"], estimates["intercept"], estimates["intercept"]]
    assert list(map(math.log, odds)) == approx(scores)


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("columns", {"text": False}),
        ("columns", {"levels": ["at"]}),
        ("columns", {"fill": 1.0}),
        ("terms", {"level": None}),
    ],
)
def test_a_damaged_text_column_is_refused(tmp_path, part, change):
    fit(MAIL, target="y", text="m", ignore="size").save(path := tmp_path / "m.json")
    document = json.loads(path.read_text("utf-8"))
    document["encoding"][part][0] |= change
    path.write_text(json.dumps(document), "utf-8")
    with refused("is damaged"):
        load(path)


@pytest.mark.parametrize(
    "text",
    [
        "a b\n",
        "a, b\n",
        "a; b | c, d\n",
        '"a" b\n',
        "a, b\nb, a\n",
        "no\ta, b\n",
        "no,a b\n",
        'no,"a, b"\n',
        ",a b\n",
        'no "a b"\n',
        "x2\na, b\n",
        "id,x2\nq,a b\n",
        'x2\n"a\nb"\n',
        "a x2 b\n",
        "x2\na b\n12\n34\n",
        "a b £1,000\n",
        "a b,\n",
        "a b\nb call, 0800\na txt, 87121\n",
    ],
)
def test_punctuation_does_not_split_a_file_of_texts(text):
    encoding = encoding_of("no\ta b\nyes\ta\nno\tb\nyes\t\nno\tc\n", "x1", text="x2")
    assert new_rows(encoding, text).rows[0] == [1, 1]


def test_thousands_are_no_class_and_even_commas_are_no_table():
    encoding = encoding_of("a b,0\na 000,1\nb 000,0\nc,1\n", "x2", text="x1")
    assert new_rows(encoding, "a b 1,000\n").rows == [[1, 1, 1]]
    assert new_rows(encoding, "a,b\n" * 8).rows == [[0, 1, 1]] * 8
    assert new_table(encoding, "a,+1\nb,\na b,?\nb,0.0\n").names == ["x1", "x2"]


def test_free_text_suggests_the_option():
    texts = [f"please call me on {i}" for i in range(100)]
    with refused(r"no column left.* pass text=\['m'\]"):
        dataset_of(with_labels(m=texts))
    for column in (texts * 3, texts[:5] + [""] * 295, texts + [f"{text} now" for text in texts] + texts):
        assert "pass text=['m']." in dataset_of(with_labels(m=column, x=[1, 2, 3] * 100)).notes[0]
    assert not dataset_of(with_labels(m=texts * 3), categorical="m").notes


@pytest.mark.parametrize("form", ["AB-{}x", "Mr. Owen Smith{}", "Mon 1 March 20{:02} at noon", "A/5 {}"])
def test_codes_names_and_dates_do_not_suggest_it(form):
    dataset = dataset_of(with_labels(m=list(map(form.format, range(12))), x=[1, 2, 3] * 4))
    assert (list(dataset.left_out), dataset.notes) == (["m"], [])
