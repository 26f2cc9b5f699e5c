"""The main job, the other commands and the whole conformance suite, on each kind of Python."""

import json
import os

import pytest

from refclf.conformance import load_cases
from tests.platforms.support import (
    COMPARISON,
    MAIN_JOB,
    ROOT,
    check_main_job,
    installed,
    program,
    run,
    scores,
)

# The command for each, under the start of what IDENTIFY must print there.
INTERPRETERS = {
    "CPython 3.9": lambda: [installed("cpython3.9") / "bin/python"],
    "CPython 3.15": lambda: [installed("cpython3.15") / "bin/python"],
    "PyPy": lambda: [installed("pypy3")],
    "Pyodide": lambda: [
        program("node"),
        ROOT / "tests/platforms/pyodide.mjs",
        installed("node_modules/pyodide"),
    ],
}
if os.environ.get("REFCLF_GRAALPY"):  # .ci/graalpy sets this, since GraalPy is too slow for every change
    INTERPRETERS["GraalVM"] = lambda: [installed("graalpy/bin/graalpy")]
IDENTIFY = """
import platform, sys
name = "Pyodide" if sys.platform == "emscripten" else platform.python_implementation()
print(name, platform.python_version())
"""
CONFORM = """
import sys
sys.path.insert(0, "refclf.pyz")
from refclf.conformance import answer, check
report = check(answer)
print(report.summary(), file=sys.stderr)
print(len(report.having("passed")))
sys.exit(0 if report.ok else 1)
"""


@pytest.fixture(params=INTERPRETERS)
def name(request):
    return request.param


@pytest.fixture
def python(name, folder):
    command = INTERPRETERS[name]()
    return lambda *words, **options: run(*command, *words, cwd=folder, **options)


def test_the_whole_conformance_suite_passes(name, python, folder):
    (folder / "conform.py").write_text(IDENTIFY + CONFORM, encoding="utf-8")
    identity, passed = python("conform.py").stdout.decode().splitlines()
    assert identity.startswith(name)
    assert int(passed) == len(load_cases())


def test_the_main_job_gives_the_known_answer_and_a_model_that_works(python, folder):
    check_main_job(python("refclf.pyz", *MAIN_JOB, "-o", "model.json", "--report", "report.html"))
    assert "<svg" in (folder / "report.html").read_text(encoding="utf-8")
    evaluation = json.loads(
        python("refclf.pyz", "evaluate", "model.json", "sample:penguins", "--json").stdout
    )
    assert evaluation["accuracy"] == pytest.approx(308 / 333)


def test_jobs_change_nothing_or_are_refused_where_there_are_no_processes(name, python):
    alone = scores(python("refclf.pyz", *COMPARISON))
    if name == "Pyodide":
        assert b"Leave out --jobs" in python("refclf.pyz", *COMPARISON, "--jobs", "2", status=2).stderr
    else:
        assert scores(python("refclf.pyz", *COMPARISON, "--jobs", "2")) == alone


@pytest.mark.parametrize("name", ["Pyodide"])
def test_checking_a_port_gets_a_verdict_where_there_are_no_processes(python):
    assert b"Verdict: cannot start" in python("refclf.pyz", "conform", "--", "node", status=1).stdout
