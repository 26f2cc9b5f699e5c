"""What became of each case, told stage by stage for a person or as JSON for a program."""

from itertools import groupby
from typing import Any, NamedTuple, Optional

from ..text import Block, Facts, Grid, as_text, counted, printable
from .suite import VERSION, Case, file_name

STATUSES = ("passed", "failed", "unsupported", "not run")


class Outcome(NamedTuple):
    case: Case
    status: str
    mismatch: str = ""


class Report(NamedTuple):
    outcomes: list[Outcome]
    breakdown: Optional[str] = None  # of a run cut short: "cannot start", "crashed", "hung" or "rubbish"
    reason: str = ""  # for the breakdown
    stderr: str = ""  # the end of the port's standard error

    def having(self, status: str) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == status]

    @property
    def verdict(self) -> str:
        """The breakdown if there was one, else "failed", "incomplete" or "passed"."""
        if self.breakdown:
            return self.breakdown
        return "failed" if self.having("failed") else "incomplete" if self.having("unsupported") else "passed"

    @property
    def ok(self) -> bool:
        return self.verdict == "passed"

    def by_stage(self) -> dict[str, "Report"]:
        stages = groupby(self.outcomes, lambda outcome: outcome.case.stage)
        return {stage: Report(list(outcomes)) for stage, outcomes in stages}

    def summary(self) -> str:
        """A table of the stages, the first mismatch in each, and the verdict. The port's text is escaped."""
        stages = self.by_stage()
        table = [[name, *(str(len(stage.having(s))) for s in STATUSES)] for name, stage in stages.items()]
        blocks: list[Block] = [Grid([["stage", *STATUSES], *table])]
        blocks += [_explain(stage.having("failed")[0]) for stage in stages.values() if stage.having("failed")]
        if unsupported := self.having("unsupported"):
            case = unsupported[0].case
            blocks.append(Facts([("Next to write", f"{case.operation}, in the stage {case.stage}")]))
        if self.breakdown:
            blocks.append(Facts([("Stopped at", self.having("not run")[0].case.id), ("Reason", self.reason)]))
        paragraphs = [as_text(blocks)]
        if self.stderr:
            lines = [f"  | {printable(line.expandtabs())}" for line in self.stderr.splitlines()]
            paragraphs.append("\n".join(["The port's standard error ends:", *lines]))
        tally = f"{len(self.having('passed'))} of {counted(len(self.outcomes), 'case')} passed"
        return "\n\n".join([*paragraphs, f"Verdict: {self.verdict}. {tally} (suite version {VERSION})."])

    def as_json(self) -> dict[str, Any]:
        """The same facts, with every failure and not only the first."""
        stopped_at = self.having("not run")[0].case.id if self.breakdown else None
        return {
            "version": VERSION,
            "verdict": self.verdict,
            **_counts(self),
            "stages": [{"stage": name, **_counts(stage)} for name, stage in self.by_stage().items()],
            "failures": [
                {"id": case.id, "mismatch": mismatch, "catches": case.catches, "chapter": case.chapter}
                for case, _, mismatch in self.having("failed")
            ],
            "unsupported_cases": [outcome.case.id for outcome in self.having("unsupported")],
            "stopped_at": stopped_at,
            "reason": self.reason or None,
            "stderr": self.stderr or None,
        }


def _counts(report: Report) -> dict[str, int]:
    return {status.replace(" ", "_"): len(report.having(status)) for status in STATUSES}


def _explain(outcome: Outcome) -> Facts:
    case = outcome.case
    return Facts(
        [
            ("Failed", case.id),
            ("Mismatch", outcome.mismatch),
            ("Hint", f"this case was written to catch {case.catches}"),
            ("Read", case.chapter),
            ("Input", f"refclf/conformance/cases/{file_name(case.stage)}"),
        ]
    )
