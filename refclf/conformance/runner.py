"""Put each case to a port and judge its reply. The port sees the input, and never what is expected."""

import json
from collections.abc import Sequence
from typing import Any, Callable, Optional

from ..data.records import as_json
from .certificates import CERTIFICATES
from .compare import Mismatch, compare, shown
from .laws import LAWS
from .optimality import MEASURES, check_claim
from .outcome import Outcome
from .report import Report
from .suite import LEVELS, STAGES, VERSION, Case, from_json, load_cases

LONGEST_EXCERPT = 200
CHECKS = {"certificate": CERTIFICATES, "law": LAWS}

Message = dict[str, Any]


class Breakdown(Exception):
    """The exchange cannot go on. `kind` is "cannot start", "crashed", "hung" or "rubbish"."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def check(
    answer: Callable[[Message], Message],
    stages: Sequence[str] = STAGES,
    *,
    levels: Sequence[str] = LEVELS,
    case: Optional[str] = None,
) -> Report:
    """Run the suite against a Python function from a request to a reply, with no process and no thread."""
    return check_cases(answer, load_cases(stages, levels=levels, case=case))


def check_cases(answer: Callable[[Message], Message], cases: list[Case]) -> Report:
    def exchange(line: bytes) -> bytes:
        request = json.loads(line)
        name = request["id"]
        try:
            return json.dumps(as_json(answer(request), keep_infinite=True, keep_nan=True)).encode()
        except Exception as error:  # whatever the function does wrong is a finding about it
            return json.dumps({"id": name, "error": f"{type(error).__name__}: {error}"}).encode()

    return run_cases(exchange, cases)


def run_cases(exchange: Callable[[bytes], bytes], cases: list[Case]) -> Report:
    outcomes: list[Outcome] = []
    for case in cases:
        request = {"version": VERSION, "id": case.id, "operation": case.operation, "input": case.input}
        try:
            line = exchange(json.dumps(request).encode())
            outcomes.append(judge(case, read_reply(line, case.id))._replace(reply=line.decode().strip()))
        except Breakdown as breakdown:
            outcomes += [Outcome(rest, "not run") for rest in cases[len(outcomes) :]]
            return Report(outcomes, breakdown.kind, str(breakdown))
    return Report(outcomes)


def read_reply(line: bytes, name: str) -> Message:
    def rubbish(fault: str) -> Breakdown:
        excerpt = line[:LONGEST_EXCERPT].decode(errors="replace").rstrip("\r\n")
        return Breakdown("rubbish", f"The port's reply {fault}. The line begins: {excerpt!r}")

    def refuse(constant: str) -> float:
        raise rubbish(f'has a bare {constant}, which JSON lacks. Send the string "{constant}"')

    try:
        reply = json.loads(line.decode(), parse_int=float, parse_constant=refuse)
    except (ValueError, RecursionError):
        raise rubbish("is not one line of JSON. Anything but replies belongs on standard error") from None
    if not isinstance(reply, dict) or reply.get("id") != name:
        raise rubbish(f'must be an object whose "id" is "{name}"')
    if ("result" in reply) + isinstance(reply.get("error"), str) + (reply.get("unsupported") is True) != 1:
        raise rubbish('must have exactly one of "result", "error" (a string) and "unsupported" (true)')
    return reply


def judge(case: Case, reply: Message) -> Outcome:
    if reply.get("unsupported") is True:
        return Outcome(case, "unsupported")
    try:
        _verify(case, reply)
    except Mismatch as mismatch:
        return Outcome(case, "failed", str(mismatch))
    return Outcome(case, "passed")


def _verify(case: Case, reply: Message) -> None:
    if "result" not in reply:
        if reply["error"] != case.expected.get("error"):
            wanted = f"the error {shown(case.expected['error'])}" if "error" in case.expected else "a result"
            raise Mismatch(f"the port gave the error {reply['error'][:LONGEST_EXCERPT]!r}, not {wanted}")
        return
    if "error" in case.expected:
        raise Mismatch(f"the port gave a result, not the error {shown(case.expected['error'])}")
    if case.comparison != "law":
        compare(reply["result"], case.expected["result"], case.tolerance)
    try:
        if case.comparison in CHECKS:
            verify = CHECKS[case.comparison][case.operation]
            verify(from_json(case.input), reply["result"], case.tolerance.relative)
        if case.operation in MEASURES:
            check_claim(case.operation, from_json(case.input), reply["result"])
    except (ArithmeticError, ValueError):  # fsum raises these where a sum is not finite
        raise Mismatch("the result's numbers are so large that checking them overflows") from None
