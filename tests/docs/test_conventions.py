"""The page of conventions gives each constant as `file.NAME = value`, and those are the core's values."""

import ast
import re

from tests.conformance.core import MODULES
from tests.docs.pages import prose, read

PAGE = read("docs/manual/conventions.md")
CONSTANTS = re.findall(r"`(\w+)\.([A-Z_]+) = ([^`]+)`", PAGE)
FILES = {module.__name__.rpartition(".")[2]: vars(module) for module in MODULES}


def test_each_constant_has_its_value_in_the_source():
    printed = [(file, name, ast.literal_eval(value)) for file, name, value in CONSTANTS]
    assert printed and printed == [(file, name, FILES[file][name]) for file, name, _ in CONSTANTS]


def test_no_constant_is_named_without_its_value():
    name = r"\b[A-Z][A-Z_]{3,}\b"
    code = re.findall(r"`[^`]+`", prose(PAGE)) + re.findall(r"```text(.*?)```", PAGE, re.DOTALL)
    assert set(re.findall(name, " ".join(code))) <= {name for _, name, _ in CONSTANTS}


def test_the_safeguards_are_in_the_core():
    names = {*FILES, *(name for file in FILES.values() for name in file)}
    first_cells = re.findall(r"^\| (.*?) \|", PAGE.partition("## Safeguards")[2], re.MULTILINE)
    cited = set(re.findall(r"\w+(?=[.`])", " ".join(first_cells)))
    assert cited and cited <= names
