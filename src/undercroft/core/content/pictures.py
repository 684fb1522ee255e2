"""An entry's `art` and `colour` as the id of one symbol, which `draw.symbols` can define."""

import hashlib
import re
from typing import Any

from msgspec.structs import replace

from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted

# An id's parts. Each ends in a letter, since a badge that ends in a digit is drawn as a number.
PICTURE = re.compile(r"picture-(?P<digest>[0-9a-f]{16})-(?P<shape>disc|flat)")
RING = re.compile(r"(?P<inner>.+)--(?P<colour>[0-9a-f]{6})-ring")


def is_file(art: str) -> bool:
    return "." in art


def is_of_a_pack(art: str) -> bool:
    """As `with_symbol` makes them, and nobody types them."""
    return ":" in art or bool(PICTURE.fullmatch(art) or RING.fullmatch(art))


def key(file: str) -> str:
    """The same however its path is typed."""
    return file.strip().replace("\\", "/").removeprefix("./").casefold()


def digest(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:16]


def with_symbol(entry: Any, source: Source, where: str) -> Any:
    art = entry.art
    if is_file(art):
        if not (picture := dict(source.pictures).get(key(art))):
            raise BadInput(f"{where}, art", f"the pack has no picture {quoted(art)}")
        art = f"picture-{digest(picture)}-{'flat' if entry.fills_squares else 'disc'}"
    elif ringed := RING.fullmatch(art):  # as the entry that it is like has it
        art = ringed["inner"]
    if not art or ":" in art:  # or it has the initials of the one that it is like
        art = entry.id if ":" in entry.id and (entry.is_figure or entry.colour) else ""
    elif entry.colour:
        art = f"{art}--{entry.colour[1:].lower()}-ring"
    return entry if art == entry.art else replace(entry, art=art)
