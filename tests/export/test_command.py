"""`refclf export`, the options of `Model.export`, and what an export gives away."""

import os
import shutil

import pytest

import refclf
from refclf import SVM, InputError, LogisticRegression, OneVsOne, load
from refclf.cli.main import main
from tests.docs.pages import blocks, read
from tests.export.models import fit, table
from tests.export.runners import compiled_output, output_of
from tests.platforms.support import program

LANGUAGES = ["python", "javascript", "c", "sql"]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    fit(changes={"größe": table()["x"][::-1]}).save(folder / "linear.json")
    fit(SVM(kernel="rbf"), 3).save(folder / "kernel.json")
    fit(text=["town"]).save(folder / "words.json")
    return folder


@pytest.fixture
def export(saved, capsys, tmp_path, monkeypatch):
    """Run the command in a folder that holds three models, and give its status, output and messages."""
    monkeypatch.chdir(shutil.copytree(saved, tmp_path, dirs_exist_ok=True))
    return lambda arguments: (main(["export", *arguments.split()]), *capsys.readouterr())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_command_writes_what_the_method_returns(export, tmp_path, language):
    source = load("linear.json").export(language)
    assert export(f"linear.json --to {language}") == (0, source, "")
    assert export(f"linear.json --to {language} -o out") == (0, "", "Wrote out\n")
    assert (tmp_path / "out").read_bytes() == source.encode()


def test_options_reach_the_method(export):
    model = load("linear.json")
    query = model.export("sql", table="people", keep=["id", "x"])
    assert export("linear.json --to sql --table people --keep id,x")[1] == query
    assert export("linear.json --to c --prefix churn")[1] == model.export("c", prefix="churn")


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_a_kernel_model_is_said_to_hold_training_rows(export, language):
    status, source, messages = export(f"kernel.json --to {language}")
    assert (status, source) == (0, load("kernel.json").export(language))
    assert "training rows" in messages


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_a_kernel_model_holds_training_rows(language):
    def cells_in(estimator):
        source = fit(estimator, 3, scale="none").export(language)
        return [x for x in table(3)["size"] if repr(x)[:10] in source]

    assert cells_in(SVM(kernel="rbf"))
    assert not cells_in(OneVsOne(SVM())) + cells_in(LogisticRegression(l2=1))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("words.json --to sql", "words"),
        ("linear.json --to rust", "javascript"),
        ("linear.json", "--to"),
        ("absent.json --to c", "absent.json"),
        ("linear.json --to python --table people", "--table"),
        ("linear.json --to c --keep id", "--keep"),
        ("linear.json --to sql --prefix churn", "prefix"),
        ("linear.json --to c --prefix 2nd", "prefix"),
        ("linear.json --to c --prefix x", "prefix"),
        ("linear.json --to c --prefix a;b", "prefix"),
        ("linear.json --to c --prefix größe", "prefix"),
        ("linear.json --to c --prefix=", "prefix"),
        ("linear.json --to sql --table=", "table"),
    ],
)
def test_a_refusal_gives_the_reason_and_writes_nothing(export, arguments, reason):
    status, source, messages = export(f"{arguments} -o out")
    assert (status, source, os.path.exists("out")) == (2, "", False)
    assert reason in messages


def test_the_output_never_replaces_the_model(export, tmp_path):
    before = (tmp_path / "linear.json").read_bytes()
    assert export("linear.json --to python -o ./linear.json")[0] == 2
    assert (tmp_path / "linear.json").read_bytes() == before


@pytest.mark.parametrize(
    ("language", "options"),
    [
        ("rust", {}),
        (None, {}),
        ("javascript", {"keep": ["x"]}),
        ("c", {"prefix": "model\n"}),
        ("sql", {"table": "a\0"}),
        ("sql", {"keep": ["a\0"]}),
        ("sql", {"keep": [""]}),
    ],
)
def test_bad_arguments(language, options):
    with pytest.raises(InputError):
        fit().export(language, **options)


def test_a_kernel_that_is_a_function_is_refused():
    with pytest.raises(InputError, match="function"):
        fit(SVM(kernel=lambda x, z: x[0] * z[0])).export("python")


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("flags", [["-O0"], ["-O2", "-std=gnu17"]], ids=" ".join)
def test_a_header_may_be_included_anywhere(tmp_path, flags):
    """Twice, in two units, unused, and beside others. `linux` is a macro in gcc's own dialect."""
    model = fit(changes={"linux": table()["x"][::-1]})
    others = {"kernel": fit(SVM(kernel="rbf", calibrate=True, folds=2), 3), "words": fit(text=["town"])}
    (tmp_path / "model.h").write_bytes(model.export("c").encode())
    for prefix, other in others.items():
        (tmp_path / f"{prefix}.h").write_bytes(other.export("c", prefix=prefix).encode())
    includes = "".join(f'#include "{name}.h"\n' for name in ["model", *others] * 2)
    label = """const char *label(void) {
        model_row row = {.x = -3.0, .size = 50.0, .flag = 1.0, .town = "York"};
        return model_predict(&row).prediction;
    }\n"""
    start = "#include <stdio.h>\nconst char *label(void);\nint main(void) { return puts(label()) < 0; }\n"
    printed = compiled_output(program("gcc"), tmp_path, includes + label, includes + start, flags=flags)
    [expected] = model.predict({"x": -3.0, "size": 50.0, "flag": 1, "town": "York", "linux": 0.0}).texts
    assert printed == expected + "\n"


def test_the_manuals_c_and_javascript_examples_run(tmp_path, unhurried):
    examples = {block.language: block.text for block in blocks(read("docs/manual/exporting.md"))}
    features = ["species", "bill_depth_mm", "body_mass_g"]
    model = refclf.fit("sample:penguins", target="sex", features=features)
    (tmp_path / "penguin.h").write_bytes(model.export("c", prefix="penguin").encode())
    (tmp_path / "penguin.mjs").write_bytes(model.export("javascript").encode())
    [(_, p)] = model.predict(dict(zip(features, ["Adelie", 18.7, 3750]))).values
    assert compiled_output(program("gcc"), tmp_path, examples["c"]) == f"male, with p_male = {p:g}\n"
    assert output_of(program("node"), "--input-type=module", cwd=tmp_path, stdin=examples["js"]) == "male\n"
