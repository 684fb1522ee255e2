"""Figures, each drawn about its own origin so that a client can move it."""

from math import atan2, cos, degrees, pi, radians, sin

from undercroft.core.screen.scene import Token
from undercroft.draw.markup import UNIT, art, element, group, number, place, stroke, words
from undercroft.draw.paints import BLOOD, GLOW, INK, UNSEEN

MOST_PIPS = 8  # more cannot be counted at a glance, so they are written as a number
_LOST = "#3a2e2a"
_HIDE, _BACK, _RIB = "#c4503e", "#5a3a34", "#e3c9a4"
_TORCH = 3.4 * UNIT
_BADGE = 13
_NUMBER = 29  # a badge that tells a fighter from its like
_RIM = 3.4
# A rim's colour, and how many marks it bears, of what length and with what ends.
_SIDES = {"red": ("#d8382c", 12, 0.0, "round"), "blue": ("#2f7fe8", 4, 0.55, "butt")}
# From far off a rim's marks blur, so the sides' numbers differ too: the plate, its corners' radius,
# and the ink when whole and when hurt.
_PLATES = {"red": (INK, 7, "#fff", "#ffb3a8"), "blue": ("#dcecff", 1, "#0b2350", "#9c1408")}


def token(shape: Token) -> str:
    radius = shape.diameter * UNIT / 2
    classes = ["token", "friend" if shape.friendly else "foe"]
    classes += ["active"] * shape.active + ["named"] * shape.named
    classes += ["draggable"] * shape.draggable + ["unseen"] * shape.unseen
    if shape.ghost:
        at = f"translate({place(shape.centre)})"
        return group(
            shape.id, "ghost", element("g", _body(shape), _base(shape), opacity=0.6), transform=at
        )
    lit = shape.active and shape.friendly
    return group(
        shape.id,
        " ".join(classes),
        element("circle", class_="torch", r=_TORCH, fill="url(#draw-torch)") if lit else "",
        _body(shape),
        element("circle", cy=2, r=radius + 3.5, fill="url(#draw-shadow)"),
        _ring(radius + 3, GLOW if shape.friendly else BLOOD) if shape.active else "",
        element("g", _base(shape), class_="base"),
        element("circle", r=radius, fill=INK, fill_opacity=0.45) if shape.faded else "",
        element("circle", r=radius, fill=INK, fill_opacity=0.25) if shape.unseen else "",
        element("circle", r=radius + 2, **UNSEEN) if shape.unseen else "",
        _crown(radius) if shape.named else "",
        _tally(*shape.health, radius, shape.side) if shape.side else _health(*shape.health, radius),
        *_badges(shape.badges, radius, _BADGE * (1.4 if shape.side else 1)),
        title=str(shape.title),
        name=str(shape.name or shape.title),
        transform=f"translate({place(shape.centre)})",
    )


def _body(shape: Token) -> str:
    """Over its second square: a ribbed back with a toothed edge, pointing to the head."""
    if not shape.tail:
        return ""
    turn = f"rotate({number(degrees(atan2(shape.tail[1], shape.tail[0])))})"
    outline = "M0-15H40A15 15 0 0 1 40 15H0z"
    return element(
        "g",
        stroke(outline, INK, 5.6, stroke_dasharray="4.4 2.6"),
        stroke(outline, _HIDE, 4, stroke_dasharray="2.8 4.2", stroke_dashoffset=-0.8),
        element("path", d=outline, fill=_HIDE, stroke=INK, stroke_width=0.8),
        element("path", d="M0-12.4H40A12.4 12.4 0 0 1 40 12.4H0z", fill=_BACK, stroke=INK),
        stroke("M28-8l-6 8 6 8M37-8l-6 8 6 8M46-7l-6 7 6 7", _RIB, 2.2, stroke_linecap="round"),
        class_="body",
        transform=turn,
        opacity=0.7 if shape.unseen else None,
    )


def _base(shape: Token) -> str:
    width = shape.diameter * UNIT
    if not shape.side:
        return art(shape.art, width, width)
    colour, count, share, ends = _SIDES[shape.side]
    middle = (width - _RIM) / 2
    step = 2 * pi * middle / count
    marks = element(
        "circle",
        r=middle,
        fill="none",
        stroke="#fff3e0",
        stroke_width=1.2 if share else 2,
        stroke_linecap=ends,
        stroke_dasharray=f"{number(step * share)} {number(step * (1 - share))}",
    )
    disc = element("circle", r=width / 2 - 0.4, fill=colour, stroke=INK, stroke_width=0.8)
    return disc + marks + art(shape.art, width - 2 * _RIM, width - 2 * _RIM)


def _ring(radius: float, colour: str) -> str:
    return element(
        "g",
        element("circle", r=radius, stroke_width=5, stroke_opacity=0.4),
        element("circle", r=radius, stroke_width=1.7, stroke=GLOW),  # red alone is dim to some
        class_="active-ring",
        fill="none",
        stroke=colour,
    )


def _crown(radius: float) -> str:
    return element(
        "path",
        class_="crown",
        d=f"M-5.5 {number(2.5 - radius)}l-1.5-7 4 3 3-5 3 5 4-3-1.5 7z",
        fill="#f2cf6b",
        stroke=INK,
        stroke_linejoin="round",
    )


def _health(now: int, most: int, radius: float) -> str:
    if most > MOST_PIPS:
        return _gauge(now, most, radius)
    gap = min(5.2, 2.2 * radius / max(most, 1))
    pips = (
        element(
            "circle",
            cx=(n - (most - 1) / 2) * gap,
            cy=radius,
            r=gap / 2 if n < now else gap / 2.8,
            fill=BLOOD if n < now else _LOST,
        )
        for n in range(most)
    )
    return element("g", *pips, class_="pips", stroke=INK, stroke_width=0.8)


def _gauge(now: int, most: int, radius: float) -> str:
    width = 27
    box = {"x": -width / 2, "y": radius - 4.5, "height": 9, "rx": 3}
    return element(
        "g",
        element("rect", width=width, fill=_LOST, stroke=INK, **box),
        element("rect", width=width * min(max(now / most, 0), 1), fill="#b5332a", **box),
        words(f"{now}/{most}", 7.5, y=radius + 2.7, fill="#fff"),
        class_="gauge",
    )


def _tally(now: int, most: int, radius: float, side: str) -> str:
    """One large number, since a whole battlefield is seen from far off."""
    plate, corner, whole, hurt = _PLATES[side]
    width = 8 + 12 * len(str(now))
    box = {"x": -width / 2, "y": radius - 5, "height": 19, "rx": corner}
    edge = BLOOD if now < most else "#8d816d"
    return element(
        "g",
        element("rect", width=width, fill=plate, stroke=edge, **box),
        words(str(now), 19, y=radius + 11.3, fill=hurt if now < most else whole),
        class_="gauge",
    )


def _badges(badges: tuple[str, ...], radius: float, size: float) -> list[str]:
    """Round the rim, on alternate sides, clear of the crown and the pips."""
    step = min(46, 80 / max((len(badges) - 1) // 2, 1))
    angles = (radians((48 + n // 2 * step) * (-1) ** n) for n in range(len(badges)))
    drawn = []
    for badge, angle in zip(badges, angles, strict=True):
        side = _NUMBER if badge[-1].isdigit() else size
        reach = radius + (side - size) * 0.6  # so that a larger one hides no more of the face
        drawn.append(art(badge, side, side, reach * sin(angle), -reach * cos(angle)))
    return drawn
