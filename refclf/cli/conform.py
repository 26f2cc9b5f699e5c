"""`refclf conform`: check a port of the core, written in any language."""

import argparse
import json
import signal
import sys

from ..conformance.command import TIMEOUT, check_command
from ..conformance.suite import STAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--stage NAME] [--timeout SECONDS] [--json] -- COMMAND..."
    parser.add_argument(
        "--stage",
        action="append",
        metavar="NAME",
        help=f"run only this stage; repeatable: {', '.join(STAGES)}",
    )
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
    # The port has a process group of its own, so a runner that is told to end must unwind and stop it.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        report = check_command(command, arguments.stage or STAGES, arguments.timeout)
    finally:
        signal.signal(signal.SIGTERM, before)
    print(json.dumps(report.as_json(), indent=2) if arguments.json else report.summary())
    return 0 if report.ok else 1
