"""Lines compressed with xz."""

import io
import lzma
from collections.abc import Iterable, Iterator

from undercroft.core import saved
from undercroft.core.problems import BadInput

MAGIC = b"\xfd7zXZ\x00"

_MAX_DICTIONARY = 80 << 20  # enough for xz -9


def packed(lines: Iterable[bytes]) -> bytes:
    packer = lzma.LZMACompressor(preset=1)
    return b"".join([*(packer.compress(line + b"\n") for line in lines), packer.flush()])


def unpacked(data: bytes, most_bytes: int, most_lines: int, longest: int) -> Iterator[bytes]:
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
        if size > most_bytes:
            raise _too_large(f"{most_bytes >> 20} MB when unpacked")
        if count > most_lines:
            raise _too_large(f"{most_lines:,} records")
        if max(map(len, [rest, *lines])) > longest:
            raise _too_large(f"{longest >> 20} MB for one record")
        yield from (line for line in lines if not line.isspace())


def _too_large(limit: str) -> BadInput:
    return BadInput("saved game", f"it is too large; the limit is {limit}")
