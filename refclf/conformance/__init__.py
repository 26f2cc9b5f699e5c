"""Cases that tell whether a port of the core is right, and the runner that judges its answers.

docs/manual/porting.md describes the protocol, and docs/manual/operations.md every operation.

>>> report = check(answer, stages=["multiclass"])
>>> report.verdict, report.having("failed")
('passed', [])
"""

from .command import check_command
from .reference import answer
from .report import Report
from .runner import check
from .suite import LEVELS, STAGES, VERSION, Case, load_cases

__all__ = ["LEVELS", "STAGES", "VERSION", "Case", "Report", "answer", "check", "check_command", "load_cases"]
