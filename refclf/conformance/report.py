"""What became of each case, told by stage and by level, for a person or as JSON for a program."""

import json
from itertools import groupby, takewhile
from typing import Any, NamedTuple, Optional

from ..spelling import option
from ..text import Block, Facts, Grid, as_text, counted, printable
from .suite import LEVELS, VERSION, Case, load_cases

STATUSES = ("passed", "failed", "unsupported", "not run")
CONVENTIONS = "docs/manual/conventions.md"
LATER_STAGES = "Later stages build on earlier ones, so the failure above may cause those below. Fix it first."
MOST_HINTS = 3  # from an operation's other failures


class Outcome(NamedTuple):
    case: Case
    status: str
    mismatch: str = ""
    reply: str = ""  # the line that the port wrote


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
        """Each level whole. A case that was not chosen counts as not run, so a part never passes for all."""
        chosen = {outcome.case.id: outcome for outcome in self.outcomes}
        outcomes = [chosen.get(case.id, Outcome(case, "not run")) for case in load_cases()]
        return {level: Report([one for one in outcomes if one.case.level == level]) for level in LEVELS}

    def summary(self) -> str:
        """The stages, the first mismatch in each, and the verdicts. The port's text is escaped.

        A report of one case shows its input and both answers in place of the tables.
        """
        stages, alone = self.by_stage(), len(self.outcomes) == 1
        table = [[name, *map(str, _counts(stage).values())] for name, stage in stages.items()]
        blocks: list[Block] = [] if alone else [Grid([["stage", *STATUSES], *table])]
        failing = [stage for stage in stages.values() if stage.having("failed")]
        explained: list[Block] = [_explain(stage, alone) for stage in failing]
        blocks += [*explained[:1], LATER_STAGES, *explained[1:]] if len(explained) > 1 else explained
        if unsupported := self.having("unsupported"):
            case = unsupported[0].case
            blocks.append(Facts([("Next to write", f"{case.operation}, in the stage {case.stage}")]))
        if self.breakdown:
            blocks.append(Facts([("Stopped at", self.having("not run")[0].case.id), ("Reason", self.reason)]))
        paragraphs = [_in_full(self.outcomes[0])] if alone else []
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
            "failures": list(map(_failure_as_json, self.having("failed"))),
            "case": _case_as_json(self.outcomes[0]) if len(self.outcomes) == 1 else None,
            "unsupported_cases": [outcome.case.id for outcome in self.having("unsupported")],
            "stopped_at": stopped_at,
            "reason": self.reason or None,
            "stderr": self.stderr or None,
        }


def _counts(report: Report) -> dict[str, int]:
    return {status.replace(" ", "_"): len(report.having(status)) for status in STATUSES}


def source_file(function: str) -> str:
    """The file that defines a function or a method.

    >>> source_file("learn.svm.best_bias"), source_file("numerics.generator.Generator.below")
    ('refclf/learn/svm.py', 'refclf/numerics/generator.py')
    """
    return "/".join(["refclf", *takewhile(str.islower, function.split(".")[:-1])]) + ".py"


def _explain(stage: Report, alone: bool) -> Facts:
    """The stage's first failure, or its first that no convention could explain."""
    outcome = min(stage.having("failed"), key=lambda failure: failure.case.level == "exact")
    case = outcome.case
    others = [one for one in stage.outcomes if one.case.operation == case.operation and one is not outcome]
    facts = [
        ("Failed", f"{case.id}, of the level {case.level}"),
        ("Mismatch", outcome.mismatch),
        ("Function", f"{case.function.rpartition('.')[2]}, in {source_file(case.function)}"),
        ("Hint", f"one possible cause, among others, is {case.catches}"),
    ]
    # One mistake often fails several cases, and the first need not be the one that was written for it.
    if failed := [one.case for one in others if one.status == "failed"]:
        tally = f"{len(failed)} of the {counted(len(others), 'other case')} of {case.operation} failed too"
        facts.append(("", f"{tally}, perhaps for the same reason"))
        hints = {one.catches: one.id.rpartition("/")[2] for one in failed if one.catches != case.catches}
        facts += [("", f"- {name} suggests {hint}") for hint, name in list(hints.items())[:MOST_HINTS]]
    facts.append(("Read", case.chapter))
    if case.convention:
        facts.append(("Convention", f"{CONVENTIONS}#{case.convention}"))
        if {one.status for one in others if one.case.level == "book"} == {"passed"}:
            facts.append(
                ("", f"the book's cases of {case.operation} passed, so this may be all that differs")
            )
    if not alone:
        facts.append(("Rerun", f"with {option('case', case.id)}, which shows the input"))
    return Facts(facts)


def _in_full(outcome: Outcome) -> str:
    """No line is wrapped, so that each value can be copied."""
    case = outcome.case
    allowed = f"{case.tolerance.absolute:g} + {case.tolerance.relative:g} * |expected|"
    expected = f"Expected, to within {allowed}\n  {json.dumps(case.expected)}"
    if case.comparison == "certificate":
        expected += f"\n  The rest must pass {case.operation}, in refclf/conformance/certificates.py"
    if case.comparison == "law":
        expected = f"Expected\n  any result that passes {case.operation}, in refclf/conformance/laws.py"
    return "\n".join(
        [
            f"Input of {case.id}",
            *(f"  {key}: {json.dumps(value)}" for key, value in case.input.items()),
            expected,
            "Given",
            f"  {printable(outcome.reply) or 'no reply'}",
        ]
    )


def _failure_as_json(outcome: Outcome) -> dict[str, Any]:
    case = outcome.case
    return {
        "id": case.id,
        "level": case.level,
        "mismatch": outcome.mismatch,
        "function": case.function,
        "file": source_file(case.function),
        "catches": case.catches,
        "chapter": case.chapter,
        "convention": f"{CONVENTIONS}#{case.convention}" if case.convention else None,
    }


def _case_as_json(outcome: Outcome) -> dict[str, Any]:
    case = outcome.case
    return {"id": case.id, "input": case.input, "expected": case.expected, "reply": outcome.reply or None}
