"""The rules that keep the package readable and portable."""

import ast
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parent.parent / "refclf"
CORE = ["numerics", "optimize", "learn"]
LAYERS = [*CORE, "estimators"]
LEAVES = {"errors", "limits", "text"}
MODULES = sorted(PACKAGE.rglob("*.py"))


def imports(path):
    """The imported modules, as lists of names."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = list(path.relative_to(PACKAGE.parent).parts[: -node.level]) if node.level else []
            yield from (base + (node.module or alias.name).split(".") for alias in node.names)


def test_imports_point_one_way():
    for position, layer in enumerate(LAYERS):
        allowed = set(LAYERS[: position + 1]) | (set() if layer in CORE else LEAVES)
        used = {
            names[1]
            for path in (PACKAGE / layer).rglob("*.py")
            for names in imports(path)
            if names[0] == "refclf"
        }
        assert layer in used
        assert used <= allowed, layer


@pytest.mark.skipif(sys.version_info < (3, 10), reason="Python 3.9 has no list of its standard library")
def test_only_the_standard_library_is_imported():
    known = {"refclf", *sys.stdlib_module_names}
    outside = [(path.name, names[0]) for path in MODULES for names in imports(path) if names[0] not in known]
    assert set(outside) == {("base.py", "sklearn")}  # inside the method that only scikit-learn calls


def test_the_core_has_no_input_output_reflection_or_inheritance():
    banned = {
        "open",
        "print",
        "input",
        "getattr",
        "setattr",
        "hasattr",
        "isinstance",
        "eval",
        "vars",
        "globals",
    }
    for path in [path for layer in CORE for path in (PACKAGE / layer).glob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            assert not (isinstance(node, ast.Name) and node.id in banned), path
            assert not isinstance(node, (ast.Global, ast.Yield, ast.YieldFrom)), path
            if isinstance(node, ast.ClassDef):
                assert [base.id for base in node.bases] in ([], ["NamedTuple"]), path


def test_all_randomness_comes_from_the_generator():
    assert not [path for path in MODULES for names in imports(path) if names[0] in ("random", "secrets")]
