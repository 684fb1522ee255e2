"""JSON from other programs, which a person may have edited since."""

import json
from typing import Any

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted


def parse(text: str) -> Any:
    """Keys are in lower case."""
    try:
        return json.loads(text, strict=False, object_pairs_hook=_keyed)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file ends too soon; it may have been cut short" if is_cut else error.msg
        where = f"line {error.lineno}, column {error.colno}"
        raise BadInput(where, f"not valid JSON: {cause}") from None
    except RecursionError:
        raise BadInput("file", "lists or objects are nested too deeply") from None
    except ValueError:
        raise BadInput("file", "a number has too many digits") from None


def fields(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(where, "expected an object in { }")
    return value


def _keyed(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (first := found.setdefault(key.strip().lower(), value)) is not value and first != value:
            raise BadInput("file", f"the key {quoted(key)} is given twice, with different values")
    return found
