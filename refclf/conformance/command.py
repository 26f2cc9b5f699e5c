"""Run the suite against a program."""

from collections.abc import Sequence
from typing import Optional

from ..errors import InputError
from ..spelling import either
from .report import Report
from .runner import run_cases
from .suite import LEVELS, STAGES, load_cases

TIMEOUT = 10.0
LONGEST_TIMEOUT = 86_400


def check_command(
    command: Sequence[str],
    stages: Sequence[str] = STAGES,
    timeout: float = TIMEOUT,
    *,
    levels: Sequence[str] = LEVELS,
    case: Optional[str] = None,
) -> Report:
    """Run the suite against a program, which has `timeout` seconds for each case."""
    from .process import Port  # only this needs processes and threads

    if not command or isinstance(command, str):
        raise InputError("Give the port's command word by word, as in: refclf conform -- node adapter.mjs")
    if not 0 < timeout <= LONGEST_TIMEOUT:
        name = either("--timeout", "timeout")
        raise InputError(f"{name} must be above 0 and at most {LONGEST_TIMEOUT} seconds, not {timeout:g}.")
    cases, port = load_cases(stages, levels=levels, case=case), Port(command, timeout)
    try:
        report = run_cases(port.exchange, cases)
    finally:
        port.stop()
    return report if report.ok else report._replace(stderr=port.last_words())
