import copy
import json
import math
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import refclf
from refclf import SVM, InputError, LogisticRegression, Model, OneVsOne, OneVsRest, PositiveUnlabeled
from refclf.estimators.catalogue import MODELS
from refclf.model_file import model_text, parse_model
from tests.estimators.every import EVERY, clouds, each_of

STORED = sorted((Path(__file__).parent / "stored").glob("*.json"))
estimator = each_of([*EVERY, SVM(C=math.inf, kernel="rbf"), OneVsRest(OneVsOne(SVM()))])


def table(classes):
    rows, labels = clouds(classes, 24)
    return {
        "größe": [None] + [a for a, _ in rows[1:]],
        "b": [b for _, b in rows],
        "kind": ["rare", None] + ["u", "v", "v", "u", "v"] * 4 + ["u", "v"],
        "y": ["pqr"[k] for k in labels],
    }


def test_a_model_comes_back_exactly(estimator, tmp_path):
    for classes in [2] if isinstance(estimator, PositiveUnlabeled) else [2, 3]:
        data = table(classes)
        positive = "q" if classes == 2 else None
        model = refclf.fit(data, estimator, target="y", missing="fill", min_level=2, positive=positive)
        model.save(tmp_path / "m.json")
        loaded = refclf.load(tmp_path / "m.json")
        assert loaded.predict(data) == model.predict(data)
        assert (loaded.summary(), loaded.to_dict()) == (model.summary(), model.to_dict())
        loaded.save(tmp_path / "again.json")
        assert (tmp_path / "again.json").read_bytes() == (tmp_path / "m.json").read_bytes()


def holds(new, old):
    """Whether everything in the old JSON is in the new, which may have more keys."""
    if isinstance(old, dict):
        return all(holds(new[key], old[key]) for key in old)
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_version_1_keeps_a_dot_as_a_level_and_scores_no_other_rows_than_it_did():
    """In training, 1 of 4 was positive at ".", 2 of 4 at "a", 3 of 4 at "b" or "c", and 2 of 6 at a gap."""
    model = refclf.load(Path(__file__).parent / "stored" / "levels" / "version-1.json")
    values = model.predict({"kind": [".", "a", "b", "", "unseen"]}).values
    assert [p and p[1] for p in values] == [approx(1 / 4), approx(1 / 2), approx(3 / 4), approx(1 / 3), None]


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_stored_models_keep_opening_whole(path):
    """These files were written by released versions, and are never rewritten."""
    stored, model = json.loads(path.read_text("utf-8")), refclf.load(path)
    written = json.loads(model_text(model.encoding, model.fit_, model.account))
    assert holds(written, {**stored, "version": written["version"]})
    accuracy = model.evaluate(table(len(model.encoding.classes))).accuracy
    assert accuracy == approx(stored["account"]["train_accuracy"])


def test_every_kind_of_model_is_stored():
    assert {json.loads(path.read_text("utf-8"))["estimator"]["model"] for path in STORED} == set(MODELS)


def test_the_file_has_no_folder_names(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,a\n2,b\n3,a\nNA,b\nTotal,3\n", encoding="utf-8")
    refclf.fit(tmp_path / "t.csv", target="y").save(tmp_path / "m.json")
    assert tmp_path.name not in (tmp_path / "m.json").read_text("utf-8")


def test_a_function_cannot_be_saved(tmp_path):
    model = refclf.fit("sample:blobs", LogisticRegression(kernel=lambda x, z: x[0] * z[0]), target="label")
    with pytest.raises(InputError, match="pickle"):
        model.save(tmp_path / "m.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: '{"a":' * 100_000, "broken"),
        (lambda text: "", "not a refclf model"),
        (lambda text: '{"model": "logistic"}', "not a refclf model"),
        (lambda text: text.replace('"version": 6', '"version": 7'), "Upgrade refclf"),
        (lambda text: text.replace('"intercepts": [', '"intercepts": [1, '), "do not match"),
        (lambda text: text.replace('"intercepts": [', '"intercepts": [NaN, '), "fit.rule.intercepts"),
        (lambda text: text.replace('"columns": [1]', '"columns": [2]'), "does not match its columns"),
        (lambda text: text.replace('"l2": "auto"', '"l3": "auto"'), "settings"),
        (lambda text: re.sub('("likelihood_ratio": )[^,]*', r"\1null", text), "do not match"),
    ],
)
def test_damage_is_named(tmp_path, change, cause):
    path = tmp_path / "m.json"
    refclf.fit("sample:exams", target="admitted").save(path)
    path.write_text(change(path.read_text("utf-8")), encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        refclf.load(path)


def places(node):
    """Every (container, key) in a JSON tree, but only the first two of a long list."""
    keys = node if isinstance(node, dict) else range(min(2, len(node))) if isinstance(node, list) else []
    for key in keys:
        yield node, key
        yield from places(node[key])


STRANGE = [
    None,
    True,
    0,
    -1,
    3,
    10**400,
    1e308,
    -0.5,
    5e-324,
    "",
    "ovo",
    "Infinity",
    "-Infinity",
    [],
    [0],
    [[]],
    {},
]


@settings(max_examples=400)
@given(st.sampled_from(STORED), st.integers(0, 9999), st.sampled_from([*STRANGE, "delete"]))
def test_any_change_gives_a_working_model_or_an_error(path, index, value):
    content = json.loads(path.read_text("utf-8"))
    every = list(places(content))
    container, key = every[index % len(every)]
    if value == "delete":
        del container[key]
    else:
        container[key] = copy.deepcopy(value)
    try:
        model = Model(*parse_model(json.dumps(content), "m.json"))
        predictions = model.predict(table(2))
    except InputError as error:
        assert str(error).endswith(".")
        return
    assert all(math.isfinite(x) for values in predictions.values for x in values or [])
    assert model.summary()
    assert json.dumps(model.to_dict(), allow_nan=False)


def test_version_6_keeps_its_trials_and_its_covariance():
    """In training, a share of 0.3 of 10 trials succeeded at dose 0, and 0.75 of 12 at dose 1."""
    model = refclf.load(Path(__file__).parent / "stored" / "levels" / "version-6-trials.json")
    assert model.predict_proba({"dose": [0, 1]}) == [approx([0.7, 0.3]), approx([0.25, 0.75])]
    assert model.evaluate({"dose": [1], "dead": [1], "total": [8]}).confusion == [[0, 0], [0, 8]]
    first = 1 / 3 + 1 / 7
    assert model.covariance_ == [approx([first, -first]), approx([-first, first + 1 / 9 + 1 / 3])]
