"""The Griffe extension that shows each estimator's settings in the API reference.

mkdocstrings reads source without running it, and an estimator gets its constructor and the list of its
settings at import. So take those two from the imported class. Inspecting the whole package instead would lose
the order of members, the names of types and the docstrings of attributes.
"""

import inspect
from importlib import import_module

import griffe

from refclf.estimators.catalogue import MODELS, WRAPPER

GENERATED = {f"refclf.estimators{e.module}.{e.name}" for e in MODELS.values() if e.settings != WRAPPER}


class Settings(griffe.Extension):
    def on_class_members(self, *, cls, **_):
        if cls.path not in GENERATED:
            return
        estimator = getattr(import_module(cls.module.path), cls.name)
        settings = [
            griffe.Parameter(p.name, kind=griffe.ParameterKind.keyword_only, default=repr(p.default))
            for p in inspect.signature(estimator).parameters.values()
        ]
        parameters = griffe.Parameters(griffe.Parameter("self"), *settings)
        cls.set_member("__init__", griffe.Function("__init__", parameters=parameters))
        cls.docstring.value = inspect.getdoc(estimator)
