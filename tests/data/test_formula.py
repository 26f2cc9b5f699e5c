"""Formulas: the parser and its algebra, the coding of terms, and the fits and saved models that use them."""

import json
import math
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import refclf
from refclf import SVM, LogisticRegression, Perceptron
from refclf.cli.main import main
from refclf.data.dataset import prepare
from refclf.data.encoding import encode, learn_encoding
from refclf.data.formula.algebra import expand
from refclf.data.formula.syntax import parse
from refclf.errors import InputError, LimitError
from refclf.model_file import check_encoding
from refclf.numerics.columns import stored_cells
from refclf.report.figures import figures_of
from tests.data.files import refused, table_of

generator, ROWS = random.Random(0), range(60)
DATA = {
    "id": list(ROWS),
    "a": [round(generator.uniform(1, 5), 2) for _ in ROWS],
    "b": [round(generator.gauss(0, 1), 2) for _ in ROWS],
    "f": ["uvw"[i % 3] for i in ROWS],
    "k": [i // 3 % 2 + 1 for i in ROWS],
    "bill length": [round(generator.uniform(30, 50), 1) for _ in ROWS],
    "y": [generator.randrange(2) for _ in ROWS],
}
TABLE = refclf.read_table(DATA)
FULL = "y ~ a*f + log(a):b + C(k) + I(b^2) + sqrt(`bill length`)"


def names(formula, data=TABLE, **options):
    return prepare(refclf.read_table(data), formula=formula, **options).encoding.term_names


def products(right):
    return [frozenset(product) for product in expand(parse(f"y ~ {right}", TABLE).steps, [1, 2, 3])]


SUMS = st.recursive(
    st.sampled_from(["a", "b", "f", "C(k)", "log(a)", "I(b^2)", "`bill length`", "."]),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+-:*"), inner),
    max_leaves=4,
)
FRAGMENTS = [*"abfky.~+-*:()`^/|,01 \n\0'é", "log(", "sqrt(", "I(", "C(", "**", "%in%", "2", "1e999", "id"]


@settings(max_examples=150)
@given(
    st.sampled_from(["", "y ~ ", "y ~ a", "y ~ I(a^"]),
    st.lists(st.one_of(st.sampled_from(FRAGMENTS), SUMS), max_size=5).map("".join) | st.text(max_size=9),
)
def test_any_text_gives_sound_terms_or_a_clear_error(start, rest):
    with suppress(InputError):
        encoding = learn_encoding(prepare(TABLE, formula=start + rest))
        try:
            check_encoding(encoding)
        except InputError as error:
            pytest.fail(str(error))


@given(SUMS, SUMS, SUMS)
def test_the_laws_of_the_operators(a, b, c):
    in_order = [
        (f"{a} * {b}", f"{a} + {b} + {a}:{b}"),
        (f"{a} + {a}", a),
        (f"(({a})) + 1", a),
        (f"{a} + ({b} + {c})", f"{a} + {b} + {c}"),
        (f"({a} + {b}):{c}", f"{a}:{c} + {b}:{c}"),
        (f"{a} - ({b} + {c})", f"{a} - {b} - {c}"),
        (f"{a} + {b} - {b}", f"{a} - {b}"),
        (f"{a} + {b} * {c}:{a}", f"{a} + ({b} * ({c}:{a}))"),
        (f"{a}*{b}-{c}", f" {a}\t*\n{b}  - {c} ".replace("(", " ( ")),
    ]
    for first, second in in_order:
        assert products(first) == products(second)
    for operator in "+:*":
        assert set(products(f"{a} {operator} {b}")) == set(products(f"{b} {operator} {a}"))
    assert products(f"{a} - {a}") == []
    assert sorted(sizes := list(map(len, products(f"{a}:{b} + {c}")))) == sizes


@pytest.mark.parametrize(
    ("right", "terms"),
    [  # as R's model.matrix orders and codes them
        ("a:b + b + a:a", "b a a:b"),
        ("f*a", "f=v f=w a f=v:a f=w:a"),
        ("a:f", "a:f=u a:f=v a:f=w"),
        ("a + a:f", "a a:f=v a:f=w"),
        ("f + f:a", "f=v f=w f=u:a f=v:a f=w:a"),
        ("f:C(k)", "f=u:k=1 f=v:k=1 f=w:k=1 f=u:k=2 f=v:k=2 f=w:k=2"),
        ("f*factor(k) - f", "k=2 f=v:k=1 f=w:k=1 f=v:k=2 f=w:k=2"),
        (". - k - `bill length` + C(k)", "a b f=v f=w k=2"),
        ("log(a) + I(a**2) + I(a^(-1)) + I(sqrt(a)^1.5)", "log(a) I(a^2) I(a^-1) I(sqrt(a)^1.5)"),
        ("1", ""),
    ],
)
def test_terms(right, terms):
    assert names(f"y ~ {right}") == terms.split()


def test_a_plain_formula_is_the_same_as_the_options():
    for formula, options in [
        ("y ~ f + `bill length` + C(k)", {"features": ["f", "bill length", "k"], "categorical": "k"}),
        ("y ~ .", {}),
        ("y ~ . - a", {"ignore": "a"}),
    ]:
        expected = prepare(TABLE, target="y", **options).encoding
        assert prepare(TABLE, formula=formula).encoding == expected._replace(formula=formula)


def test_the_dot_is_the_usable_columns_that_have_no_other_role():
    assert names("y ~ .*a", ignore=["f", "bill length"], weights="k") == ["a", "b", "a:b"]
    assert names("y ~ id + .", ignore=["f", "bill length"], weights="k") == ["id", "a", "b"]


def test_other_options_apply_to_the_terms():
    assert names("~ f*a", target="y", reference={"f": "w"}) == ["f=u", "f=v", "a", "f=u:a", "f=v:a"]
    assert names("y ~ k:a + a", categorical="k") == ["a", "k=2:a"]
    assert names("y ~ a:same", {**DATA, "same": ["s"] * 60}) == ["a"]
    model = refclf.fit({**DATA, "note": ["to be", "or not"] * 30}, formula="y ~ note + log(a)", text="note")
    assert model.encoding.term_names == ["log(a)", "note:be", "note:not", "note:or", "note:to"]


def test_only_the_columns_in_use_drop_rows_and_a_gap_is_filled_before_its_log():
    data = {**DATA, "a": [None, *DATA["a"][1:]], "b": [0, None, None, *DATA["b"][3:]]}
    assert refclf.fit(data, formula="y ~ . - b").account.dropped_by == {"a": 1}
    model = refclf.fit(data, formula="y ~ log(a)", missing="fill")
    assert model.training.rows[0] == approx([math.log(sum(DATA["a"][1:]) / 59)])


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("y", {}, "has no ~"),
        (["y ~ a"], {}, "must be text"),
        ("y ~ a - 1", {}, "character 9 .*intercept"),
        ("y ~ 0 + a", {}, "character 5 .*intercept"),
        ("y ~ a - (b + 1)", {}, "intercept"),
        ("y ~ (a + b)^2", {}, r"character 12 .*I\(x\^2\)"),
        ("y ~ f/a", {}, "a [+] a:b"),
        ("y ~ a %in% f", {}, "a [+] a:b"),
        ("y ~ a + (1|id)", {}, "cluster="),
        ("cbind(k, id) ~ a", {}, "trials="),
        ("y ~ poly(a, 2)", {}, "no splines"),
        ("y ~ offset(a)", {}, "no offsets"),
        ("y ~ I(a*b)", {}, "product as a:b"),
        ("y ~ I(a^1e999)", {}, "up to 100"),
        ("y ~ __import__('os')", {}, "The functions are"),
        ("y ~ log(a + 1)", {}, "character 11 .*only the name"),
        ("y ~ log(f)", {}, "'f' is categorical"),
        ("y ~ age", {}, "no column 'age'. Give one of 'id'"),
        ("y ~ a + bill length", {}, "'bill length', put its name between back quotes"),
        ("y ~ (a + b", {}, "at the end"),
        ("y ~ a + y", {}, "also its target"),
        ("y ~ C(k) + k:a", {}, "with and without"),
        ("y ~ a", {"target": "k"}, "Leave out target="),
        ("y ~ a", {"features": "a"}, "leave out features="),
        ("y ~ a", {"degree": 2}, "leave out degree="),
        ("y ~ a", {"ignore": "a"}, "one role"),
        ("y ~ a", {"weights": "a"}, "one role"),
        ("y ~ a", {"text": "f"}, "Add it to the formula"),
        ("y ~ a*f", {"text": "f"}, "no interaction"),
        ("y ~ 1", {"estimator": SVM()}, "no terms"),
        ("y ~ a + log(id)", {}, "line 1, column 'id': '0' is not positive"),
        ("y ~ f:I(id^-1)", {}, "line 1, column 'id': '0' .* no finite"),
        ("y ~ sqrt(b)", {}, "column 'b': '-.* no finite"),
    ],
)
def test_a_mistake_gets_its_place_and_advice(formula, options, message):
    with pytest.raises(InputError, match=message):
        refclf.fit(TABLE, formula=formula, **options)


@pytest.mark.parametrize(
    "right",
    [
        "(" * 5000 + "a" + ")" * 5000,
        "a + " * 10**5 + "a",
        "*".join(f"I(a^{k})" for k in range(40)),
        ":".join(f"I(a^{k})" for k in range(40)),
        "C(a):C(b):C(id):C(`bill length`)",
    ],
    ids=["deep", "long", "many", "high", "levels"],
)
def test_a_huge_formula_is_refused(right):
    with pytest.raises(LimitError):
        names(f"y ~ {right}")


def test_a_long_sum_needs_no_deep_recursion():
    assert names("y ~ " + "a + b - b + " * 1000 + "a") == ["a"]


def test_a_level_s_slope_stays_sparse_when_scaled():
    dataset = prepare(refclf.read_table({**DATA, "site": list("pqrstu") * 10}), formula="y ~ site:a")
    assert stored_cells(encode(dataset, learn_encoding(dataset))) == 60


def test_a_factor_that_has_all_its_levels_has_no_reference():
    assert prepare(TABLE, formula="y ~ a:f + C(k) + C(k):b").encoding.references == ["k=1"]


def test_a_pair_of_levels_that_never_meet_is_left_out():
    data = {**DATA, "k": [1 if f == "w" else k for f, k in zip(DATA["f"], DATA["k"])]}
    assert refclf.fit(data, formula="y ~ f*C(k)").account.left_out == {"f=w:k=2": "0 in every row"}


@pytest.mark.parametrize("estimator", [LogisticRegression(), LogisticRegression(l2=1), SVM()])
def test_a_saved_model_predicts_from_raw_columns_by_its_coefficients(tmp_path, estimator):
    refclf.fit(TABLE, estimator, formula=FULL).save(tmp_path / "model.json")
    model = refclf.load(tmp_path / "model.json")
    values = {"intercept": 1, "a": 2, "f=w": 1, "k=2": 1, "I(b^2)": 9, "sqrt(bill length)": 6}
    values |= {"a:f=w": 2, "log(a):b": -3 * math.log(2)}
    score = sum(row.estimate * values.get(row.term, 0) for row in model.coefficients())
    [found] = model.predict({"a": 2, "b": -3, "f": "w", "k": 2, "bill length": 36}).values
    assert found[-1] == approx(1 / (1 + math.exp(-score)) if found[1:] else score)


def test_a_new_row_outside_a_domain_gets_a_note():
    model = refclf.fit(TABLE, formula=FULL)
    new = {**DATA, "a": [0, None, *DATA["a"][2:]], "bill length": [*DATA["bill length"][:-1], -4]}
    result = model.predict(new)
    assert {row: note for row, note in enumerate(result.notes) if note} == {
        0: "no finite value of 'log(a)' at 0",
        1: "missing value in 'a'",
        59: "no finite value of 'sqrt(bill length)' at -4",
    }
    assert result.values == [None, None, *model.predict(DATA).values[2:-1], None]
    assert model.evaluate(new).rows_skipped == 3


@pytest.mark.parametrize(
    "damage",
    [{"function": "exp"}, {"power": "Infinity"}, {"level": "u"}, {"level": "u", "function": ""}, None],
)
def test_a_damaged_form_is_refused(tmp_path, damage):
    path = tmp_path / "model.json"
    refclf.fit(TABLE, formula="y ~ log(a):b").save(path)
    content = json.loads(path.read_text("utf-8"))
    [term] = content["encoding"]["terms"]
    term["forms"][:1] = [term["forms"][0] | damage] if damage else []
    path.write_text(json.dumps(content), "utf-8")
    with pytest.raises(InputError, match="damaged"):
        refclf.load(path)


@pytest.mark.parametrize(("right", "is_drawn"), [("a*b", True), ("a:b", False), ("log(a) + b", False)])
def test_regions_are_drawn_only_over_the_columns_themselves(right, is_drawn):
    model = refclf.fit(TABLE, Perceptron(epochs=2), formula=f"y ~ {right}")
    assert ("regions" in figures_of(model)) == is_drawn


def test_compare_takes_a_formula_for_a_libsvm_file(tmp_path, capsys):
    lines = [f"{i % 2} 1:{1 + i / 9} " + ("3:2" if i % 2 else "2:1" * (i % 3 == 0)) for i in range(12)]
    (tmp_path / "rows").write_text("\n".join(lines), "utf-8")
    arguments = [
        "compare",
        str(tmp_path / "rows"),
        "--formula",
        "~ x1:x3 + sqrt(x2)",
        "--folds",
        "2",
        "--json",
    ]
    assert main(arguments) == 0
    assert json.loads(capsys.readouterr().out)["models"][-1]["accuracy"] == 1


def test_birth_weights_as_in_r(published):
    model = refclf.fit(published / "birthwt.csv", formula="low ~ age*smoke + log(lwt) + C(race) + ht")
    row = model.coefficients()[3]
    assert row.term == "log(lwt)"
    assert (row.estimate, row.std_error) == approx((-2.31494332, 0.91602366), rel=1e-4)
    assert model.to_dict()["goodness"]["deviance"] == approx(207.7379, abs=1e-4)


def test_a_term_with_many_gaps_is_not_sent_to_an_option_that_would_refuse_it():
    with refused("over half.*or do without the emptiest"):
        prepare(table_of("y,a,b\n0,1,\n1,2,\n0,3,\n1,4,7\n0,5,8\n"), formula="y ~ a + b")
