"""A user's pictures, made anew as small WebP files, so that nothing else in them reaches a page."""

import io
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted

if TYPE_CHECKING:
    from PIL.Image import Image

ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
MAX_BYTES = 10 << 20
MAX_PIXELS = 25_000_000
MAX_TOTAL_PIXELS = 250_000_000
KEPT_SIDE = 256

_FORMATS = ("PNG", "JPEG", "WEBP")


def expect_within_limits(pictures: Mapping[str, bytes]) -> None:
    """By their headers alone."""
    total = 0
    for path, data in pictures.items():
        with _opened(path, data) as image:
            total += image.width * image.height
        if total > MAX_TOTAL_PIXELS:
            most = f"{MAX_TOTAL_PIXELS // 10**6} million pixels"
            raise BadInput(path, f"with it the pictures have over {most}; make them smaller")


def shrunk(path: str, data: bytes) -> bytes:
    from PIL import ImageOps

    with _opened(path, data) as image:
        image.draft("RGB", (2 * KEPT_SIDE, 2 * KEPT_SIDE))
        is_deep = image.mode.startswith("I")  # 16 bits of grey, which converting would cut off
        small = (image.point(lambda level: level / 256) if is_deep else image).convert("RGBA")
        small.thumbnail((KEPT_SIDE, KEPT_SIDE))
        upright, file = ImageOps.exif_transpose(small), io.BytesIO()
        upright.info.clear()
        upright.save(file, "WEBP", quality=80)
    return file.getvalue()


def is_webp(data: bytes) -> bool:
    return data[:4] == b"RIFF" and data[8:12] == b"WEBP"


def expect_shrunk(sources: Iterable[Source]) -> None:
    """Of those that come in a saved game or a backup."""
    for path, data in (each for source in sources for each in source.pictures):
        with _opened(quoted(path), data) as image:
            if image.format != "WEBP" or max(image.size) > KEPT_SIDE:
                raise BadInput(quoted(path), "it is not a picture as Undercroft keeps them")


@contextmanager
def _opened(path: str, data: bytes) -> Iterator["Image"]:
    from PIL import Image  # slow to import, and most packs have no pictures

    most = f"the limit is {MAX_PIXELS // 10**6} million pixels"
    if len(data) > MAX_BYTES:
        raise BadInput(path, f"the picture is too large; the limit is {MAX_BYTES >> 20} MB")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), "r", _FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                size = f"{image.width:,} by {image.height:,}"
                raise BadInput(path, f"the picture is too large, at {size}; {most}")
            yield image
    except Image.DecompressionBombError:
        raise BadInput(path, f"the picture is too large; {most}") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput(path, "it is damaged, or is not a PNG, JPEG or WebP picture") from error
