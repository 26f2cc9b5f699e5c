"""A copy of the refclf folder works inside another project, under any package."""

import re
import shutil
import sys

import pytest

from tests.platforms.support import COMPARISON, MAIN_JOB, ROOT, check_main_job, run, scores

USE = """
import {package} as refclf
from {package}.conformance import answer, check
print(refclf.load("model.json").evaluate("sample:penguins").summary())
print(check(answer, ["multiclass"]).summary())
"""


@pytest.mark.parametrize("package", ["refclf", "myproject.vendor.refclf"])
def test_a_copy_fits_saves_loads_compares_and_conforms(tmp_path, package):
    shutil.copytree(ROOT / "refclf", tmp_path.joinpath(*package.split(".")))

    def python(*words):
        return run(sys.executable, "-S", *words, cwd=tmp_path)

    check_main_job(python("-m", package, *MAIN_JOB, "-o", "model.json", "--report", "report.html"))
    printed = python("-c", USE.format(package=package)).stdout
    assert b"92.5%" in printed and b"Verdict: passed" in printed
    assert scores(python("-m", package, *COMPARISON, "--jobs", "2"))


def test_no_module_imports_the_package_by_name():
    by_name = re.compile(
        r"""^\s*(from|import) refclf\b|(import_module|get_data)\(f?["']refclf""", re.MULTILINE
    )
    assert [path for path in ROOT.glob("refclf/**/*.py") if by_name.search(path.read_text("utf-8"))] == []
