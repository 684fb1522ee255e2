"""A pack's files by their paths, out of a zip or a folder."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from undercroft.core.content.pack import HEAD_FILE
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted
from undercroft.formats import members
from undercroft.formats.members import Member

MAX_BYTES = 50 << 20  # packed, and unpacked
MAX_FILES = 500

Files = dict[str, bytes]  # by path from the pack's top, the head first


def is_head(path: str) -> bool:
    return PurePosixPath(path.replace("\\", "/")).name.casefold() == HEAD_FILE


def holds_pack(data: bytes) -> bool:
    return members.is_zip(data) and any(is_head(each.path) for each in members.in_zip(data))


def is_pack(folder: Path) -> bool:
    try:
        return any(map(is_head, os.listdir(folder)))  # noqa: PTH208
    except OSError as error:
        raise BadInput("file", f"it cannot be read ({error.strerror})") from None


def of_zip(data: bytes) -> Files:
    return gathered(members.in_zip(data))


def of_folder(folder: Path) -> Files:
    if not is_pack(folder):
        raise BadInput("file", f"it is a folder with no {HEAD_FILE}, so it is no pack")
    return gathered(members.in_folder(folder))


def gathered(files: Iterable[Member]) -> Files:
    """Every limit is checked before any file is read."""
    found: dict[str, Member] = {}
    size = 0
    for member in members.tidied(files, "pack"):
        path = member.path
        if member.fault:
            raise BadInput(quoted(path), member.fault)
        if path.casefold() in found:
            raise BadInput(path, "the pack has two files of this name")
        found[path.casefold()] = member
        if len(found) > MAX_FILES:
            raise members.too_many(MAX_FILES)
        if (size := size + member.size) > MAX_BYTES:
            raise BadInput(
                path, f"with it the pack is too large; the limit is {MAX_BYTES >> 20} MB"
            )
    head = _head([each.path for each in found.values()])
    top = head[: -len(HEAD_FILE)]
    inside = sorted(found.values(), key=lambda each: (each.path != head, each.path))
    return {each.path[len(top) :]: each.read() for each in inside if each.path.startswith(top)}


def _head(paths: list[str]) -> str:
    """A zip of a folder has that folder round everything."""
    heads = [path for path in paths if is_head(path)]
    if not heads:
        raise BadInput("file", f"it holds no {HEAD_FILE}, so it is no pack")
    if heads[1:]:
        raise BadInput(heads[1], f"{heads[0]} is there too; bring one pack at a time")
    return heads[0]
