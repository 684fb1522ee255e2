"""Structs into TOML that is pleasant to edit: a line for each small table."""

from typing import Any

import msgspec
import tomli_w

from undercroft.core.files.document import document_of

WIDTH = 100


def dump(struct: msgspec.Struct) -> str:
    lines: list[str] = []
    sections: list[str] = []  # must come last: a key after a [[header]] belongs to that table
    for key, value in document_of(struct).items():
        if not (value and isinstance(value, tuple | list) and isinstance(value[0], dict)):
            lines.append(_pair(key, value))
            continue
        rows = [f"    {_inline(table)}," for table in value]
        if all(len(row) <= WIDTH for row in rows):
            lines += ["", f"{key} = [", *rows, "]"]
        else:
            for table in value:
                sections += ["", f"[[{key}]]", *(_pair(*pair) for pair in table.items())]
    return "\n".join([*lines, *sections, ""])


def _pair(key: str, value: Any) -> str:
    if isinstance(value, str) and "\r" not in value:
        return tomli_w.dumps({key: value}, multiline_strings=True).removesuffix("\n")
    return f"{key} = {_inline(value)}"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(each)}' for key, each in value.items())} }}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"x": value}).removeprefix("x = ").removesuffix("\n")


def section(heading: tuple[str, ...], struct: msgspec.Struct) -> str:
    """To follow `dump`: a table under its own heading, with a line for each item of a long list."""
    lines = ["", f"[{'.'.join(tomli_w.dumps({key: 0}).rpartition(' = ')[0] for key in heading)}]"]
    for key, value in msgspec.to_builtins(struct).items():
        if isinstance(value, tuple | list) and len(_pair(key, value)) > WIDTH:
            lines += [f"{key} = [", *(f"    {_inline(each)}," for each in value), "]"]
        else:
            lines.append(_pair(key, value))
    return "\n".join([*lines, ""])
