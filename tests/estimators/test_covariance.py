"""The covariance, sandwich errors and effects on awkward tables, and where they are refused."""

import json
import math

import pytest
from pytest import approx

import refclf
from refclf import SVM, InputError, LogisticRegression, OneVsRest, limits
from refclf.cli.main import main
from refclf.numerics.generator import Generator
from tests.laws.cases import flat

pytestmark = pytest.mark.filterwarnings("ignore::refclf.SeparationWarning")
ROWS = 120


def table(classes=2, **more):
    """Generated: two numbers, a 0/1 column and a factor. The functions in `more` make columns from a row."""
    generator, rows = Generator(1), []
    for i in range(ROWS):
        row = {"x": generator.normal(), "z": 0.5 + generator.uniform(), "b": generator.below(2)}
        row |= {"f": "pqr"[generator.below(3)], "y": generator.below(classes)}
        rows.append(row | {name: make(i, row) for name, make in more.items()})
    return {name: [row[name] for row in rows] for name in rows[0]}


def effects_of(data, estimator=None, **options):
    options = options if "formula" in options else options | {"target": "y"}
    model = refclf.fit(data, estimator, effects=True, **options)
    return {effect.term: effect for effect in model.fit_.effects}, model


def mean_risk(model, data, **changed):
    return sum(p[-1] for p in model.predict_proba(data | changed)) / len(data["y"])


def by_differences(model, data):
    found = {}
    for name in "xz":
        up, down = (mean_risk(model, data, **{name: [x + h for x in data[name]]}) for h in (1e-6, -1e-6))
        found[name] = (up - down) / 2e-6
    for term, name, first, level in ("b", "b", 0, 1), ("f=q", "f", "p", "q"), ("f=r", "f", "p", "r"):
        before, after = (mean_risk(model, data, **{name: [value] * ROWS}) for value in (first, level))
        found[term] = after - before
    return found


@pytest.mark.parametrize("classes", [2, 3])
def test_the_covariance_lines_up_with_the_coefficients_and_is_saved(classes, tmp_path):
    data = table(
        classes, twice=lambda i, row: 2 * row["x"], g=lambda i, row: "u" if row["b"] else "vw"[i % 2]
    )
    model = refclf.fit(data, target="y")  # `twice` is dependent, and so is one level of g
    assert [row[j] for j, row in enumerate(model.covariance_)] == [
        row.std_error * row.std_error for row in model.coefficients()
    ]
    plain = table(classes, v=lambda i, row: int(not row["b"] and i % 2 == 0))
    assert flat(model.covariance_) == approx(flat(refclf.fit(plain, target="y").covariance_))
    assert not any(model.estimator.covariance_[-1])
    model.save(tmp_path / "m.json")
    assert refclf.load(tmp_path / "m.json").covariance_ == model.covariance_


def test_a_large_model_is_saved_without_its_covariance_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SAVED_COVARIANCE", 5)
    model = refclf.fit(table(), target="y")
    model.save(tmp_path / "m.json")
    loaded = refclf.load(tmp_path / "m.json")
    assert len(model.covariance_) == 6 and loaded.summary() == model.summary()
    with pytest.raises(InputError, match="at most 5 coefficients"):
        loaded.covariance_  # noqa: B018


@pytest.mark.parametrize("settings", [{"l2": 1}, {"l1": 1}, {"l2": [0]}, {"class_weight": "balanced"}])
def test_there_is_no_covariance_and_no_effect_where_errors_are_not_valid(settings):
    model = refclf.fit(table(), LogisticRegression(**settings), target="y")
    assert model.covariance_ is model.estimator.covariance_ is None
    with pytest.raises(InputError, match=f"effects=True is not valid with {next(iter(settings))}="):
        effects_of(table(), LogisticRegression(**settings))


def test_effects_are_refused_with_the_reason():
    separated = table(y=lambda i, row: int(row["x"] > 0))
    for data, estimator, reason in [
        (table(), SVM(), "only logistic regression"),
        (table(3), OneVsRest(LogisticRegression()), "Use softmax"),
        (separated, None, "fell back on a penalty.*firth=True"),
    ]:
        with pytest.raises(InputError, match=reason):
            effects_of(data, estimator)
    assert effects_of(separated, LogisticRegression(firth=True, intervals="wald"))[0]["x"].low > 0


@pytest.mark.parametrize(
    "options",
    [
        {"degree": 2},
        {"estimator": LogisticRegression(firth=True, intervals="wald")},
        {"formula": "y ~ x*f + b*log(z) + sqrt(z):x + I(z^-2) + b:f"},
        {"formula": "y ~ x:f + b + z:log(z)"},
    ],
)
def test_effects_are_carried_through_products_and_functions(options):
    found, model = effects_of(table(), **options)
    assert {term: e.estimate for term, e in found.items()} == approx(by_differences(model, table()), abs=1e-8)


def test_effects_follow_the_units_of_their_columns():
    plain, _ = effects_of(table())
    moved, _ = effects_of(table(x=lambda i, row: row["x"] + 1e9, z=lambda i, row: row["z"] * 1e-200))
    for term, unit in ("x", 1), ("z", 1e200), ("f=q", 1):
        assert moved[term][1:3] == approx([figure * unit for figure in plain[term][1:3]], rel=1e-5)


def test_effects_average_over_the_training_rows_with_their_gaps_filled():
    data = table(x=lambda i, row: row["x"] if i % 9 else None)
    found, model = effects_of(data, holdout=0.3, missing="fill")
    used = set(model.training.numbers)
    first = min(used | set(model.held_out.numbers))
    risks = [p for i, (_, p) in enumerate(model.predict_proba(data), first) if i in used]
    slope = model.coefficients()[1].estimate
    assert found["x"].estimate == approx(slope * sum(p * (1 - p) for p in risks) / len(risks))


def test_a_word_has_the_effect_of_a_flag_but_not_under_its_default_penalty():
    data = table(
        note=lambda i, row: "red " * row["b"] + "big" * (row["f"] == "q"),
        q=lambda i, row: int(row["f"] == "q"),
    )
    with pytest.raises(InputError, match="text= brings by default"):
        effects_of(data, features=["note"], text=["note"])
    words, _ = effects_of(data, LogisticRegression(l2=0), features=["note"], text=["note"])
    flags, _ = effects_of(data, features=["b", "q"])
    assert words["note:red"][1:5] == approx(flags["b"][1:5])


def test_a_square_root_has_no_slope_at_zero():
    data = table(z=lambda i, row: row["z"] * bool(i))
    found, _ = effects_of(data, formula="y ~ x + sqrt(z)")
    assert found["z"][1:5] == (None,) * 4 and found["x"].std_error
    assert effects_of(data, formula="y ~ x + z:sqrt(z)")[0]["z"].std_error


@pytest.mark.parametrize(("empty", "lost"), [("r", {"b", "f=r"}), ("p", {"b", "f=q", "f=r"})])
def test_an_effect_that_needs_an_empty_cell_is_not_given(empty, lost):
    found, _ = effects_of(table(b=lambda i, row: row["b"] * (row["f"] != empty)), formula="y ~ x + b*f")
    assert {term for term, effect in found.items() if effect.estimate is None} == lost


def test_three_values_do_not_determine_the_slope_of_a_cubic():
    data = table(z=lambda i, row: 2 + i % 3)
    assert effects_of(data, features=["z"], degree=2)[0]["z"].std_error
    assert effects_of(data, features=["z"], degree=3)[0]["z"].estimate is None


def test_under_separation_the_finite_terms_have_the_effects_of_the_limit():
    data = table(y=lambda i, row: row["y"] or int(row["f"] == "r"))
    found, _ = effects_of(data)
    kept = [i for i, level in enumerate(data["f"]) if level != "r"]
    overlap, model = effects_of({name: [column[i] for i in kept] for name, column in data.items()})
    for term in "x", "b":  # the separated rows add nothing
        assert found[term][1:3] == approx([figure * len(kept) / ROWS for figure in overlap[term][1:3]])
    before, after = (mean_risk(model, data, f=[level] * ROWS) for level in "pq")  # but they can change level
    assert (found["f=q"].estimate, found["f=r"].estimate) == (approx(after - before), None)


def test_an_effect_is_not_given_if_a_change_of_level_leaves_a_row_undetermined():
    """f=r tends to +∞ and b to −∞. Set to f=p, the rows of f=r are either unseparated or like those of b."""
    data = table(
        b=lambda i, row: int(i % 4 == 0 and row["f"] != "r"),
        y=lambda i, row: int(row["f"] == "r" or (i % 4 > 0 and row["y"])),
    )
    assert effects_of(data)[0]["f=q"].std_error
    # Here only rows of f=r have a slope in w, and its sign is undetermined. At f=p they would follow it.
    data["w"] = [x * (level == "r") for x, level in zip(data["x"], data["f"])]
    assert effects_of(data)[0]["f=q"].estimate is None


def test_the_command_saves_its_effects_and_loading_checks_them(tmp_path):
    path = tmp_path / "m.json"
    assert main(["fit", "sample:penguins", "--target", "sex", "--effects", "-o", str(path)]) == 0
    content = json.loads(path.read_text("utf-8"))
    assert [effect._asdict() for effect in refclf.load(path).fit_.effects] == content["effects"]
    for damage in {"low": None}, {"estimate": "Infinity"}, {"label": "other"}:
        path.write_text(json.dumps(content | {"effects": [content["effects"][0] | damage]}))
        with pytest.raises(InputError, match="damaged"):
            refclf.load(path)


def clustered(data, estimator=None, **options):
    model = refclf.fit(data, estimator, target="y", cluster="g", **options)
    return {row.term: row.std_error for row in model.coefficients()}, model


def test_the_sandwich_for_an_intercept_and_a_flag_has_a_closed_form():
    """Each group's log odds has variance Σ (a cluster's residual)² / (n p(1 − p))², times the factor."""
    data = table(g=lambda i, row: i // 4, b=lambda i, row: i // 60)
    errors, model = clustered(data, features=["b"])
    variances = []
    for labels in data["y"][:60], data["y"][60:]:
        p = sum(labels) / 60
        squares = sum((sum(labels[i : i + 4]) - 4 * p) ** 2 for i in range(0, 60, 4))
        variances.append(squares / (60 * p * (1 - p)) ** 2 * 30 / 29 * 119 / 118)
    assert errors == approx({"intercept": math.sqrt(variances[0]), "b": math.sqrt(sum(variances))})
    details = model.fit_.details
    assert (details.clusters, details.goodness.likelihood_ratio, details.goodness.p_value) == (30, None, None)


@pytest.mark.parametrize(
    ("more", "lost"),
    [
        ({"b": lambda i, row: int(i < 10)}, {"b"}),
        ({"b": lambda i, row: row["z"] * (i < 10)}, {"b"}),
        ({"f": lambda i, row: "p" if i < 10 else "qr"[i % 2]}, {"intercept", "f=q", "f=r"}),
        ({"f": lambda i, row: "pqr"[i // 40], "g": lambda i, row: i // 40}, {"intercept", "f=q", "f=r"}),
        ({"g": lambda i, row: i // 40}, set()),  # fewer clusters than terms, yet each informs them all
    ],
)
def test_a_term_that_rests_on_one_cluster_has_no_error(more, lost):
    errors, model = clustered(table(**{"g": lambda i, row: i // 10} | more), effects=True)
    assert {term for term, error in errors.items() if error is None} == lost
    assert {e.term for e in model.fit_.effects if e.std_error is None} == lost - {"intercept"}
    assert [row[j] == 0 for j, row in enumerate(model.covariance_)] == [term in lost for term in errors]


def test_weights_that_add_up_to_too_few_rows_give_no_errors():
    errors, _ = clustered(table(g=lambda i, row: i // 4, w=lambda i, row: 1 / ROWS), weights="w")
    assert not any(errors.values())


def test_the_sandwich_does_not_depend_on_units():
    plain, _ = clustered(table(g=lambda i, row: i // 4))
    far = {"x": lambda i, row: row["x"] + 1e9, "z": lambda i, row: row["z"] * 1e200}
    moved, _ = clustered(table(g=lambda i, row: i // 4, **far))
    assert [moved["x"], moved["z"] * 1e200, moved["b"]] == approx([plain[n] for n in "xzb"], rel=1e-5)


def test_finite_terms_and_parts_have_the_sandwich_of_their_own_rows():
    def only(data, name, unwanted):
        return {key: [x for x, own in zip(data[key], data[name]) if own != unwanted] for key in data}

    data = table(g=lambda i, row: i // 4, y=lambda i, row: row["y"] or int(row["f"] == "r"))
    assert clustered(data)[0] == approx(clustered(only(data, "f", "r"))[0] | {"f=r": None})
    data = table(3, g=lambda i, row: i // 4)
    first = clustered(data, LogisticRegression(multiclass="ovo"))[1].estimator.parts_[0]
    assert flat(first.covariance_) == approx(flat(clustered(only(data, "y", 2))[1].covariance_))
