"""The rules that keep the package readable and portable."""

import ast
import graphlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parent.parent / "refclf"
CORE = ["numerics", "optimize", "learn"]
LAYERS = [
    *CORE,
    *("errors", "limits", "text", "spelling", "progress"),
    *("fitted", "data", "report", "export", "estimators", "evaluation"),
    *("model_file", "model", "training", "conformance", "cli", "__main__", "__init__"),
]
MODULES = sorted(PACKAGE.rglob("*.py"))


def imports(path):
    """Everything imported, as lists of names, wherever the statement stands."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = list(path.relative_to(PACKAGE.parent).parts[: -node.level]) if node.level else []
            module = base + (node.module.split(".") if node.module else [])
            yield from ([*module, alias.name] for alias in node.names if alias.name != "__version__")


def imported_files(path):
    """The package's own files that this one imports. The last name is a module, or is in one."""
    for names in imports(path):
        if names[0] == "refclf":
            stems = PACKAGE.parent.joinpath(*names), PACKAGE.parent.joinpath(*names[:-1])
            files = [file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py")]
            yield next(file for file in files if file in MODULES)


def layer_of(path):
    return LAYERS.index(Path(path.relative_to(PACKAGE).parts[0]).stem)


def test_imports_point_one_way():
    graph = {path: set(imported_files(path)) for path in MODULES}
    assert graph[PACKAGE / "model.py"] > {PACKAGE / "model_file.py", PACKAGE / "report" / "page.py"}
    assert not [(path, used) for path in graph for used in graph[path] if layer_of(used) > layer_of(path)]
    graphlib.TopologicalSorter(graph).prepare()  # raises on a circle within a layer


def test_the_textbook_needs_no_safeguard_and_its_reading_order_is_complete():
    textbook = [path for path in (PACKAGE / "learn").glob("*.py") if path.stem != "__init__"]
    assert not [
        path for path in textbook for used in imported_files(path) if used.parent.name == "safeguards"
    ]
    for folder in [PACKAGE / "learn", PACKAGE / "learn" / "safeguards"]:
        listed = (folder / "__init__.py").read_text("utf-8").split()
        assert not [path.stem for path in folder.glob("*.py") if path.stem not in [*listed, "__init__"]]


def loaded_by(code, folder):
    """The package's modules that a new process has loaded after running the code."""
    script = f"""
import json, sys
sys.path.insert(0, {str(PACKAGE.parent)!r})
{code}
json.dump([name[7:] for name in sys.modules if name.startswith("refclf.")], open("loaded.json", "w"))
"""
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True, capture_output=True)
    return json.loads((folder / "loaded.json").read_text("utf-8"))


def test_importing_an_algorithm_loads_only_the_core(tmp_path):
    assert {name.split(".")[0] for name in loaded_by("import refclf.learn.logistic", tmp_path)} == set(CORE)


def test_a_command_loads_only_what_it_uses(tmp_path):
    never = ("report.figures", "conformance", "evaluation.comparison", "learn.svm", "learn.perceptron")
    solvers = ("learn.safeguards", "optimize.minimize", "optimize.interior_point", "estimators.base")
    commands = {
        "fit sample:blobs --target label -o m.json": never,
        "predict m.json sample:blobs": never + solvers,
        "evaluate m.json sample:blobs": never + solvers,
        "fit sample:blobs --target label --model lp": ("estimators.logistic", "learn.softmax"),
        "--version": (*CORE, "fitted", "estimators", "report"),
    }
    for command, unused in commands.items():
        loaded = loaded_by(f"from refclf.cli.main import main; assert main({command.split()}) == 0", tmp_path)
        assert not [name for name in loaded if name.startswith(unused)], command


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
    for path in [path for layer in CORE for path in (PACKAGE / layer).rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            assert not (isinstance(node, ast.Name) and node.id in banned), path
            assert not isinstance(node, (ast.Global, ast.Yield, ast.YieldFrom)), path
            if isinstance(node, ast.ClassDef):
                assert [base.id for base in node.bases] in ([], ["NamedTuple"]), path


def test_all_randomness_comes_from_the_generator():
    assert not [path for path in MODULES for names in imports(path) if names[0] in ("random", "secrets")]
