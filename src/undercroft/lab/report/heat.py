"""Heat maps: counts laid over the real map. A greater count is both larger and brighter."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from undercroft.core.engine.facts import Spot
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.scene import Shape
from undercroft.draw import svg, symbols
from undercroft.draw.markup import UNIT, element, place, words

HEAT = ("#a3268a", "#e0453f", "#fb8c2a", "#ffd23f", "#fffbc9")
COOL = ("#2467b8", "#1f9bd0", "#35cdd6", "#93f0d6", "#f0fff7")
_SYMBOL = re.compile(r'<symbol id="([^"]+)".*?</symbol>', re.DOTALL)
_USED = re.compile(r'href="#([^"]+)"')
_NARROWEST = 24  # squares across, so that a small dungeon is not blown up
_MARGIN = 2  # squares round the part of a board that was used
_CLOSEST, _FARTHEST = 0.5, 0.8  # shares of a board that it is worth closing in on


class Board(NamedTuple):
    name: str
    id: str
    bounds: tuple[int, int, int, int]

    def closing_in(self, spots: Iterable[Spot]) -> "Board":
        """On these, if they lie in a small part of it. Its shape stays."""
        x, y, width, height = self.bounds
        if not (squares := [spot[1:] for spot in spots]):
            return self
        across, down = ((min(each), max(each) + 1) for each in zip(*squares, strict=True))
        least_width, least_height = (high - low + 2 * _MARGIN for low, high in (across, down))
        share = max(_CLOSEST, least_width / width, least_height / height)
        if share > _FARTHEST:
            return self
        wide, tall = ceil(width * share), ceil(height * share)
        left = min(max(x, (sum(across) - wide) // 2), x + width - wide)
        top = min(max(y, (sum(down) - tall) // 2), y + height - tall)
        return self._replace(bounds=(left, top, wide, tall))


class Atlas:
    """The boards of a report. Each is written once, however many pictures show it."""

    def __init__(self, rulesets: Sequence[Ruleset]) -> None:
        """Of one game, each bound to a stage's packs."""
        packs = "".join(symbols.of_packs(each.catalogue) for each in rulesets[1:])
        self._art = symbols.of(rulesets[0]) + packs
        self._ids: dict[tuple[Shape, ...], str] = {}

    def board(self, name: str, shapes: Sequence[Shape]) -> Board:
        own = self._ids.setdefault(tuple(shapes), f"board-{len(self._ids)}")
        x, y, width, height = svg.bounds(shapes)
        spare = max(0, _NARROWEST - width)
        return Board(name, own, (x - spare // 2, y, width + spare, height))

    def definitions(self) -> str:
        """With only the art that they use."""
        boards = "".join(element("g", svg.layered(each), id=own) for each, own in self._ids.items())
        art = {found[1]: found[0] for found in _SYMBOL.finditer(self._art)}
        rest, used = _SYMBOL.sub("", self._art), {}
        wanted = _USED.findall(boards + rest)
        while wanted:
            if (name := wanted.pop()) in art and name not in used:
                used[name] = art[name]
                wanted += _USED.findall(art[name])
        return element("defs", svg.DEFS, rest, *used.values(), boards)


def picture(
    board: Board,
    number: int,
    counts: Mapping[Spot, int],
    ramp: Sequence[str],
    pins: Sequence[tuple[str, Spot]],
    label: str,
) -> str:
    """Of the counts and pins that lie on the board of this number, to the scale of them all."""
    x, y, width, height = board.bounds
    most = max(counts.values(), default=1)
    left, top = (x - 0.5) * UNIT, (y - 0.5) * UNIT
    frame = {"x": left, "y": top, "width": (width + 1) * UNIT, "height": (height + 1) * UNIT}
    bands: list[list[str]] = [[] for _ in ramp]
    for (on, across, down), count in sorted(counts.items()):
        if on == number and count:
            heat = sqrt(count / most)
            bands[min(int(heat * len(ramp)), len(ramp) - 1)].append(_disc(across, down, heat))
    discs = (
        element("path", d="".join(band), fill=colour, stroke="#000", stroke_opacity=0.5)
        for band, colour in zip(bands, ramp, strict=True)
        if band
    )
    scale = width / 26
    return element(
        "svg",
        element("rect", **frame, fill="#0c0908"),
        element("use", href=f"#{board.id}", aria_hidden="true"),
        element("rect", **frame, fill="#0c0908", fill_opacity=0.22),
        element("g", *discs, opacity=0.88),
        *(
            _pin(text, spot, scale, n, pins)
            for n, (text, spot) in enumerate(pins)
            if spot[0] == number
        ),
        viewBox=f"{place((x - 0.5, y - 0.5))} {place((width + 1, height + 1))}",
        role="img",
        aria_label=label,
    )


def _disc(across: int, down: int, heat: float) -> str:
    radius = round(UNIT * (0.09 + 0.41 * heat))
    start, arc = f"{(across + 0.5) * UNIT - radius:g} {(down + 0.5) * UNIT:g}", "a1 1 0 0 0"
    return f"M{start}{arc} {2 * radius} 0{arc} {-2 * radius} 0"


def _pin(text: str, spot: Spot, scale: float, index: int, pins: Sequence[tuple[str, Spot]]) -> str:
    """At its square's corner, clear of the heat, and beside any earlier pin there."""
    earlier = sum(other == spot for _, other in pins[:index])
    half, corner = 8 + 7 * len(text), (spot[1] + 1.15 * scale * earlier, spot[2])
    return element(
        "g",
        element(
            "rect", x=-half, y=-15, width=2 * half, height=30, rx=6, fill="#fff", stroke="#000"
        ),
        words(text, 22, y=8, fill="#000"),
        transform=f"translate({place(corner)}) scale({scale:.2f})",
    )
