"""Writing SVG elements, so that text always stays text."""

import re
from collections.abc import Iterable
from html import escape

from undercroft.core.screen.scene import Cell, Point

UNIT = 40  # SVG units to a square

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def number(value: float) -> str:
    return f"{round(value, 2) + 0:.10g}"


def element(name: str, *children: str, **attributes: str | float | None) -> str:
    """`children` are markup. `stroke_width` is written stroke-width, and `class_` class."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(children)
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def _value(value: str | float) -> str:
    return escape(_NOT_XML.sub("\ufffd", value)) if isinstance(value, str) else number(value)


def group(
    shape_id: str,
    classes: str,
    *children: str,
    title: str = "",
    name: str = "",
    transform: str = "",
) -> str:
    """A shape's one outer element."""
    return element(
        "g",
        *children,
        data_id=shape_id,
        class_=classes,
        transform=transform or None,
        role="img" if title else None,
        aria_label=title or None,
        data_name=name or None,
    )


def art(symbol: str, width: float, height: float, x: float = 0, y: float = 0) -> str:
    """A symbol, centred on x and y."""
    left, top = x - width / 2, y - height / 2
    return element("use", href=f"#{symbol}", x=left, y=top, width=width, height=height)


def stroke(path: str, colour: str, width: float, **attributes: str | float | None) -> str:
    return element("path", d=path, fill="none", stroke=colour, stroke_width=width, **attributes)


def words(text: str, size: float, **attributes: str | float | None) -> str:
    """Bold, and centred on x."""
    font = {"font_family": "system-ui, sans-serif", "font_weight": "700", "text_anchor": "middle"}
    return element("text", _value(text), font_size=size, **font, **attributes)


def place(point: Point) -> str:
    """From squares to SVG units."""
    return f"{number(point[0] * UNIT)} {number(point[1] * UNIT)}"


def stamp(cells: Iterable[Cell], motif: str) -> str:
    """A path that repeats a relative motif from the top left corner of each cell."""
    return "".join(f"M{place(cell)}{motif}" for cell in cells)
