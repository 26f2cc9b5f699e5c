"""What became of each case, told by stage and by level, for a person or as JSON for a program."""

from itertools import groupby
from typing import Any, NamedTuple, Optional

from ..text import Block, Facts, Grid, as_text, counted, printable
from .outcome import Outcome, case_as_json, explain_failure, failure_as_json, in_full
from .suite import LEVELS, VERSION, load_cases

STATUSES = ("passed", "failed", "unsupported", "not run")
LATER_STAGES = "Later stages build on earlier ones, so the failure above may cause those below. Fix it first."


class Report(NamedTuple):
    outcomes: list[Outcome]
    breakdown: Optional[str] = None  # of a run cut short: "cannot start", "crashed", "hung" or "rubbish"
    reason: str = ""  # for the breakdown
    stderr: str = ""  # the end of the port's standard error

    def having(self, status: str) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == status]

    @property
    def verdict(self) -> str:
        """The breakdown if there was one, else "failed", "incomplete" or "passed".

        One level's report can also be "partly run" or "not run".
        """
        if self.breakdown:
            return self.breakdown
        if self.having("failed"):
            return "failed"
        if self.having("unsupported"):
            return "incomplete"
        if self.having("not run"):
            return "partly run" if self.having("passed") else "not run"
        return "passed"

    @property
    def ok(self) -> bool:
        return self.verdict == "passed"

    def by_stage(self) -> dict[str, "Report"]:
        stages = groupby(self.outcomes, lambda outcome: outcome.case.stage)
        return {stage: Report(list(outcomes)) for stage, outcomes in stages}

    def by_level(self) -> dict[str, "Report"]:
        """A case that was not chosen counts as not run, so a level passes only if all of it was run."""
        chosen = {outcome.case.id: outcome for outcome in self.outcomes}
        outcomes = [chosen.get(case.id, Outcome(case, "not run")) for case in load_cases()]
        return {level: Report([one for one in outcomes if one.case.level == level]) for level in LEVELS}

    def summary(self) -> str:
        """The stages, one mismatch from each, and the verdicts. The port's text is escaped.

        A report of one case shows its input and both answers in place of the tables.
        """
        stages, alone = self.by_stage(), len(self.outcomes) == 1
        table = [[name, *map(str, _counts(stage).values())] for name, stage in stages.items()]
        blocks: list[Block] = [] if alone else [Grid([["stage", *STATUSES], *table])]
        failing = [stage for stage in stages.values() if stage.having("failed")]
        explained: list[Block] = [explain_failure(stage.outcomes, alone) for stage in failing]
        blocks += [*explained[:1], LATER_STAGES, *explained[1:]] if len(explained) > 1 else explained
        if unsupported := self.having("unsupported"):
            case = unsupported[0].case
            blocks.append(Facts([("Next to write", f"{case.operation}, in the stage {case.stage}")]))
        if self.breakdown:
            blocks.append(Facts([("Stopped at", self.having("not run")[0].case.id), ("Reason", self.reason)]))
        paragraphs = [in_full(self.outcomes[0])] if alone else []
        paragraphs += [as_text([block]) for block in blocks]
        if self.stderr:
            lines = [f"  | {printable(line.expandtabs())}" for line in self.stderr.splitlines()]
            paragraphs.append("\n".join(["The port's standard error ends:", *lines]))
        if not alone:
            levels = self.by_level().items()
            table = [[name, *map(str, _counts(level).values()), level.verdict] for name, level in levels]
            paragraphs.append(as_text([Grid([["level", *STATUSES, "verdict"], *table], left=(0, 5))]))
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
            "levels": [
                {"level": name, "verdict": level.verdict, **_counts(level)}
                for name, level in self.by_level().items()
            ],
            "failures": list(map(failure_as_json, self.having("failed"))),
            "case": case_as_json(self.outcomes[0]) if len(self.outcomes) == 1 else None,
            "unsupported_cases": [outcome.case.id for outcome in self.having("unsupported")],
            "stopped_at": stopped_at,
            "reason": self.reason or None,
            "stderr": self.stderr or None,
        }


def _counts(report: Report) -> dict[str, int]:
    return {status.replace(" ", "_"): len(report.having(status)) for status in STATUSES}
