"""All that the commands print passes through here, so users' text stays text."""

import json
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from undercroft.core.files.problems import Problem

Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]

# Controls start escape sequences and forge lines; the others reverse what follows them.
_UNSAFE = ("Cc", "Cs", "Zl", "Zp")
_REVERSING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def harmless(line: str) -> str:
    return "".join(
        " " if unicodedata.category(char) in _UNSAFE or char in _REVERSING else char
        for char in line
    )


def say(line: str) -> None:
    _write(harmless(line))


def say_json(value: Any, indent: int | None = None) -> None:
    _write(json.dumps(value, indent=indent))


def _write(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting fails again
        if not isinstance(error, BrokenPipeError):  # as after `| head`, which is no error
            complain(f"undercroft: error: the output cannot be written ({error.strerror})")
            raise typer.Exit(1) from None


def describe(source: str, problem: "Problem") -> str:
    where = problem.where.removeprefix(f"{Path(source).name}, ")  # a pack that is one file
    return ": ".join(filter(None, (source, problem.level, where, problem.message)))


def complain(line: str) -> None:
    print(harmless(line), file=sys.stderr)


@contextmanager
def reporting(source: str = "undercroft") -> Iterator[None]:
    """Bad input ends the command with its message and status 1."""
    from undercroft.core.files.problems import BadInput

    try:
        yield
    except BadInput as error:
        complain(f"{source}: error: {error}")
        raise typer.Exit(1) from None
