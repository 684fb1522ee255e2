"""What must be done to a real board, so that it matches the scene."""

from collections.abc import Collection, Iterator
from hashlib import blake2s
from math import dist
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text, capital, listed, say
from undercroft.core.screen.scene import (
    Floor,
    Line,
    Point,
    Prop,
    Region,
    Route,
    Scene,
    Shape,
    Token,
)
from undercroft.draw import svg
from undercroft.server.play import directions

Verb = Literal["take", "move", "swap", "put"]
_Piece = Floor | Prop | Token | Region
_NUDGE = 0.7  # figures that share a square shuffle by less
_ORDER = (Region, Floor, Prop, Token)


class Instruction(Struct, frozen=True):
    verb: Verb
    piece: str  # its shape's id
    what: Text
    where: Text
    art: str
    at: Point | None  # where its number is pinned
    drawn: tuple[str, ...] = ()  # as SVG: its ghost and then its route, or its outline


class Errand(Struct, frozen=True):
    """`board` is everything afresh, `change` a list, and `walk` one figure's route.

    A walk `by` a person's seat is shown only to him, and only if it ended where he did not expect.
    """

    key: str  # the same on every screen, so that one tick serves them all
    kind: Literal["board", "change", "walk"]
    steps: tuple[Instruction, ...]
    by: Seat = ""
    plan: str = ""  # as SVG: the whole of a printed board


def errand(
    before: Scene | None, after: Scene, line: Line, people: Collection[Seat] = ()
) -> Errand | None:
    """With no `before`, the whole board. `people` are the seats that move their own figures."""
    if before is None or _page(before) != _page(after):
        return _errand("board", after, tuple(_changes({}, after)))
    old, cue = _pieces(before), line.cue
    walker = old.get(cue.actor) if cue and cue.kind == "move" and cue.points[1:] else None
    if not (cue and isinstance(walker, Token)):
        return _errand("change", after, tuple(_changes(old, after)))
    walk = _walk(replace(walker, centre=cue.points[0]), cue.points, before)
    if isinstance(arrived := _pieces(after).get(walker.id), Token):
        walk = replace(walk, where=directions.with_tail(walk.where, arrived))
    others = tuple(step for step in _changes(old, after) if step.piece != walker.id)
    return _errand("walk", after, (walk, *others), walker.seat if walker.seat in people else "")


def _errand(
    kind: Literal["board", "change", "walk"],
    scene: Scene,
    steps: tuple[Instruction, ...],
    by: Seat = "",
) -> Errand | None:
    if not steps:
        return None
    deeds = [(step.verb, step.piece, step.at) for step in steps]
    key = blake2s(json.encode((scene.stage, deeds)), digest_size=8).hexdigest()
    lays = any(step.verb == "put" for step in steps)
    return Errand(key, kind, steps, by, svg.plan(scene.printed) if lays else "")


def _page(scene: Scene) -> int:
    return next((n for n, page in enumerate(scene.pages) if page.shown), 0)


def _pieces(scene: Scene) -> dict[str, _Piece]:
    pieces = (shape for shape in _in_sight(scene) if isinstance(shape, _Piece) and shape.title)
    return {each.id: each for each in pieces if not (isinstance(each, Prop) and each.notional)}


def _in_sight(scene: Scene) -> list[Shape]:
    """The real board is there for everyone to see, even if this is the master's screen."""
    return [shape for shape in scene.shapes if not getattr(shape, "unseen", False)]


def _changes(old: dict[str, _Piece], scene: Scene) -> Iterator[Instruction]:
    new, shapes, were = _pieces(scene), _in_sight(scene), list(old.values())
    standing = [each for each in shapes if not isinstance(each, Token) or each.id in old]

    def step(
        verb: Verb, piece: _Piece, what: Text = "", drawn: tuple[str, ...] = ()
    ) -> Instruction:
        if isinstance(piece, Region):
            return Instruction(verb, piece.id, piece.title, say("as in the picture"), "", None)
        is_placed = verb in ("put", "move")
        where = directions.place(piece, standing, gridless=scene.gridless) if is_placed else ""
        if is_placed and not where and scene.printed and not isinstance(piece, Floor):
            where = directions.square(piece.centre)
        elif is_placed and scene.printed and isinstance(piece, Floor):
            corner = directions.square(directions.box(piece)[:2])
            where = say("over the board, with its north-west corner at {square}", square=corner)
        if is_placed and isinstance(piece, Token):
            where = directions.with_tail(where, piece)
        left, top, right, bottom = directions.box(piece)
        at = round((left + right) / 2, 2), round((top + bottom) / 2, 2)
        art = "" if isinstance(piece, Floor) else piece.art
        if isinstance(piece, Floor):  # the map shows no seam between sections
            rim = (left, top), (right, top), (right, bottom), (left, bottom)
            drawn = (svg.fragment(Region("errand", "choice", (rim,))).svg,)
            called = directions.section(piece, were if verb == "take" else shapes)
            what = listed([capital(called), piece.detail], ", ")
        else:
            what = what or directions.name(piece)
        if verb in ("put", "swap") and isinstance(piece, Token) and piece.piece:
            what = say("{figure} (your {piece})", figure=what, piece=piece.piece)
        return Instruction(verb, piece.id, what, where, art, at, drawn)

    for piece in were:
        if piece.id not in new:
            if isinstance(piece, Token):
                yield step("take", piece, directions.which(piece, were), (_ghost(piece),))
            else:
                yield step("take", piece)
    for piece in sorted(new.values(), key=lambda each: _ORDER.index(type(each))):
        match old.get(piece.id), piece:
            case None, _:
                yield step("put", piece)
            case Token() as was, Token() if (
                dist(was.centre, piece.centre) > _least(scene) or was.tail != piece.tail
            ):
                yield step("move", piece, directions.which(was, were), (_ghost(was),))
            case Prop() as was, Prop() if was.centre != piece.centre:
                yield step("move", piece)
            case Prop() | Token() as was, Prop() | Token() if was.art != piece.art:
                yield step("swap", piece)


def _least(scene: Scene) -> float:
    return 0.05 if scene.gridless else _NUDGE


def _walk(walker: Token, points: tuple[Point, ...], scene: Scene) -> Instruction:
    what = directions.which(walker, _in_sight(scene))
    where = directions.route(points, gridless=scene.gridless)
    drawn = _ghost(walker), svg.fragment(Route("errand", "now", points)).svg
    return Instruction("move", walker.id, what, where, walker.art, points[-1], drawn)


def _ghost(token: Token) -> str:
    return svg.fragment(replace(token, id="errand", ghost=True)).svg
