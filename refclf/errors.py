"""The errors that refclf raises on purpose. Each message gives the cause, the place and the remedy."""

from __future__ import annotations


class RefclfError(Exception):
    """The base of every error below."""


class InputError(RefclfError, ValueError):
    """A file, an option or an argument that cannot be used."""


class LimitError(InputError):
    """Input past one of the limits in `refclf.limits`."""


class NotFittedError(InputError, AttributeError):
    """An estimator was asked for a result before `fit`."""


class NoOptimumError(RefclfError, ValueError):
    """The problem as posed has no answer, such as a hard margin between classes that overlap."""


class ConvergenceError(RefclfError, ArithmeticError):
    """A solver could not certify its answer. `last_step` is the state at which it stopped."""

    def __init__(self, message: str, last_step: object = None) -> None:
        super().__init__(message)
        self.last_step = last_step
