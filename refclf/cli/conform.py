"""`refclf conform`: check a port of the core, written in any language."""

import argparse
import json
import signal
import sys

from ..conformance.command import TIMEOUT, check_command
from ..conformance.suite import LEVELS, STAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s [--level NAME] [--stage NAME] [--case ID] [--timeout SECONDS] [--json] -- COMMAND..."
    )
    parser.add_argument(
        "--level",
        action="append",
        metavar="NAME",
        help=f"run only this level; repeatable: {', '.join(LEVELS)}",
    )
    parser.add_argument(
        "--stage",
        action="append",
        metavar="NAME",
        help=f"run only this stage; repeatable: {', '.join(STAGES)}",
    )
    parser.add_argument("--case", metavar="ID", help="run one case, and show its input and both answers")
    parser.add_argument(
        "--timeout",
        type=float,
        default=TIMEOUT,
        metavar="SECONDS",
        help="how long the port may take over one case (default: %(default)g)",
    )
    parser.add_argument("--json", action="store_true", help="print the report as one JSON object")
    parser.add_argument("port", nargs=argparse.REMAINDER, metavar="COMMAND", help="what starts the port")


def run(arguments: argparse.Namespace) -> int:
    command = arguments.port[1:] if arguments.port[:1] == ["--"] else arguments.port
    stages, levels = arguments.stage or STAGES, arguments.level or LEVELS
    # The port has a process group of its own, so a runner that is told to end must unwind and stop it.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        report = check_command(command, stages, arguments.timeout, levels=levels, case=arguments.case)
    finally:
        signal.signal(signal.SIGTERM, before)
    print(json.dumps(report.as_json(), indent=2) if arguments.json else report.summary())
    return 0 if report.ok else 1
