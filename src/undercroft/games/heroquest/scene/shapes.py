"""The board as shapes. It reads only what the heroes know; `unseen` adds the rest."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import cycle
from math import dist, floor

from msgspec.structs import replace

from undercroft.core.engine.lazy import by_content
from undercroft.core.screen.message import Term, Text, listed, say, written
from undercroft.core.screen.scene import Cell, Floor, Highlight, Point, Prop, Shape, Token, Walls
from undercroft.games.heroquest import kinds, nouns
from undercroft.games.heroquest.board import (
    FACINGS,
    OPPOSITE,
    Board,
    Facing,
)
from undercroft.games.heroquest.catalogue import catalogue_at
from undercroft.games.heroquest.floor_entries import DoorKind
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.overlay import Overlaid
from undercroft.games.heroquest.rules.figures import full_body
from undercroft.games.heroquest.scene import names, terrain
from undercroft.games.heroquest.state import (
    MASTER,
    Door,
    Hero,
    Known,
    Monster,
    Passage,
    Piece,
    Pile,
    Trap,
)
from undercroft.space.grid import Mask, Square, squares_in

# For rooms in the order of their letters: no two that touch on the printed board look alike.
_TONES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 11, 12, 14, 15, 16, 17, 18, 19, 20, 22, 21)
_CLEARANCE = 0.12  # so that no wall hides the edge of a piece
_STOWED = 0.9  # the greatest length of a piece that has been pushed aside
# From a square's top left corner, where its wall starts when walls run clockwise.
_CORNERS: dict[Facing, Cell] = {"north": (0, 0), "east": (1, 0), "south": (1, 1), "west": (0, 1)}
# Where figures that share a square stand, from its centre.
_HUDDLE = ((-0.22, -0.2), (0.22, 0.2), (0.22, -0.2), (-0.22, 0.2), (0.0, 0.0))


def centre(board: Board, square: Square) -> Point:
    x, y = board.grid.xy(square)
    return x + 0.5, y + 0.5


def centres(board: Board, squares: Iterable[Square]) -> tuple[Point, ...]:
    return tuple(centre(board, square) for square in squares)


def square_at(board: Board, point: Point) -> Square | None:
    """None off the board."""
    x, y = map(floor, point)
    return board.grid.square(x, y) if board.grid.holds(x, y) else None


@lru_cache(maxsize=1024)
def cells(board: Board, mask: Mask) -> tuple[Cell, ...]:
    return board.points(mask)


@lru_cache(maxsize=16)
def _tones(board: Board) -> dict[str, int]:
    """Corridors are 0. A room that is laid over the board leaves the others as they were."""
    rooms = board.printed.rooms | board.rooms
    return dict.fromkeys(board.areas, 0) | dict(zip(rooms, cycle(_TONES)))


@lru_cache(maxsize=16)
def printed(board: Board) -> tuple[Floor, ...]:
    tones = _tones(board)
    return tuple(Floor(name, cells(board, area), tones[name]) for name, area in board.areas.items())


@by_content(64)
def board(known: Known) -> tuple[Shape, ...]:
    plan = known.board
    return (
        *areas(plan, known.floor, known.doors),
        *_fog(known),
        *terrain.props(known),
        *(tile(plan, "rock", square) for square in squares_in(known.rock)),
        *(tile(plan, "rubble", square) for square in squares_in(known.blocks)),
        *(doorway(plan, door) for door in known.doors),
        *(badge(plan, door, known.catalogue.doors[door.kind]) for door in _stiff(known)),
        *(padlock(plan, door, names.STUCK[door.stuck]) for door in known.doors if door.stuck),
        *(_piece(known, piece) for piece in known.pieces),
        *_exits(known),
        *(_passage(plan, passage) for passage in known.passages),
        *(_trap(plan, trap) for trap in known.traps),
        *(_pile(known, pile) for pile in known.piles),
        *(
            Highlight(f"goal:{n}", "goal", cells(plan, goal.place))
            for n, goal in enumerate(known.goals)
            if goal.place and goal.status == "open"
        ),
        *_tokens(known),
    )


def areas(board: Board, left: Mask, doors: Iterable[Door]) -> Iterator[Shape]:
    doorways = {door.sides for door in doors}
    for name, area in board.areas.items():
        if seen := area & left:
            left ^= seen  # a junction is drawn once
            yield from _area(board, name, seen, frozenset(each for each in doorways if each & seen))


@lru_cache(maxsize=2048)
def _area(board: Board, name: str, seen: Mask, doorways: frozenset[Mask]) -> tuple[Floor, Walls]:
    runs = (run for side in FACINGS for run in _wall_runs(board, seen, side, doorways))
    called = written(board.room_name(name))
    ground = Floor(f"floor:{name}", cells(board, seen), _tones(board)[name], name=called)
    if isinstance(board, Overlaid) and board.laid & seen:
        ground = _laid(ground)
    return ground, Walls(f"walls:{name}", tuple(runs))


def _laid(ground: Floor) -> Floor:
    """It is not printed on a real board, so it is put down when it is seen (HQ-X-24)."""
    if not ground.tone:
        return replace(ground, title=say("Corridor"), noun=say("corridor"))
    across, down = (max(axis) - min(axis) + 1 for axis in zip(*ground.cells, strict=True))
    size = say("{across} by {down}", across=across, down=down)
    return replace(
        ground, title=say("Room"), noun=say("room"), detail=listed([ground.name, size], ", ")
    )


def _is_walled(board: Board, square: Square, side: Facing) -> bool:
    beyond = board.step(square, FACINGS[side])
    return beyond is None or not board.walls.joins(square, beyond)


def _wall_runs(
    board: Board, seen: Mask, side: Facing, doorways: frozenset[Mask]
) -> Iterator[tuple[Point, Point]]:
    """The unbroken stretches of wall on one side of these squares, each running clockwise."""
    out_x, out_y = FACINGS[side]
    dx, dy = -out_y, out_x
    starts = set()
    for square in squares_in(seen):
        beyond = board.step(square, FACINGS[side])
        is_doorway = beyond is not None and 1 << square | 1 << beyond in doorways
        if _is_walled(board, square, side) and not is_doorway:
            x, y = board.grid.xy(square)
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
        yield Highlight("fog", "fog", cells(known.board, unseen))


@lru_cache(maxsize=2048)
def tile(board: Board, art: str, square: Square) -> Prop:
    x, y = board.grid.xy(square)
    is_rock, degrees = art == "rock", (x + 2 * y) % 4 * 90
    title = say("Solid rock") if is_rock else say("Blocked square")
    landmark = say("the solid rock") if is_rock else say("the blocked square")
    at = centre(board, square)
    return Prop(f"{art}:{square}", art, at, degrees=degrees, title=title, landmark=landmark)


@lru_cache(maxsize=1024)
def middle(board: Board, mask: Mask) -> Point:
    xs, ys = zip(*centres(board, squares_in(mask)), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def doorway(board: Board, door: Door) -> Prop:
    return _doorway(board, door.a, door.b, door.secret, door.is_open)


@lru_cache(maxsize=2048)
def _doorway(board: Board, a: Square, b: Square, is_secret: bool, is_open: bool) -> Prop:
    """It swings into a room, not into a corridor."""
    degrees = (270 if b - a == 1 else 0) + (0 if board.all_rooms >> b & 1 else 180)
    if is_secret:
        title = say("Secret door, open") if is_open else say("Secret door, shut")
    else:
        title = say("Door, open") if is_open else say("Door, shut")
    art = f"{'secret-door' if is_secret else 'door'}-{'open' if is_open else 'shut'}"
    at = middle(board, 1 << a | 1 << b)
    landmark = say("the secret door") if is_secret else say("the door")
    return Prop(f"door:{a}:{b}", art, at, (1.3, 1.3), degrees % 360, title, True, landmark=landmark)


def padlock(board: Board, door: Door, title: Text, art: str = "lock") -> Prop:
    name = f"lock:{door.a}:{door.b}"
    return Prop(name, art, middle(board, door.sides), (0.56, 0.56), 0, title, True, notional=True)


def _stiff(known: Known) -> list[Door]:
    return [door for door in known.doors if door.kind and not door.is_open]


def badge(board: Board, door: Door, kind: DoorKind) -> Prop:
    name, at = f"door-kind:{door.a}:{door.b}", middle(board, door.sides)
    return Prop(
        name,
        kind.art or "lock",
        at,
        (0.66, 0.66),
        0,
        kind.noun(),
        True,
        landmark=kind.called("the"),
    )


def _passage(board: Board, passage: Passage) -> Prop:
    title, at = say("Passage to {board}", board=passage.name), centre(board, passage.at)
    landmark = say("the passage to {board}", board=passage.name)
    return Prop(f"passage:{passage.at}", "passage", at, (0.9, 0.9), title=title, landmark=landmark)


@lru_cache(maxsize=2048)
def furnishing(piece: Piece) -> Prop:
    kind, board = piece.entry, catalogue_at(piece.catalogue_key).board
    return Prop(
        f"piece:{piece.kind}:{piece.at}",
        kind.art or "table",
        middle(board, piece.footprint),
        (kind.width - _CLEARANCE, kind.depth - _CLEARANCE),
        terrain.DEGREES[piece.facing or _likely_facing(board, piece)],
        kind.noun(),
        landmark=Term(kind.name.lower(), "the"),
    )


def _piece(known: Known, piece: Piece) -> Prop:
    prop, door = furnishing(piece), known.pushed_by(piece)
    if piece.lost:
        left = piece.entry.body - piece.lost
        title = say("{piece}, {left} Body left", piece=prop.title, left=left)
        prop = replace(prop, title=title, name=prop.title, label=str(left))
    return _pushed_aside(prop, piece, middle(known.board, door.sides)) if door else prop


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
        title=say("{piece}, pushed aside", piece=prop.title),
    )


def _likely_facing(board: Board, piece: Piece) -> Facing:
    """Its back to a wall, if it can be turned so on its own squares. A gateway faces its wall."""
    width, depth = piece.size
    facings: tuple[Facing, ...] = ("south", "north", "east", "west")

    def wall_behind(facing: Facing) -> int:
        side = facing if piece.entry.role == "gateway" else OPPOSITE[facing]
        return sum(_is_walled(board, square, side) for square in squares_in(piece.footprint))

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
        yield Prop(
            name,
            "exit",
            middle(known.board, place),
            (0.6, 0.6),
            0,
            say("The way out"),
            True,
            notional=True,
        )


def _trap(board: Board, trap: Trap) -> Prop:
    art = "open-pit" if trap.sprung else trap.entry.art or "trap-spear"
    title = say("Open pit") if trap.sprung else say("{Trap}, armed", trap=names.trap(trap, "bare"))
    raised = trap.is_in_furniture
    return Prop(
        f"trap:{trap.at}",
        art,
        centre(board, trap.at),
        (0.86, 0.86),
        title=title,
        on_wall=raised,
        landmark=names.trap(trap),
    )


def _pile(known: Known, pile: Pile) -> Prop:
    if pile.goods_of:
        owners = (the(hero.who) for hero in known.heroes if hero.name == pile.goods_of)
        owner = next(owners, written(pile.goods_of))
        art, title = "goods", say("{Who}'s goods", who=owner)
        landmark = say("{who}'s goods", who=owner)
    else:
        art = "treasure-inside" if known.furniture >> pile.at & 1 else "treasure"
        title, landmark = say("Treasure"), say("the treasure")
    full = listed([title, nouns.goods(known.catalogue, pile.gold, pile.items)], ": ")
    return Prop(
        f"pile:{pile.id}",
        art,
        centre(known.board, pile.at),
        title=full,
        on_wall=True,
        landmark=landmark,
    )


def _in_lower_case(label: Text) -> Text:
    return written(label.text.lower()) if isinstance(label, Term) else label


def _tokens(known: Known) -> Iterator[Token]:
    figures, is_masters_turn = known.figures, known.playing == MASTER
    for figure in figures:
        sharing = [other.id for other in figures if other.at == figure.at]
        x, y = centre(known.board, figure.at)
        dx, dy = _HUDDLE[sharing.index(figure.id) % len(_HUDDLE)] if sharing[1:] else (0, 0)
        most = full_body(figure)
        health = say("{left} of {most} Body", left=figure.body, most=most)
        states = [
            _in_lower_case(names.lasting(known.catalogue, each)[0]) for each in figure.lastings
        ]
        yield Token(
            figure.id,
            names.portrait(figure),
            (x + dx, y + dy),
            listed([written(figure.name), health, *states], ", "),
            friendly=isinstance(figure, Hero),
            health=(figure.body, most),
            badges=names.badges(known.catalogue, figure),
            active=known.phase == "play" and not known.outcome and figure.id == known.turn.figure,
            named=figure.named and not isinstance(figure, Hero),
            diameter=0.58 if sharing[1:] else 0.84,
            name=written(figure.name),
            seat=MASTER if figure.id == known.turn.figure and is_masters_turn else figure.seat,
            piece=kinds.piece(known.catalogue.monsters[figure.kind], figure.name)
            if isinstance(figure, Monster)
            else "",
            tail=None if figure.tail is None else _step(known.board, figure.at, figure.tail),
        )


def _step(board: Board, a: Square, b: Square) -> Cell:
    (ax, ay), (bx, by) = board.grid.xy(a), board.grid.xy(b)
    return bx - ax, by - ay
