"""Format versions: what a later Undercroft has stored is refused, and never misread."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import Text, say

T = TypeVar("T")

NEWER = say("{File} is in format {version}, from a newer Undercroft.")
DAMAGED = say("{File} is damaged ({cause}).")


class _Stamp(Struct):
    version: Annotated[int, Meta(ge=1)]


def read(
    data: bytes | str,
    kind: type[T],
    newest: int,
    what: Text,
    hook: Callable[..., Any] | None = None,
) -> T:
    """JSON with a `version`. That is read first, since a later one may have any shape."""
    file = say("the {file}", file=what)
    try:
        if (version := msgspec.json.decode(data, type=_Stamp).version) > newest:
            raise BadInput(str(what), NEWER.given(file=file, version=version))
        return msgspec.json.decode(data, type=kind, dec_hook=hook)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(str(what), DAMAGED.given(file=file, cause=str(error))) from error


def too_new(version: int) -> str:
    return f"it is in format {version}, from a newer Undercroft"
