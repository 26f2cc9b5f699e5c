"""Choose the command, run it, and turn any error into a sentence and an exit status."""

import argparse
import atexit
import errno
import gc
import importlib
import sys
from collections.abc import Sequence
from functools import partial
from typing import NoReturn, Optional

from .. import __version__
from ..errors import InputError, RefclfError
from ..spelling import ON_COMMAND_LINE
from . import terminal

COMMANDS = {
    "fit": "fit one model and print its summary",
    "predict": "predict each row of a file, as CSV",
    "evaluate": "score a saved model on labelled rows",
    "compare": "cross-validate the models on the same folds",
    "export": "write a saved model as Python, JavaScript, C or SQL",
    "conform": "check a port in any language",
}
EXAMPLES = """\
examples:
  refclf fit sample:penguins --target sex --ignore year -o model.json
  refclf predict model.json sample:penguins
  refclf compare sample:rings --target label

`refclf COMMAND --help` lists a command's options.
exit status: 0 done; 1 no certified answer, or a failing port; 2 bad input or usage"""
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def parse(words: Sequence[str]) -> argparse.Namespace:
    # Only help is worth the time that argparse takes to find the terminal's width.
    width = None if not words or "-h" in words or "--help" in words else 80
    formatter = partial(argparse.RawDescriptionHelpFormatter, width=width)
    parser = Parser(
        prog="refclf",
        description="Linear classifiers in pure Python, with evidence that each fit is optimal.",
        epilog=EXAMPLES,
        formatter_class=formatter,
    )
    parser.add_argument("--version", action="version", version=f"refclf {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        # An abbreviated option would stop working as soon as another began with the same letters.
        command = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            allow_abbrev=False,
            formatter_class=formatter,
        )
        if name in words[:1]:  # only the chosen command is imported
            module = importlib.import_module(f"{__package__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run, parser=command)
    if not words:
        terminal.tell(parser.format_help())
        parser.exit(2)
    words = list(words)
    while "--na" in words[:-1]:  # a mark such as -99,-98 would otherwise be taken for an option
        place = words.index("--na")
        words[place : place + 2] = [f"--na={words[place + 1]}"]
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        getattr(arguments, "parser", parser).error(f"unknown arguments: {' '.join(unknown)}")
    return arguments


def main(words: Optional[Sequence[str]] = None) -> int:
    """Run a command, and return its exit status."""
    if words is None and sys.implementation.name == "cpython":  # the process is this command's alone
        # Tables hold no cycles, so spare the collector most of its searches, and the last one at exit.
        gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    terminal.prepare_streams()
    try:
        status = _run(sys.argv[1:] if words is None else words)
        sys.stdout.flush()
    except RefclfError as error:
        return _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except MemoryError:
        return _fail("There is not enough memory for this job. Use fewer rows or columns.", 2)
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    except OSError as error:
        terminal.discard(sys.stdout)
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return 141
        return _fail(f"Cannot write the output: {error.strerror}.", 2)
    return status


def _run(words: Sequence[str]) -> int:
    before = ON_COMMAND_LINE.set(True)
    try:
        arguments = parse(words)
        return int(arguments.run(arguments))
    except SystemExit as finished:  # --help and --version
        return int(finished.code or 0)
    finally:
        ON_COMMAND_LINE.reset(before)


def _fail(message: str, status: int) -> int:
    terminal.note([f"refclf: {message}"])
    return status
