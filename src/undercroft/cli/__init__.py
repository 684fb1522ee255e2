"""Private: the commands, which parse, call and print."""

import io
import os
import sys

from undercroft.cli.commands import app
from undercroft.cli.output import complain

OUR_FAULT = 3  # the exit status, beside 1 for bad input and 2 for a wrong call

_OWN_FLAGS = ("--help", "-h", "--version")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a title that the terminal cannot show
    try:
        app(with_command(sys.argv[1:]), prog_name="undercroft")
    except Exception as error:
        if os.environ.get("UNDERCROFT_TRACEBACK"):
            raise
        complain(f"undercroft: error: {type(error).__name__}: {error}")
        complain("This is a fault in Undercroft. UNDERCROFT_TRACEBACK=1 shows where it arose.")
        sys.exit(OUR_FAULT)


def with_command(arguments: list[str]) -> list[str]:
    """With no command named, the command is `serve`."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        return ["serve", *arguments]
    return arguments
