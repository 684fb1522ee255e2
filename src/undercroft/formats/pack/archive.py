"""A pack's files by their paths, out of a zip or a folder. Nothing is unpacked onto the disk."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from undercroft.core.content.pack import HEAD_FILE
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import composed, quoted

MAX_BYTES = 50 << 20  # packed, and unpacked
MAX_FILES = 500
MAX_PATH = 200

_ZIP = b"PK\x03\x04"
_LISTED = b"PK\x01\x02"  # before each name in a zip's directory
_MOST_LISTED = 10 * MAX_FILES  # with folders, and what a system adds to each file
_HEAD = re.compile(re.escape(HEAD_FILE.encode()), re.IGNORECASE)
_ODD = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)|[\x00-\x1f\x7f]")
_LITTER = re.compile(r"(^|/)(\.[^/]+|__MACOSX|Thumbs\.db|desktop\.ini)(/|$)", re.IGNORECASE)

Files = dict[str, bytes]  # by path from the pack's top, the head first


class Member(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP)


def holds_pack(data: bytes) -> bool:
    return is_zip(data) and bool(_HEAD.search(data))


def of_zip(data: bytes) -> Files:
    if data.count(_LISTED) > _MOST_LISTED:  # quicker than reading its directory
        raise _too_many()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return gathered(_zipped(archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise BadInput("file", "it is damaged or cut short; zip the pack again") from error


def _zipped(archive: zipfile.ZipFile) -> Iterator[Member]:
    def read(info: zipfile.ZipInfo) -> bytes:
        with archive.open(info) as file:
            return file.read(info.file_size)  # no more, whatever it would unpack to

    for info in archive.infolist():
        path = _path_in(info)
        if info.flag_bits & 1:
            raise BadInput(quoted(path), "it is locked; zip the pack with no password")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput(quoted(path), "it is packed in an unusual way; make an ordinary zip")
        if stat.S_ISLNK(info.external_attr >> 16):
            raise _not_plain(path)
        if not path.endswith(("/", "\\")):
            yield Member(path, info.file_size, partial(read, info))


def _path_in(info: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without saying so."""
    try:
        return info.orig_filename.encode("cp437").decode()
    except UnicodeError:
        return info.orig_filename


def of_folder(folder: Path) -> Files:
    try:
        if HEAD_FILE not in (each.name.casefold() for each in folder.iterdir()):
            raise BadInput("file", f"it is a folder with no {HEAD_FILE}, so it is no pack")
        return gathered(_walked(folder))
    except OSError as error:
        where = os.path.relpath(error.filename or folder, folder)
        raise BadInput(
            where.strip(".") or "file", f"it cannot be read ({error.strerror})"
        ) from None


def _walked(top: Path) -> Iterator[Member]:
    folders = [top]
    for folder in folders:
        if len(folders) > MAX_FILES:
            raise _too_many()
        for file in folder.iterdir():
            path, facts = file.relative_to(top).as_posix(), file.lstat()
            if _LITTER.search(path):
                continue
            if stat.S_ISDIR(facts.st_mode):
                folders.append(file)
            elif stat.S_ISREG(facts.st_mode):
                yield Member(path, facts.st_size, file.read_bytes)
            else:
                raise _not_plain(path)


def gathered(members: Iterable[Member]) -> Files:
    """Every limit is checked before any file is read."""
    found: dict[str, Member] = {}
    size = 0
    for member in members:
        path = composed(member.path[: MAX_PATH + 1].replace("\\", "/"))
        if _ODD.search(path):
            raise BadInput(quoted(path), "its path leads out of the pack, or has odd characters")
        if len(path) > MAX_PATH:
            raise BadInput(
                quoted(path), f"its path is too long; the limit is {MAX_PATH} characters"
            )
        if _LITTER.search(path := PurePosixPath(path).as_posix()):
            continue
        if path.casefold() in found:
            raise BadInput(path, "the pack has two files of this name")
        found[path.casefold()] = member._replace(path=path)
        if len(found) > MAX_FILES:
            raise _too_many()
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
    heads = [path for path in paths if PurePosixPath(path).name.casefold() == HEAD_FILE]
    if not heads:
        raise BadInput("file", f"it holds no {HEAD_FILE}, so it is no pack")
    if heads[1:]:
        raise BadInput(heads[1], f"{heads[0]} is there too; bring one pack at a time")
    return heads[0]


def _too_many() -> BadInput:
    return BadInput("file", f"it holds too many files; the limit is {MAX_FILES}")


def _not_plain(path: str) -> BadInput:
    return BadInput(quoted(path), "it is a link or a device; put the file itself in the pack")
