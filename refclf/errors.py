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

    def __init__(
        self, message: str, last_step: object = None, advice: str = "", is_slow: bool = False
    ) -> None:
        super().__init__(f"{message} {advice}".strip())
        self.last_step, self.advice, self.is_slow = last_step, advice, is_slow
