"""The core as one file on MicroPython."""

import ast
import doctest
import importlib
import json
import re
import shutil
import sys

import pytest

from docs.tools.build_micropython import CORE, PATHS, Rewrite, definitions
from refclf.conformance import load_cases
from refclf.conformance.process import Port
from refclf.conformance.runner import run_cases
from tests.platforms.micropython import stand_ins
from tests.platforms.support import ROOT, installed, run

BUILD = [sys.executable, ROOT / "docs/tools/build_micropython.py"]
PROGRAMS = ROOT / "tests/platforms/micropython"

# Each begins with the intercept. The first is from scikit-learn's Perceptron, and the second from
# statsmodels' Logit. The third solves the optimality conditions on the support vectors that LIBSVM finds.
PENGUINS = {
    "perceptron": [0.0, 5.1, -71.0, 41.8, 22.975],
    "logistic": [-56.117403988156, 0.107629547701, 2.031515595868, -0.324743953588, 5.512025902394],
    "svm": [-34.833232547205, 0.045689713096, 1.183632332191, 0.054021366660, 2.744339178929],
}
# The first needs the library that is round the core, and the others need learn/words.py.
ABSENT_OPERATIONS = ("predict", "bag_of_words", "vocabulary")


@pytest.fixture(scope="module")
def micropython():
    return installed("micropython/bin/micropython")


@pytest.fixture(scope="module")
def board(micropython, tmp_path_factory):
    """A folder that holds the programs and the file that the documented command writes."""
    home = tmp_path_factory.mktemp("micropython")
    run(*BUILD, cwd=home)
    return shutil.copytree(PROGRAMS, home / "build", dirs_exist_ok=True)


def on_both(micropython, board, *words):
    """What a program finds on MicroPython, and on this Python with the package itself."""
    there = run(micropython, *words, cwd=board)
    here = run(sys.executable, *words, cwd=PROGRAMS, PYTHONPATH=str(ROOT))
    return json.loads(there.stdout), json.loads(here.stdout)


def test_it_trains_three_classifiers_in_the_default_heap_as_other_solvers_do(micropython, board):
    found, usual = on_both(micropython, board, "train.py", ROOT / "refclf/data/samples/penguins.csv")
    for name, theta in PENGUINS.items():
        assert found[name] == pytest.approx(theta, rel=1e-8)
        assert found[name] == pytest.approx(usual[name], rel=1e-8)


def test_the_safeguards_for_large_and_awkward_tables_agree_with_cpython(micropython, board):
    found, usual = on_both(micropython, board, "safeguards.py")
    for name, values in usual.items():
        assert found[name] == pytest.approx(values, rel=1e-8, abs=1e-10), name


def test_it_passes_the_conformance_cases_of_the_core(micropython, board, monkeypatch):
    reference = [name for name in PATHS if ".reference." in name and not name.endswith(".saved")]
    (board / "reference.py").write_text(definitions(reference, reference), encoding="utf-8")
    monkeypatch.chdir(board)
    cases = [case for case in load_cases() if case.operation not in ABSENT_OPERATIONS]
    port = Port([str(micropython), "-X", "heapsize=16M", "adapter.py"], timeout=120)  # for Gram matrices
    try:
        report = run_cases(port.exchange, cases)
    finally:
        port.stop()
    assert report.ok, report.summary() + port.last_words()


def check_examples(micropython, board, modules):
    """Rewrite the examples in the docstrings, and compare what they print at MicroPython's prompt."""
    tests = [test for module in modules for test in doctest.DocTestFinder().find(module) if test.examples]
    program, wanted = ["import refclf"], ""
    for test in tests:
        # The build drops an import that only an annotation needs, but an example may use it.
        homes = {key: value.__module__ for key, value in test.globs.items() if isinstance(value, type)}
        imports = [f"from {homes[key]} import {key}" for key in homes if homes[key] in CORE]
        if (name := test.globs["__name__"]) in CORE:
            imports.append(f"globals().update({name}.__dict__)")
        program += ["names = refclf.__dict__ | {'refclf': refclf}", f"print({test.name!r})"]
        for source in imports + [example.source for example in test.examples]:
            rewritten = ast.unparse(Rewrite().visit(ast.parse(source))) + "\n"
            program.append(f"exec(compile({rewritten!r}, 'example', 'single'), names)")
        wanted += test.name + "\n" + "".join(example.want for example in test.examples)
    (board / "examples.py").write_text("\n".join(program), encoding="utf-8")
    printed = run(micropython, "examples.py", cwd=board).stdout.decode()
    assert tests and re.sub(r"OrderedDict\((.*)\)", r"\1", printed) == wanted


def test_the_examples_in_the_core_print_the_same(micropython, board):
    check_examples(micropython, board, map(importlib.import_module, CORE))


def test_the_stand_ins_behave_as_the_standard_library_does(micropython, board):
    check_examples(micropython, board, [stand_ins])


def test_the_core_uses_nothing_of_a_module_that_its_stand_in_lacks(micropython, board):
    used = set(re.findall(r"\b(?:math|operator|struct)\.\w+", (board / "refclf.py").read_text("utf-8")))
    names = ", ".join(used - {"math.sumprod"})  # which is only for Python 3.12 and later
    run(micropython, "-c", f"from refclf import math, operator, struct; {names}", cwd=board)


@pytest.mark.parametrize("python", ["cpython3.9", "cpython3.15"])
def test_the_oldest_and_newest_pythons_write_a_file_that_loads(micropython, python, tmp_path):
    run(installed(f"{python}/bin/python"), BUILD[1], ".", cwd=tmp_path)
    run(micropython, "-c", "from refclf.learn.svm import train", cwd=tmp_path)


def test_only_the_modules_asked_for_are_written_with_those_that_they_import(micropython, tmp_path):
    run(*BUILD, ".", "--only", "learn.perceptron", "--only", "learn.folds", cwd=tmp_path)
    program = "from refclf.learn import folds, perceptron; print(perceptron.train([[1.0, 2.0]], [-1.0], 9))"
    assert run(micropython, "-c", program, cwd=tmp_path).stdout == b"[-1.0, -2.0]\n"
    missing = run(micropython, "-c", "from refclf.learn import svm", cwd=tmp_path, status=1)
    assert b"ImportError" in missing.stdout + missing.stderr


@pytest.mark.parametrize(
    ("words", "advice"),
    [(["--only", "svm"], b"learn.svm"), (["taken", "--only", "learn.folds"], b"cannot write")],
)
def test_a_bad_argument_gets_a_message(tmp_path, words, advice):
    (tmp_path / "taken").touch()
    assert advice in run(*BUILD, *words, cwd=tmp_path, status=2).stderr
