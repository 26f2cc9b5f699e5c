"""The core's modules and functions, for the tests that watch it or tamper with it."""

import importlib
import inspect
import pkgutil

PACKAGES = [importlib.import_module(f"refclf.{name}") for name in ("numerics", "optimize", "learn")]
MODULES = [
    importlib.import_module(found.name)
    for package in PACKAGES
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
]


def functions():
    """Every function and method that the core defines."""
    for module in MODULES:
        classes = [value for value in vars(module).values() if inspect.isclass(value)]
        for holder in [module, *classes]:
            for value in vars(holder).values():
                if inspect.isfunction(value) and value.__code__.co_filename == module.__file__:
                    yield value
