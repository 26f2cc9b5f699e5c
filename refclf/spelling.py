"""Spell an option as the caller would type it: `l2=1` in Python, and `--l2 1` on the command line."""

import shlex
from contextvars import ContextVar

from .text import printable

ON_COMMAND_LINE = ContextVar("on_command_line", default=False)
READING = ("format", "delimiter", "encoding", "header")  # in Python, only `read_table` takes these


def option(name: str, value: object = None) -> str:
    """The option with its value, if it is given one.

    >>> option("l2", 1), option("ignore", ["age"]), option("min_level"), option("header", False)
    ('l2=1', "ignore=['age']", 'min_level=', 'read_table(..., header=False)')
    """
    if not ON_COMMAND_LINE.get():
        keyword = f"{name}={'' if value is None else repr(value)}"
        return f"read_table(..., {keyword})" if name in READING else keyword
    if value is None or isinstance(value, bool):
        return flag(f"no_{name}" if value is False else name)
    # In a list, an item that has a comma goes in double quotes.
    items = map(str, value if isinstance(value, list) else [value])
    text = ",".join('"' + item.replace('"', '""') + '"' if "," in item else item for item in items)
    return f"{flag(name)} {printable(shlex.quote(text))}"


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def either(on_command_line: str, in_python: str) -> str:
    """For what is an option in one place and a class or a method in the other."""
    return on_command_line if ON_COMMAND_LINE.get() else in_python
