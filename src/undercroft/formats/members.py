"""The files of a zip or a folder, listed before any is read. Nothing is unpacked onto the disk."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import composed, quoted

MAX_LISTED = 5_000  # with folders, and what a system adds to each file
MAX_PATH = 200

_ZIP = b"PK\x03\x04"
_LISTED = b"PK\x01\x02"  # before each name in a zip's directory
_ODD = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)|[\x00-\x1f\x7f]")
_LITTER = re.compile(r"(^|/)(\.[^/]+|__MACOSX|Thumbs\.db|desktop\.ini|Icon\r)(/|$)", re.IGNORECASE)
_NOT_PLAIN = "it is a link or a device; put the file itself there"


class Member(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]  # raises BadInput
    fault: str = ""  # why it is not to be read


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP)


def too_many(most: int) -> BadInput:
    return BadInput("file", f"it holds too many files; the limit is {most:,}")


def in_zip(data: bytes) -> list[Member]:
    if data.count(_LISTED) > MAX_LISTED:  # quicker than reading its directory
        raise too_many(MAX_LISTED)
    with _unzipping():
        archive = zipfile.ZipFile(io.BytesIO(data))

    def read(info: zipfile.ZipInfo) -> bytes:
        with _unzipping(), archive.open(info) as file:
            return file.read(info.file_size)  # no more, whatever it would unpack to

    found = (
        Member(_path_in(info), info.file_size, partial(read, info), _fault_of(info))
        for info in archive.infolist()
    )
    return [each for each in found if not each.path.endswith(("/", "\\"))]


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise BadInput("file", "the archive is damaged or cut short; zip it again") from error


def _fault_of(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & 1:
        return "it is locked; zip it with no password"
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "it is packed in an unusual way; make an ordinary zip"
    return _NOT_PLAIN if stat.S_ISLNK(info.external_attr >> 16) else ""


def _path_in(info: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without saying so."""
    try:
        return info.orig_filename.encode("cp437").decode()
    except UnicodeError:
        return info.orig_filename


def in_folder(top: Path, follow_links: bool = False) -> Iterator[Member]:
    """A link to a folder is never followed."""

    def read(file: Path) -> bytes:
        with _reading(top):
            return file.read_bytes()

    folders, count = [top], 0
    with _reading(top):
        for folder in folders:
            for file in folder.iterdir():
                if (count := count + 1) > MAX_LISTED:
                    raise too_many(MAX_LISTED)
                if _LITTER.search(path := file.relative_to(top).as_posix()):
                    continue
                facts = file.stat() if follow_links and file.is_file() else file.lstat()
                if stat.S_ISDIR(facts.st_mode):
                    folders.append(file)
                else:
                    fault = "" if stat.S_ISREG(facts.st_mode) else _NOT_PLAIN
                    yield Member(path, facts.st_size, partial(read, file), fault)


@contextmanager
def _reading(top: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = os.path.relpath(error.filename or top, top).strip(".")
        raise BadInput(where or "file", f"it cannot be read ({error.strerror})") from None


def tidied(members: Iterable[Member], whole: str) -> Iterator[Member]:
    """With plain paths, and without what a system has added. `whole` is a noun for them all."""
    for member in members:
        path = composed(member.path[: MAX_PATH + 1].replace("\\", "/"))
        path = path.encode(errors="replace").decode()  # a name on a disk need not be text
        if _ODD.search(path.removesuffix("\r")):  # as macOS names a folder's icon
            raise BadInput(
                quoted(path), f"its path leads out of the {whole}, or has odd characters"
            )
        if _LITTER.search(path := PurePosixPath(path).as_posix()):
            continue
        if len(path) > MAX_PATH:
            cause = f"its path is too long; the limit is {MAX_PATH} characters"
            raise BadInput(quoted(path), cause)
        yield member._replace(path=path)
