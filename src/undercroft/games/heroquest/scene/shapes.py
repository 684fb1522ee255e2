"""The board as shapes. It reads only what the heroes know; `unseen` adds the rest."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist, floor

from msgspec.structs import replace

from undercroft.core.engine.lazy import by_content
from undercroft.core.screen.scene import Cell, Floor, Highlight, Point, Prop, Shape, Token, Walls
from undercroft.games.heroquest import kinds
from undercroft.games.heroquest.board import (
    ALL_ROOMS,
    AREAS,
    FACINGS,
    GRID,
    OPPOSITE,
    ROOMS,
    WALLS,
    Facing,
    step,
)
from undercroft.games.heroquest.catalogue import PIECES
from undercroft.games.heroquest.rules.figures import full_body
from undercroft.games.heroquest.scene.names import CONDITIONS, STUCK, TRAPS, goods, portrait, the
from undercroft.games.heroquest.state import MASTER, Door, Hero, Known, Passage, Piece, Pile, Trap
from undercroft.space.grid import Mask, Square, squares_in

# Chosen so that no two rooms that touch look alike. Corridors are 0.
_TONES = dict(
    zip(
        ROOMS,
        (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 11, 12, 14, 15, 16, 17, 18, 19, 20, 22, 21),
        strict=True,
    )
)
# As one who leans over the board would find them.
_ROOM_NAMES = {
    "A": "north-west corner room",
    "B": "north side, 2nd room from the west",
    "C": "north side, 3rd room from the west",
    "D": "north side, 3rd room from the east",
    "E": "north side, 2nd room from the east",
    "F": "north-east corner room",
    "G": "west side, 2nd room from the north",
    "H": "inner north-west room",
    "I": "inner north-east room",
    "J": "east side, 2nd room from the north",
    "K": "central room",
    "L": "west side, 2nd room from the south",
    "M": "western of the two smallest rooms",
    "N": "eastern of the two smallest rooms",
    "O": "inner south-east room",
    "P": "east side, 2nd room from the south",
    "Q": "south side, 2nd room from the west",
    "R": "south side, 3rd room from the west",
    "S": "south side, 3rd room from the east",
    "T": "south-west corner room",
    "U": "south side, 2nd room from the east",
    "V": "south-east corner room",
}
_CLEARANCE = 0.12  # so that no wall hides the edge of a piece
_STOWED = 0.9  # the greatest length of a piece that has been pushed aside
# Art is drawn facing south.
_DEGREES: dict[Facing, int] = {"south": 0, "west": 90, "north": 180, "east": 270}
# From a square's top left corner, where its wall starts when walls run clockwise.
_CORNERS: dict[Facing, Cell] = {"north": (0, 0), "east": (1, 0), "south": (1, 1), "west": (0, 1)}
# Where figures that share a square stand, from its centre.
_HUDDLE = ((-0.22, -0.2), (0.22, 0.2), (0.22, -0.2), (-0.22, 0.2), (0.0, 0.0))


def centre(square: Square) -> Point:
    x, y = GRID.xy(square)
    return x + 0.5, y + 0.5


def square_at(point: Point) -> Square | None:
    """None off the board."""
    x, y = map(floor, point)
    return GRID.square(x, y) if GRID.holds(x, y) else None


@lru_cache(maxsize=1024)
def cells(mask: Mask) -> tuple[Cell, ...]:
    return tuple(GRID.xy(square) for square in squares_in(mask))


PRINTED = tuple(Floor(name, cells(area), _TONES.get(name, 0)) for name, area in AREAS.items())


@by_content(64)
def board(known: Known) -> tuple[Shape, ...]:
    return (
        *areas(known),
        *_fog(known),
        *(tile("rock", square, "Solid rock") for square in squares_in(known.rock)),
        *(tile("rubble", square, "Blocked square") for square in squares_in(known.blocks)),
        *map(doorway, known.doors),
        *(padlock(door, STUCK[door.stuck]) for door in known.doors if door.stuck),
        *(_piece(known, piece) for piece in known.pieces),
        *_exits(known),
        *map(_passage, known.passages),
        *map(_trap, known.traps),
        *(_pile(known, pile) for pile in known.piles),
        *(
            Highlight(f"goal:{n}", "goal", cells(goal.place))
            for n, goal in enumerate(known.goals)
            if goal.place and goal.status == "open"
        ),
        *_tokens(known),
    )


def areas(known: Known) -> Iterator[Shape]:
    doorways = {door.sides for door in known.doors}
    left = known.floor
    for name, area in AREAS.items():
        if seen := area & left:
            left ^= seen  # a junction is drawn once
            yield from _area(name, seen, frozenset(each for each in doorways if each & seen))


@lru_cache(maxsize=2048)
def _area(name: str, seen: Mask, doorways: frozenset[Mask]) -> tuple[Floor, Walls]:
    runs = (run for side in FACINGS for run in _wall_runs(seen, side, doorways))
    tone, called = _TONES.get(name, 0), _ROOM_NAMES.get(name, "")
    ground = Floor(f"floor:{name}", cells(seen), tone, name=called)
    return ground, Walls(f"walls:{name}", tuple(runs))


def _is_walled(square: Square, side: Facing) -> bool:
    beyond = step(square, FACINGS[side])
    return beyond is None or not WALLS.joins(square, beyond)


def _wall_runs(
    seen: Mask, side: Facing, doorways: frozenset[Mask]
) -> Iterator[tuple[Point, Point]]:
    """The unbroken stretches of wall on one side of these squares, each running clockwise."""
    out_x, out_y = FACINGS[side]
    dx, dy = -out_y, out_x
    starts = set()
    for square in squares_in(seen):
        beyond = step(square, FACINGS[side])
        is_doorway = beyond is not None and 1 << square | 1 << beyond in doorways
        if _is_walled(square, side) and not is_doorway:
            x, y = GRID.xy(square)
            starts.add((x + _CORNERS[side][0], y + _CORNERS[side][1]))
    for x, y in sorted(starts):
        if (x - dx, y - dy) not in starts:
            length = 1
            while (x + dx * length, y + dy * length) in starts:
                length += 1
            yield (x, y), (x + dx * length, y + dy * length)


def _fog(known: Known) -> Iterator[Shape]:
    """Where a way runs on into squares that nobody has seen."""
    unseen = known.edges.beside(known.floor & ~known.blocks) & ~known.floor & ~known.rock
    if unseen:
        yield Highlight("fog", "fog", cells(unseen))


@lru_cache(maxsize=2048)
def tile(art: str, square: Square, title: str) -> Prop:
    x, y = GRID.xy(square)
    return Prop(f"{art}:{square}", art, centre(square), degrees=(x + 2 * y) % 4 * 90, title=title)


@lru_cache(maxsize=1024)
def middle(mask: Mask) -> Point:
    xs, ys = zip(*map(centre, squares_in(mask)), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


@by_content(2048)
def doorway(door: Door) -> Prop:
    """It swings into a room, not into a corridor."""
    state = "open" if door.is_open else "shut"
    degrees = (270 if door.b - door.a == 1 else 0) + (0 if ALL_ROOMS >> door.b & 1 else 180)
    return Prop(
        f"door:{door.a}:{door.b}",
        f"{'secret-door' if door.secret else 'door'}-{state}",
        middle(door.sides),
        (1.3, 1.3),
        degrees % 360,
        f"{'Secret door' if door.secret else 'Door'}, {state}",
        on_wall=True,
    )


def padlock(door: Door, title: str, art: str = "lock") -> Prop:
    name = f"lock:{door.a}:{door.b}"
    return Prop(name, art, middle(door.sides), (0.56, 0.56), 0, title, True, notional=True)


def _passage(passage: Passage) -> Prop:
    title = f"Passage to {passage.name}"
    return Prop(f"passage:{passage.at}", "passage", centre(passage.at), (0.9, 0.9), title=title)


@lru_cache(maxsize=2048)
def furnishing(piece: Piece) -> Prop:
    kind = PIECES[piece.kind]
    return Prop(
        f"piece:{piece.kind}:{piece.at}",
        piece.kind,
        middle(piece.footprint),
        (kind.width - _CLEARANCE, kind.depth - _CLEARANCE),
        _DEGREES[piece.facing or _likely_facing(piece)],
        kind.name,
    )


def _piece(known: Known, piece: Piece) -> Prop:
    prop, door = furnishing(piece), known.pushed_by(piece)
    return _pushed_aside(prop, piece, middle(door.sides)) if door else prop


def _pushed_aside(prop: Prop, piece: Piece, hatch: Point) -> Prop:
    """Small and askew, in its corner furthest from the door, so that its squares read as floor."""
    scale = min(_STOWED / max(prop.size), 0.6)
    (x, y), (dx, dy) = prop.centre, (side * (1 - scale) / 2 - _CLEARANCE / 2 for side in piece.size)
    corners = [(x + across, y + down) for across in (-dx, dx) for down in (-dy, dy)]
    return replace(
        prop,
        centre=max(corners, key=lambda corner: dist(corner, hatch)),
        size=(prop.size[0] * scale, prop.size[1] * scale),
        degrees=prop.degrees + 20,
        title=f"{prop.title}, pushed aside",
    )


def _likely_facing(piece: Piece) -> Facing:
    """Its back to a wall, if it can be turned so on its own squares. A gateway faces its wall."""
    width, depth = piece.size
    facings: tuple[Facing, ...] = ("south", "north", "east", "west")

    def wall_behind(facing: Facing) -> int:
        side = facing if piece.kind == "gateway" else OPPOSITE[facing]
        return sum(_is_walled(square, side) for square in squares_in(piece.footprint))

    return max(facings if width == depth else facings[:2], key=wall_behind)


def _exits(known: Known) -> Iterator[Prop]:
    """One marker for a flight of stairs, and one for each other square."""
    loose = known.exit
    places = []
    for piece in known.pieces:
        if piece.footprint & loose == piece.footprint:
            loose ^= piece.footprint
            places.append(piece.footprint)
    for place in places + [1 << square for square in squares_in(loose)]:
        name = f"exit:{next(squares_in(place))}"
        yield Prop(name, "exit", middle(place), (0.6, 0.6), 0, "The way out", True, notional=True)


def _trap(trap: Trap) -> Prop:
    art = "open-pit" if trap.sprung else f"trap-{trap.kind}"
    title = "Open pit" if trap.sprung else f"{TRAPS[trap.kind].capitalize()}, armed"
    raised = trap.kind == "furniture"
    return Prop(f"trap:{trap.at}", art, centre(trap.at), (0.86, 0.86), title=title, on_wall=raised)


def _pile(known: Known, pile: Pile) -> Prop:
    contents = goods(pile.gold, [item.name for item in pile.items])
    if pile.goods_of:
        owners = (the(hero.who, True) for hero in known.heroes if hero.name == pile.goods_of)
        art, title = "goods", f"{next(owners, pile.goods_of)}'s goods"
    else:
        art = "treasure-inside" if known.furniture >> pile.at & 1 else "treasure"
        title = "Treasure"
    title += f": {contents}" if contents else ""
    return Prop(f"pile:{pile.id}", art, centre(pile.at), title=title, on_wall=True)


def _tokens(known: Known) -> Iterator[Token]:
    figures, is_masters_turn = known.figures, known.playing == MASTER
    for figure in figures:
        sharing = [other.id for other in figures if other.at == figure.at]
        x, y = centre(figure.at)
        dx, dy = _HUDDLE[sharing.index(figure.id) % len(_HUDDLE)] if sharing[1:] else (0, 0)
        most = full_body(figure)
        states = [CONDITIONS[condition][0].lower() for condition in figure.conditions]
        yield Token(
            figure.id,
            portrait(figure),
            (x + dx, y + dy),
            ", ".join([figure.name, f"{figure.body} of {most} Body", *states]),
            friendly=isinstance(figure, Hero),
            health=(figure.body, most),
            badges=tuple(f"badge-{condition}" for condition in dict.fromkeys(figure.conditions)),
            active=known.phase == "play" and not known.outcome and figure.id == known.turn.figure,
            named=figure.named and not isinstance(figure, Hero),
            diameter=0.58 if sharing[1:] else 0.84,
            name=figure.name,
            seat=MASTER if figure.id == known.turn.figure and is_masters_turn else figure.seat,
            piece=kinds.piece(figure.kind, figure.name),
        )
