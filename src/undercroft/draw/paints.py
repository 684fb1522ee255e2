"""Gradients and patterns. None is a filter, so a board stays cheap to pan and zoom."""

from zlib import crc32

from undercroft.draw.markup import UNIT, element, stroke

INK = "#120d0a"
GLOW = "#ffe9a8"
BLOOD = "#ff6b5e"
FLAME = "#ffa23d"
# The outline of what only a game master knows of.
UNSEEN = {"fill": "none", "stroke": "#c9b0ff", "stroke_width": "1.6", "stroke_dasharray": "4 3"}

_GRAIN = 3 * UNIT + 11  # out of step with the squares, so that the eye finds no repeat


def scatter(*keys: object) -> float:
    """From 0 up to 1: looks random, but is the same in every process."""
    return (crc32(repr(keys).encode()) * 2654435761 >> 13) % 4096 / 4096


def _gradient(kind: str, name: str, *stops: tuple[float, str, float], **shape: float) -> str:
    marks = (element("stop", offset=at, stop_color=hue, stop_opacity=a) for at, hue, a in stops)
    return element(f"{kind}Gradient", *marks, id=f"draw-{name}", **shape)


def _pattern(name: str, size: float, *children: str) -> str:
    return element(
        "pattern",
        *children,
        id=f"draw-{name}",
        width=size,
        height=size,
        patternUnits="userSpaceOnUse",
    )


def _specks(count: int, size: float, colour: str, opacity: float) -> str:
    """Round dabs; those that cross the tile's edge come in again on the other side."""
    dabs = []
    for n in range(count):
        x, y = (round(scatter(axis, n, size, colour) * _GRAIN) for axis in "xy")
        run, rise = (round(scatter(axis, n, size) * size) for axis in "uv")
        dabs += [
            f"M{left} {top}l{run} {rise}"
            for left in (x - _GRAIN, x, x + _GRAIN)
            for top in (y - _GRAIN, y, y + _GRAIN)
            if -2 * size < left < _GRAIN + size and -2 * size < top < _GRAIN + size
        ]
    return stroke("".join(dabs), colour, size, stroke_opacity=opacity, stroke_linecap="round")


def _joints(path: str) -> str:
    lip = stroke(path, "#fff", 0.7, stroke_opacity=0.07, transform="translate(.7 .7)")
    return lip + stroke(path, "#000", 0.7, stroke_opacity=0.2)


# How a square is paved. The joints are faint, so that the squares can still be counted.
PAVINGS = (
    "",
    _joints("M20 2v36M2 20h36"),
    _joints("M20 6l14 14-14 14L6 20z"),
    _joints("M2 14h36M2 26h36M24 2v12M13 14v12M27 26v12"),
    _joints("M8 8h24v24H8z"),
)
_BEVEL = stroke("M2 37V4q0-2 2-2h33", "#fff", 1.2, stroke_opacity=0.13) + stroke(
    "M38 3v33q0 2-2 2H3", "#000", 1.6, stroke_opacity=0.24
)


def _courses(name: str, rows: int, height: int, lengths: tuple[int, ...], *hues: str) -> str:
    """Stones of uneven length, in rows that break joint. `hues` begins with the mortar's."""
    size, stones = rows * height, []
    for row in range(rows):
        x = -round(scatter(name, row) * lengths[0])
        end, first = x + size, f"{name}{row}"
        while x < end:
            length = lengths[int(scatter(first, x) * len(lengths))]
            length = end - x if end - x - length < lengths[0] else length
            hue = hues[1 + int(scatter(x, first) * (len(hues) - 1))]
            box = {"y": row * height + 0.8, "width": length - 1.6, "height": height - 1.6, "rx": 2}
            lefts = (x, x + size) if x < 0 else (x,)
            stones += [element("rect", x=left + 0.8, fill=hue, **box) for left in lefts]
            x += length
    return _pattern(name, size, element("rect", width=size, height=size, fill=hues[0]), *stones)


def _lava(across: int = 7, pitch: int = 34) -> str:
    """Plates of crust adrift on fire: a honeycomb whose corners are shaken, and which tiles."""
    size, rows = across * pitch, across + 1

    def corner(column: int, row: int) -> tuple[float, float]:
        key = column % (2 * across), row % rows
        x = (column + scatter("x", key) - 0.5) * pitch / 2
        return x, (row + (-1) ** (column + row) * 0.17 + 0.5 * scatter("y", key)) * size / rows

    plates = []
    for row in range(-1, rows + 1):
        for column in range(row % 2 - 2, 2 * across + 1, 2):
            key = column % (2 * across), row % rows
            ring = [corner(column + n, row) for n in (0, 1, 2)]
            ring += [corner(column + n, row + 1) for n in (2, 1, 0)]
            x, y = (sum(axis) / len(ring) for axis in zip(*ring, strict=True))
            keep = 0.84 - 0.6 * scatter("melt", key) ** 3
            points = (f"{x + (a - x) * keep:.0f} {y + (b - y) * keep:.0f}" for a, b in ring)
            plates.append(f"M{'L'.join(points)}z")
    crust = "".join(plates)
    soft = {"stroke_linejoin": "round"}
    return _pattern(
        "lava",
        size,
        element("rect", width=size, height=size, fill="#ffd24a"),
        stroke(crust, "#ff8a1a", 14, stroke_opacity=0.55, **soft),
        stroke(crust, "#f4560e", 7, stroke_opacity=0.8, **soft),
        element("path", d=crust, fill="#7d1a08", stroke="#c92f08", stroke_width=4, **soft),
    )


DEFS = "".join(
    (
        _pattern(
            "grain",
            _GRAIN,
            _specks(16, 17, "#000", 0.04),
            _specks(36, 9, "#000", 0.04),
            _specks(36, 7, "#fff", 0.022),
            _specks(110, 3.6, "#000", 0.055),
            _specks(110, 2.4, "#fff", 0.04),
            _specks(170, 1.1, "#000", 0.17),
            _specks(120, 0.8, "#fff", 0.12),
        ),
        *(_pattern(f"paving-{n}", UNIT, _BEVEL, joints) for n, joints in enumerate(PAVINGS)),
        _courses(
            "flags", 8, 58, (52, 70, 92), "#28231e", "#4b4640", "#504a42", "#474340", "#534d46"
        ),
        _courses("bricks", 10, 20, (24, 32, 42), "#3d362c", "#837968", "#948a77", "#7a7162"),
        _lava(),
        _pattern(
            "veil",
            10,
            element("rect", width=10, height=10, fill="#0d0b1c", fill_opacity=0.55),
            stroke("M-2 2l4-4M0 10l10-10M8 12l4-4", UNSEEN["stroke"], 0.8, stroke_opacity=0.2),
        ),
        _pattern("hatch", 8, stroke("M-2 2l4-4M0 8l8-8M6 10l4-4", BLOOD, 1.6, stroke_opacity=0.5)),
        _gradient(
            "linear", "shade", (0, "#000", 0.55), (0.4, "#000", 0.2), (1, "#000", 0), x2=0, y2=1
        ),
        _gradient("radial", "shadow", (0.7, "#000", 0.7), (1, "#000", 0)),
        _gradient(
            "radial",
            "torch",
            (0, "#ffb04d", 0.4),
            (0.3, "#ffa23d", 0.2),
            (0.62, "#ff9433", 0.06),
            (1, "#ff9433", 0),
        ),
        _gradient("radial", "mist", (0, "#8d8f94", 0.2), (0.5, "#8d8f94", 0.11), (1, "#8d8f94", 0)),
    )
)
