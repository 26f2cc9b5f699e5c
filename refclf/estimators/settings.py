"""An estimator's settings are its constructor's arguments. They are kept as given, and checked at `fit`."""

import copy
import operator
from collections.abc import Collection
from typing import Any, TypeVar

from ..errors import InputError
from .inputs import is_finite

Self = TypeVar("Self", bound="Settings")


class Settings:
    """scikit-learn's protocol for reading and changing settings."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments; with `deep`, those of an inner estimator too, as `estimator__C`."""
        params = {name: value for name, value in vars(self).items() if name == name.strip("_")}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params.update({f"{name}__{inner}": v for inner, v in value.get_params().items()})
        return params

    def set_params(self: Self, **params: Any) -> Self:
        """Change settings by name. They take effect at the next `fit`."""
        for name in sorted(params, key=lambda name: "__" in name):
            if name not in self.get_params():
                known = ", ".join(self.get_params())
                raise InputError(f"{type(self).__name__} has no setting {name!r}. It has {known}.")
            outer, _, inner = name.partition("__")
            if inner:
                getattr(self, outer).set_params(**{inner: params[name]})
            else:
                setattr(self, name, params[name])
        return self

    def __repr__(self) -> str:
        defaults = getattr(type(self).__init__, "__kwdefaults__", None) or {}
        shown = {name: repr(value) for name, value in self.get_params(deep=False).items()}
        changed = [f"{n}={v}" for n, v in shown.items() if n not in defaults or v != repr(defaults[n])]
        return f"{type(self).__name__}({', '.join(changed)})"


def clone(estimator: Any) -> Any:
    """An unfitted estimator with the same settings."""
    if not isinstance(estimator, Settings):
        return copy.deepcopy(estimator)
    params = estimator.get_params(deep=False)
    return type(estimator)(**{n: clone(v) if hasattr(v, "fit") else v for n, v in params.items()})


def require(holds: bool, name: str, value: object, expected: str) -> None:
    if not holds:
        raise InputError(f"{name} must be {expected}, not {value!r:.40}.")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    require(value in list(choices), name, value, "one of " + ", ".join(map(repr, choices)))


def check_positive(name: str, value: Any) -> None:
    require(is_finite(value) and value > 0, name, value, "a finite number above 0")


def check_whole(name: str, value: Any, least: int) -> None:
    is_whole = hasattr(value, "__index__") and operator.index(value) >= least
    require(is_whole, name, value, f"a whole number, {least} or more")
