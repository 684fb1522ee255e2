"""Format versions: what a later Undercroft has stored is refused, and never misread."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from undercroft.core.files.problems import BadInput

T = TypeVar("T")


class _Stamp(Struct):
    version: Annotated[int, Meta(ge=1)]


def read(
    data: bytes | str, kind: type[T], newest: int, what: str, hook: Callable[..., Any] | None = None
) -> T:
    """JSON with a `version`. That is read first, since a later one may have any shape."""
    try:
        if (version := msgspec.json.decode(data, type=_Stamp).version) > newest:
            raise BadInput(what, too_new(version))
        return msgspec.json.decode(data, type=kind, dec_hook=hook)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(what, f"it is damaged ({error})") from error


def too_new(version: int) -> str:
    return f"it is in format {version}, from a newer Undercroft"
