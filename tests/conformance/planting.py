"""Edit a function of refclf for the length of a test."""

import ast
import inspect
import pkgutil
import textwrap

from refclf.numerics.vectors import add
from refclf.optimize import newton
from refclf.optimize.objective import evaluate

BORROWED = {"add": add, "evaluate": evaluate, "newton": newton}  # names that some of the mistakes need


def plant(monkeypatch, path, old, new):
    """Give the real function the code of its edited source, so that every caller meets the mistake."""
    function = pkgutil.resolve_name(f"refclf.{path}")
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    source = ast.unparse(tree)  # one statement a line, however the file wraps them
    assert old in source, f"{path} has changed: plant this mistake in its new text"
    for name, value in BORROWED.items():
        if name not in function.__globals__:
            monkeypatch.setitem(function.__globals__, name, value)
    scope = dict(function.__globals__)
    exec(source.replace(old, new), scope)
    monkeypatch.setattr(function, "__code__", scope[function.__name__].__code__)
