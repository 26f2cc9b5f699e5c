"""What became of one case, and what a porter is told about it."""

import json
from itertools import takewhile
from typing import Any, NamedTuple

from ..spelling import option
from ..text import Facts, printable
from .optimality import DEFINITIONS, MEASURES
from .suite import Case

CONVENTIONS = "docs/manual/conventions.md"
MOST_HINTS = 3  # from an operation's other failures


class Outcome(NamedTuple):
    case: Case
    status: str
    mismatch: str = ""
    reply: str = ""  # the line that the port wrote


def source_file(function: str) -> str:
    """The file that defines a function or a method.

    >>> source_file("learn.svm.best_bias"), source_file("numerics.generator.Generator.below")
    ('refclf/learn/svm.py', 'refclf/numerics/generator.py')
    """
    return "/".join(["refclf", *takewhile(str.islower, function.split(".")[:-1])]) + ".py"


def explain_failure(stage: list[Outcome], alone: bool) -> Facts:
    """The stage's first failure that no convention could explain, or else its first of all."""
    failures = [outcome for outcome in stage if outcome.status == "failed"]
    outcome = min(failures, key=lambda failure: failure.case.level == "exact")
    case = outcome.case
    others = [one for one in stage if one.case.operation == case.operation and one is not outcome]
    facts = [
        ("Failed", f"{case.id}, of the level {case.level}"),
        ("Mismatch", outcome.mismatch),
        ("Function", f"{case.function.rpartition('.')[2]}, in {source_file(case.function)}"),
        ("Hint", f"one possible cause, among others, is {case.catches}"),
    ]
    # One mistake often fails several cases, and the first need not be the one that was written for it.
    if failed := [one.case for one in others if one.status == "failed"]:
        tally = f"{len(failed) + 1} of the stage's {len(others) + 1} cases of {case.operation} failed"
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


def in_full(outcome: Outcome) -> str:
    """The input and both answers. No line is wrapped, so that each value can be copied."""
    case = outcome.case
    inputs = [f"  {key}: {json.dumps(value)}" for key, value in case.input.items()]
    given = f"  {printable(outcome.reply) or 'no reply'}"
    return "\n".join([f"Input of {case.id}", *inputs, *_expected(case), "Given", given])


def _expected(case: Case) -> list[str]:
    if case.comparison == "law":
        return ["Expected", f"  any result that passes {case.operation}, in refclf/conformance/laws.py"]
    allowed = f", to within {case.tolerance.absolute:g} + {case.tolerance.relative:g} * |expected|"
    lines = ["Expected" + (allowed if any(case.tolerance) else ""), f"  {json.dumps(case.expected)}"]
    if case.comparison == "certificate":
        lines.append(f"  The rest must pass {case.operation}, in refclf/conformance/certificates.py")
    if case.operation in MEASURES and "result" in case.expected:
        lines.append(f"  For optimality and converged, see {DEFINITIONS}")
    return lines


def failure_as_json(outcome: Outcome) -> dict[str, Any]:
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


def case_as_json(outcome: Outcome) -> dict[str, Any]:
    case = outcome.case
    return {"id": case.id, "input": case.input, "expected": case.expected, "reply": outcome.reply or None}
