"""Private: the commands, which parse, call and print."""

import gc
import io
import os
import sys
from glob import glob

from undercroft.cli.commands import app
from undercroft.cli.output import complain

OUR_FAULT = 3  # the exit status, beside 1 for bad input and 2 for a wrong call

_OWN_FLAGS = ("--help", "-h", "--version")


def main() -> None:
    gc.set_threshold(50_000, 20, 20)  # loading a game makes many objects, and next to no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a title that the terminal cannot show
    try:
        arguments = expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]
        app(with_command(arguments), prog_name="undercroft")
    except Exception as error:
        if os.environ.get("UNDERCROFT_TRACEBACK"):
            raise
        complain(f"undercroft: error: {type(error).__name__}: {error}")
        complain("This is a fault in Undercroft. UNDERCROFT_TRACEBACK=1 shows where it arose.")
        sys.exit(OUR_FAULT)


def expanded(arguments: list[str]) -> list[str]:
    """Windows's shells leave `*.xml` to the program."""
    found = (sorted(glob(word)) if "*" in word else [] for word in arguments)  # noqa: PTH207
    return [each for word, files in zip(arguments, found, strict=True) for each in files or [word]]


def with_command(arguments: list[str]) -> list[str]:
    """With no command named, the command is `serve`."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        return ["serve", *arguments]
    return arguments
