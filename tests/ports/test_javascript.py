"""The JavaScript port passes the conformance suite, and mirrors the core file for file."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from refclf.learn.epochs import samples
from refclf.learn.positive_unlabeled import Scored, full_std_error
from refclf.learn.regression import fit_penalised
from refclf.optimize.minimize import METHODS
from tests.awkward_tables import patients
from tests.high_precision import exact_fit
from tests.learn.test_many_rows import table

ROOT = Path(__file__).parents[2]
PORT = Path(__file__).parent / "javascript"
FOLDERS = ["numerics", "optimize", "learn"]
NODE = shutil.which("node")

needs_node = pytest.mark.skipif(NODE is None, reason="the JavaScript port needs `node` on the PATH")

# Node itself lists what each module exports, and the methods of each exported class.
LIST_FUNCTIONS = """
const found = [];
for (const url of process.argv.slice(1)) {
  const exported = Object.entries(await import(url)).filter(([, value]) => typeof value === "function");
  const methods = ([name, value]) =>
    Object.getOwnPropertyNames(value.prototype ?? {}).map((method) => `${name}.${method}`);
  found.push(exported.flatMap((entry) => [entry[0], ...methods(entry)]));
}
console.log(JSON.stringify(found));
"""


def modules(root, suffix):
    """Such as "learn/svm", for every file of the core or of the port."""
    paths = [path for folder in FOLDERS for path in (root / folder).glob("*" + suffix)]
    return sorted(f"{path.parent.name}/{path.stem}" for path in paths if path.stem != "__init__")


def functions(node):
    """The functions and methods of a Python module, without those nested in another."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child.name
        elif isinstance(child, ast.ClassDef):
            yield from (f"{child.name}.{method}" for method in functions(child))
        else:
            yield from functions(child)


def javascript_name(name):
    return re.sub(r"_(.)", lambda match: match[1].upper(), name.replace("__init__", "constructor"))


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def ask(operation, **given):
    request = json.dumps({"version": 2, "id": "extra", "operation": operation, "input": given}) + "\n"
    reply = subprocess.run(
        [NODE, PORT / "adapter.mjs"], input=request.encode(), capture_output=True, check=True
    )
    return json.loads(reply.stdout)["result"]


@needs_node
def test_the_port_passes_every_stage():
    report = run(sys.executable, "-m", "refclf", "conform", "--", NODE, str(PORT / "adapter.mjs"))
    assert re.search(r"Verdict: passed\. (\d+) of \1 cases", report), report


def test_the_port_has_the_files_of_the_core():
    assert modules(PORT, ".mjs") == modules(ROOT / "refclf", ".py")


@needs_node
def test_the_port_exports_every_function_of_the_core():
    names = modules(ROOT / "refclf", ".py")
    urls = [(PORT / f"{name}.mjs").as_uri() for name in names]
    exports = json.loads(run(NODE, "--input-type=module", "--eval", LIST_FUNCTIONS, *urls))
    wanted = {
        (name, javascript_name(function))
        for name in names
        for function in functions(ast.parse((ROOT / "refclf" / f"{name}.py").read_text(encoding="utf-8")))
    }
    found = {(name, function) for name, exported in zip(names, exports) for function in exported}
    assert ("numerics/generator", "Generator.bits") in wanted
    assert wanted - found == set()


@needs_node
def test_the_port_takes_the_shortcuts_for_many_rows_to_the_same_optimum():
    """The suite ships no table this large."""
    rows, labels, weights = table(5500)
    given = {"rows": rows, "labels": labels, "weights": weights, "penalties": [0.5, 0.5], "method": "newton"}
    plain = fit_penalised(rows, labels, weights, [0.5, 0.5], METHODS["lbfgs"])
    assert ask("fit_penalised", **given)["thetas"] == [pytest.approx(plain.thetas[0], abs=1e-7)]


@needs_node
@pytest.mark.parametrize("kind", ["paired codes", "skipped questions"])
@pytest.mark.parametrize(("classes", "firth"), [(2, False), (3, False), (2, True)])
def test_the_port_finds_the_standard_errors_beside_far_values(kind, classes, firth):
    rows, labels, weights = patients(kind, 0, 120, classes)
    given = {"rows": rows, "labels": labels, "weights": weights}
    fit = ask("fit_firth", **given) if firth else ask("fit_unpenalised", **given, method="newton")
    theta, errors = ([x for row in fit[key][1 - classes :] for x in row] for key in ("thetas", "std_errors"))
    assert errors == pytest.approx(exact_fit(rows, labels, weights, theta, firth)[1], rel=1e-5, abs=0)


@needs_node
def test_the_port_certifies_columns_that_nearly_coincide():
    for seed in range(4):
        rows, labels, weights = patients("two currencies", seed)
        apart = [[*row[:3], round(100 * (row[3] - 0.86 * row[1]))] for row in rows]
        signs = [2 * label - 1 for label in labels]
        near, far = (ask("fit_lp", rows=x, signs=signs, weights=weights) for x in (rows, apart))
        assert near["objective"] == pytest.approx(far["objective"])


def call(module, expression):
    """The value of an expression in which `port` is one module of the port."""
    script = f"const port = await import(process.argv[1]); console.log(JSON.stringify({expression}));"
    return json.loads(run(NODE, "--input-type=module", "--eval", script, (PORT / f"{module}.mjs").as_uri()))


@needs_node
def test_the_port_has_the_same_full_error_of_the_label_frequency():
    """No operation of the suite asks for it."""
    training = Scored([-3.0, -1.0, 0.5, 0.2], [0, 0, 1, 1], [1.0, 2.0, 1.0, 3.0])
    held = training._replace(scores=[-2.0, -1.5, 0.1, 0.4])
    rows = f"{json.dumps(training._asdict())}, {json.dumps(held._asdict())}"
    found = call("learn/positive_unlabeled", f"[false, true].map((both) => port.fullStdError({rows}, both))")
    assert found == pytest.approx([full_std_error(training, held, both) for both in (False, True)])


@needs_node
def test_the_port_draws_the_same_samples_under_uneven_weights():
    """The suite's one large table has equal weights."""
    weights = [1 + i % 11 * i % 97 for i in range(2700)]
    found = call("learn/epochs", f"port.samples({weights})")
    assert found == [{**sample._asdict(), "rows": list(sample.rows)} for sample in samples(weights)]
