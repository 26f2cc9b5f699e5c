"""An operation takes the fields of a case's input as keyword arguments, and returns its result."""

from typing import Any, Callable, Optional, TypeVar

from ...optimize.driver import run

Operation = Callable[..., Any]
Fields = dict[str, Any]
State = TypeVar("State")


class Refusal(Exception):
    """The problem has no answer. The message is the error that the protocol names for it."""


def named(*operations: Operation) -> dict[str, Operation]:
    return {operation.__name__: operation for operation in operations}


def first_states(state: State, step: Callable[[State], Optional[State]], steps: int) -> list[State]:
    """The state after each of a solver's first steps."""
    states: list[State] = []
    run(state, step, lambda _: False, steps, states.append)
    return states[1:]
