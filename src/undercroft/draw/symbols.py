"""Files of art, and packs' pictures. Each game has its own file, and may use the common one."""

import re
from base64 import b64encode
from collections.abc import Container, Iterable, Iterator, Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable

from undercroft.core.content import pictures
from undercroft.core.content.catalogue import Catalogue
from undercroft.core.content.entry import Entry
from undercroft.core.ruleset import Ruleset
from undercroft.draw import expansion_art
from undercroft.draw.markup import art, element, words
from undercroft.draw.paints import INK

COMMON = files("undercroft.draw") / "art.svg"

Pictures = Mapping[str, bytes | str]  # by digest: each itself, or its address

_RIM = "#e8c87a"
_PLAIN = "#6b5a48"


def inside(file: Traversable) -> str:
    """The markup within the file's outer element."""
    text = file.read_text(encoding="utf-8")
    return text[text.index(">", text.index("<svg")) + 1 : text.rindex("</svg>")]


def of(*rulesets: Ruleset) -> str:
    """All that these may draw, with the packs that they are bound to."""
    own = (inside(each.art) + of_packs(each.catalogue) for each in rulesets)
    return inside(COMMON) + "".join(own)


def ids(file: Traversable) -> tuple[str, ...]:
    """Of the symbols that a game with this file of art has."""
    return tuple(re.findall(r'<symbol id="([^"]+)"', inside(COMMON) + inside(file)))


def offered(ruleset: Ruleset) -> tuple[str, ...]:
    """Those that a pack may give as `art`: the game's own, and its expansions'."""
    more = expansion_art.symbol_ids(ruleset.content.kind) if ruleset.content else ()
    return *ids(ruleset.art), *more


def of_packs(catalogue: Catalogue | None, only: Container[str] | None = None) -> str:
    """A scenario's own entries add none, since the page's source would give them away."""
    if not catalogue:
        return ""
    kept = {pictures.digest(data): data for pack in catalogue.packs for _, data in pack.pictures}
    drawn = [e for e in catalogue.of_packs() if only is None or (e.art or e.id) in only]
    return _borrowed(catalogue, drawn, only is None) + of_entries(catalogue, drawn, kept)


def of_entries(catalogue: Catalogue, drawn: Iterable[Entry], kept: Pictures) -> str:
    """Their initials, rings and pictures."""
    symbols = dict(
        pair for e in drawn for art in catalogue.drawn_as(e.art) for pair in _symbols(e, art, kept)
    ).items()
    return "".join(
        element("symbol", markup, id=id_, viewBox="-20 -20 40 40", preserveAspectRatio=_fit(id_))
        for id_, markup in symbols
    )


def _borrowed(catalogue: Catalogue, entries: list[Entry], is_whole: bool) -> str:
    """From expansions: what these entries show, and for a whole game all of those that are on."""
    if not (on := [each.head.id for each in catalogue.packs[1:]]):
        return ""
    arts = (art for each in entries for art in catalogue.drawn_as(each.art))
    wanted = [ring["inner"] if (ring := pictures.RING.fullmatch(art)) else art for art in arts]
    for each in catalogue.expansions():
        wanted += expansion_art.drawings(each) if is_whole and each.id in on else ()
    return expansion_art.needed(type(catalogue), wanted)


def _fit(symbol: str) -> str | None:
    return (
        "none" if (found := pictures.PICTURE.match(symbol)) and found["shape"] == "flat" else None
    )


def _symbols(entry: Entry, symbol: str, kept: Pictures) -> Iterator[tuple[str, str]]:
    if symbol in ("", entry.id) and ":" in entry.id:
        yield entry.id, _lettered(entry)
    if ring := pictures.RING.fullmatch(symbol):
        yield symbol, _ringed(ring["inner"], f"#{ring['colour']}", entry.fills_squares)
        symbol = ring["inner"]
    if (picture := pictures.PICTURE.fullmatch(symbol)) and picture["digest"] in kept:
        yield symbol, _picture(kept[picture["digest"]], picture["shape"] == "flat")


def _disc(colour: str) -> str:
    return element("circle", r=19.4, fill=colour, stroke=INK, stroke_width=0.8)


def _lettered(entry: Entry) -> str:
    initials = "".join(word[0] for word in entry.name.split()[:2]).upper()
    face = element("circle", r=15.5, fill=INK, fill_opacity=0.6)
    return _disc(entry.colour or _PLAIN) + face + words(initials, 15, y=5.3, fill="#fff3e0")


def _ringed(inner: str, colour: str, is_flat: bool) -> str:
    if is_flat:
        frame = element("rect", x=-19.5, y=-19.5, width=39, height=39, rx=2, fill=colour)
        return frame + art(inner, 34, 34)
    return _disc(colour) + art(inner, 32, 32)


def _picture(data: bytes | str, is_flat: bool) -> str:
    href = data if isinstance(data, str) else f"data:image/webp;base64,{b64encode(data).decode()}"
    if is_flat:
        box = {"x": -20, "y": -20, "width": 40, "height": 40}
        return element("image", href=href, preserveAspectRatio="none", **box)
    box = {"x": -17, "y": -17, "width": 34, "height": 34}
    fitting = {"preserveAspectRatio": "xMidYMin slice", "clip_path": "url(#art-disc)"}
    face = element("circle", r=17, fill=_PLAIN) + element("image", href=href, **box, **fitting)
    return _disc(_RIM) + face
