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
        if not _is_tables(value):
            lines.append(_pair(key, value))
            continue
        rows = [f"    {_inline(table)}," for table in value]
        if all(len(row) <= WIDTH for row in rows):
            lines += ["", f"{key} = [", *rows, "]"]
        else:
            for table in value:
                pairs = sorted(table.items(), key=lambda pair: _is_tables(pair[1]))
                sections += ["", f"[[{key}]]", *(_pair(*pair) for pair in pairs)]
    return "\n".join([*lines, *sections, ""])


def _is_tables(value: Any) -> bool:
    return bool(value) and isinstance(value, tuple | list) and isinstance(value[0], dict)


def _pair(key: str, value: Any) -> str:
    if isinstance(value, str) and "\r" not in value:
        return tomli_w.dumps({key: value}, multiline_strings=True).removesuffix("\n")
    return f"{key} = {_spread(value, len(key) + 3, '')}"


def _spread(value: Any, column: int, indent: str) -> str:
    """A list of tables that is too long for its line has a line for each, however deep it lies."""
    if column + len(line := _inline(value)) <= WIDTH:
        return line
    if isinstance(value, dict):
        pairs = (f"{key} = {_spread(each, WIDTH, indent)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if _is_tables(value):
        if column == WIDTH and len(line) < WIDTH // 2:  # a short one within a long table
            return line
        inner = indent + "    "
        rows = "".join(f"{inner}{_spread(each, len(inner) + 1, inner)},\n" for each in value)
        return f"[\n{rows}{indent}]"
    return line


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
