"""The still part of a board: floors, walls and props."""

from colorsys import hls_to_rgb
from math import atan2, degrees, dist

from undercroft.core.screen.scene import Cell, Floor, Point, Prop, Walls
from undercroft.draw.markup import UNIT, art, element, group, number, place, stamp, stroke, words
from undercroft.draw.paints import INK, PAVINGS, UNSEEN, scatter

# Hue in degrees, and saturation. The first is the plain grey of tone 0.
_STONES = (
    (35, 0.06),
    (28, 0.2),
    (120, 0.12),
    (2, 0.15),
    (208, 0.15),
    (44, 0.2),
    (270, 0.09),
    (172, 0.12),
    (18, 0.23),
)
_CRACKS = (
    "m9 1l3 8-3 5 6 7m-3-12l5 2",
    "m39 12l-8 3-3 6-7 2m7-2l2 6",
    "m25 39l-2-7 4-5-3-7m-1 12l-6-2",
    "m1 27l7-2 4 4 8-1m-12-3l2-5",
    "m29 1l2 5 5 1 3 4",
    "m1 31l5 2 1 3 4 3",
)
_SQUARE = f"h{UNIT}v{UNIT}h-{UNIT}z"
_THICKNESS = 7


def floor(shape: Floor) -> str:
    stone = _STONES[1 + (shape.tone - 1) % (len(_STONES) - 1) if shape.tone else 0]
    whole = stamp(shape.cells, _SQUARE)
    cracks = "".join(
        stamp([cell], _CRACKS[pick])
        for cell in shape.cells
        if (pick := int(scatter("crack", cell) * 5 * len(_CRACKS))) < len(_CRACKS)
    )
    return group(
        shape.id,
        "floor" + " unseen" * shape.unseen,
        element("path", d=whole, fill="#17120e"),
        *(_slab(cell, *stone) for cell in shape.cells),
        element("path", d=whole, fill="url(#draw-grain)"),
        element("path", d=whole, fill=f"url(#draw-paving-{shape.tone % len(PAVINGS)})"),
        stroke(cracks, "#000", 0.8, stroke_opacity=0.4) if cracks else "",
        element("path", d=whole, fill="url(#draw-veil)") if shape.unseen else "",
        caption(shape, "#f3e7cc"),
    )


def caption(shape: Floor, colour: str) -> str:
    """Along its top row, and no wider than that."""
    if not shape.caption:
        return ""
    top = min(y for _, y in shape.cells)
    row, text = [x for x, y in shape.cells if y == top], shape.caption[:40]
    size = min(15, 1.5 * len(row) * UNIT / len(text))
    x = (min(row) + max(row) + 1) / 2 * UNIT
    return words(text, round(size, 1), x=x, y=top * UNIT + 22, fill=colour)


def bedrock(shape: Floor) -> str:
    """Ruled in squares, for an author to draw on."""
    (left, top), (right, bottom) = min(shape.cells), (n + 1 for n in max(shape.cells))
    across, down = (right - left) * UNIT, (bottom - top) * UNIT
    lines = [f"M{place((x, top))}v{down}" for x in range(left, right + 1)]
    lines += [f"M{place((left, y))}h{across}" for y in range(top, bottom + 1)]
    ground = element("rect", x=left * UNIT, y=top * UNIT, width=across, height=down, fill="#1d1915")
    return group(shape.id, "bedrock", ground, stroke("".join(lines), "#3d362c", 1.5))


def _slab(cell: Cell, hue: float, saturation: float) -> str:
    hue += 12 * scatter("hue", cell) - 6
    channels = hls_to_rgb(hue / 360 % 1, 0.3 + 0.06 * scatter("light", cell), saturation)
    return element(
        "rect",
        x=cell[0] * UNIT + 1,
        y=cell[1] * UNIT + 1,
        width=UNIT - 2,
        height=UNIT - 2,
        rx=2 + int(3 * scatter("wear", cell)),
        fill="#" + "".join(f"{round(channel * 255):02x}" for channel in channels),
    )


def walls(shape: Walls) -> str:
    """Each segment casts its shadow to its right, so walls should run clockwise round a floor."""
    path = "".join(f"M{place(start)}L{place(end)}" for start, end in shape.segments)
    square = {"stroke_linecap": "square"}
    if shape.unseen:
        courses = ((INK, _THICKNESS + 1), ("#4d4a63", _THICKNESS - 2))
        lines = (stroke(path, colour, width, **square) for colour, width in courses)
        return group(shape.id, "walls unseen", *lines)
    return group(
        shape.id,
        "walls",
        *(_shade(start, end) for start, end in shape.segments),
        stroke(path, INK, _THICKNESS + 2, transform="translate(0 2)", **square),
        stroke(path, INK, _THICKNESS + 2, **square),
        stroke(path, "#4a4237", _THICKNESS, transform="translate(0 2)", **square),
        stroke(path, "#837968", _THICKNESS, **square),
        stroke(path, "#948a77", _THICKNESS, stroke_dasharray="0 7 13 33 14 13"),
        stroke(path, "#d8ccb2", 1, transform="translate(-2.6 -2.6)", stroke_opacity=0.3),
        stroke(path, "url(#draw-grain)", _THICKNESS, **square),
        stroke(path, "#3d362c", _THICKNESS, stroke_dasharray="0 6.5 1 12 1 12 1 6.5"),
    )


def _shade(start: Point, end: Point) -> str:
    angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    return element(
        "rect",
        y=_THICKNESS / 2,
        width=dist(start, end) * UNIT,
        height=13,
        fill="url(#draw-shade)",
        transform=f"translate({place(start)}) rotate({number(angle)})",
    )


def prop(shape: Prop) -> str:
    width, height = shape.size[0] * UNIT, shape.size[1] * UNIT
    picture = art(shape.art, width, height)
    picture += words(shape.label[:2], 12, y=4.3, fill=INK) if shape.label else ""
    if shape.unseen and not shape.label:
        # A door's art leaves room for it to swing.
        height *= 0.4 if shape.on_wall and min(shape.size) > 1 else 1
        box = {"x": -width / 2, "y": -height / 2, "width": width, "height": height, "rx": 5}
        picture = element("g", picture, opacity=0.8) + element("rect", **box, **UNSEEN)
    return group(
        shape.id,
        "prop" + " unseen" * shape.unseen,
        picture,
        title=str(shape.title),
        transform=f"translate({place(shape.centre)}) rotate({shape.degrees})",
    )


def flat(shape: Floor) -> str:
    """For a plan, in squares: one colour, and a line round it."""
    cells = set(shape.cells)
    sides = {(0, -1): "h1", (1, 0): "m1 0v1", (0, 1): "m0 1h1", (-1, 0): "v1"}
    rim = "".join(
        f"M{x} {y}{side}"
        for x, y in shape.cells
        for (dx, dy), side in sides.items()
        if (x + dx, y + dy) not in cells
    )
    squares = "".join(f"M{x} {y}h1v1h-1z" for x, y in shape.cells)
    fill = "#6b5a48" if shape.tone else "#2e2a27"
    ground = element("path", d=squares, fill=fill, stroke=INK, stroke_width=0.04)
    return ground + (stroke(rim, "#d8c9ab", 0.16, stroke_linecap="square") if shape.tone else "")
