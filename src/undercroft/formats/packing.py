"""Lines compressed with xz, within limits that hold both ways."""

import io
import lzma
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from undercroft.core.files.problems import BadInput
from undercroft.core.match import saved

MAGIC = b"\xfd7zXZ\x00"

_MAX_DICTIONARY = 80 << 20  # enough for xz -9


class Limits(NamedTuple):
    size: int  # in bytes, unpacked
    lines: int
    longest: int

    def expect(self, size: int, lines: int, longest: int) -> None:
        if size > self.size:
            raise too_large(f"{self.size >> 20} MB when unpacked")
        if lines > self.lines:
            raise too_large(f"{self.lines:,} records")
        if longest > self.longest:
            raise too_large(f"{self.longest >> 20} MB for one record")


def too_large(limit: str) -> BadInput:
    return BadInput("saved game", f"it is too large; the limit is {limit}")


def packed(lines: Iterable[bytes], limits: Limits) -> bytes:
    packer, parts, size = lzma.LZMACompressor(preset=1), [], 0
    for count, line in enumerate(lines, 1):
        size += len(line) + 1
        limits.expect(size, count, len(line) + 1)
        parts.append(packer.compress(line + b"\n"))
    return b"".join([*parts, packer.flush()])


def unpacked(data: bytes, limits: Limits) -> Iterator[bytes]:
    """A little at a time, so that one which is too large is refused before it fills the memory."""
    unpacker, rest, size, count = lzma.LZMADecompressor(memlimit=_MAX_DICTIONARY), b"", 0, 0
    while not unpacker.eof:
        if unpacker.needs_input and not data:
            raise BadInput("saved game", "it is cut short; copy or export it again")
        try:
            chunk, data = unpacker.decompress(data, 1 << 18), b""
        except lzma.LZMAError as error:
            raise saved.damaged(str(error).lower()) from None
        lines = io.BytesIO(rest + chunk).readlines()
        rest = lines.pop() if lines and not unpacker.eof else b""
        size, count = size + len(chunk), count + len(lines)
        limits.expect(size, count, max(map(len, [rest, *lines])))
        yield from (line for line in lines if not line.isspace())
