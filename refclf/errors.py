"""The errors that refclf raises on purpose. Each message gives the cause, the place and the remedy."""

from typing import Optional


class RefclfError(Exception):
    """The base of every error below."""

    def __init__(self, problem: str, advice: str = "") -> None:
        super().__init__(f"{problem} {advice}".strip())
        self.problem, self.advice = problem, advice

    def reworded(self, before: str = "", advice: Optional[str] = None) -> "RefclfError":
        """The same error, with a place named before it or with other advice."""
        error = type(self)("")
        vars(error).update(vars(self))
        RefclfError.__init__(error, before + self.problem, self.advice if advice is None else advice)
        return error


class InputError(RefclfError, ValueError):
    """A file, an option or an argument that cannot be used."""


class InputTypeError(InputError, TypeError):
    """Something other than a number, where a number is needed."""


class LimitError(InputError):
    """Input past one of the limits in `refclf.limits`."""


class NotFittedError(InputError, AttributeError):
    """An estimator was asked for a result before `fit`."""


class NoOptimumError(RefclfError, ValueError):
    """The problem as posed has no answer, such as a hard margin between classes that overlap."""


class ConvergenceError(RefclfError, ArithmeticError):
    """A solver could not certify its answer. `last_step` is the state at which it stopped."""

    def __init__(
        self, problem: str, last_step: object = None, advice: str = "", is_slow: bool = False
    ) -> None:
        super().__init__(problem, advice)
        self.last_step, self.is_slow = last_step, is_slow


class SeparationWarning(UserWarning):
    """The data has no maximum-likelihood estimate, so a fit with `l2="auto"` fell back on a penalty."""
