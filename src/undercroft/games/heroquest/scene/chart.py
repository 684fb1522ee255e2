"""A quest as its author sees it. Nothing here relies on the quest having been checked."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.screen.chart import Chart, FloorPlan, charted
from undercroft.core.screen.language import ENGLISH
from undercroft.core.screen.scene import BEDROCK, Floor, Highlight, Point, Prop, Shape, Token
from undercroft.games.heroquest import state
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.floor_entries import TerrainKind, TrapKind
from undercroft.games.heroquest.scenario import content, large, layout, patches
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Door,
    FurtherBoard,
    Monster,
    Patch,
    Piece,
    Quest,
)
from undercroft.games.heroquest.scenario.survey import set_out
from undercroft.games.heroquest.scene import shapes, terrain
from undercroft.space.grid import Mask, squares_in

_SMALL, _LOCK, _KEY = (0.5, 0.5), (0.6, 0.6), (0.36, 0.64)
# Marks keep to a square's corners, clear of whatever stands there and of each other.
_NOTE, _TRIGGER, _LOOT, _GOAL = (0.76, 0.26), (0.24, 0.26), (0.28, 0.72), (0.74, 0.74)


def chart(quest: Quest) -> Chart:
    tables: list[Quest | FurtherBoard] = [quest, *quest.boards]
    plans = (
        FloorPlan(
            str(layout.board_name(quest, n)),
            (
                *_bedrock(printed),
                *_board(one, table, f"boards.{n - 2}." * (n > 1)),
                *_marks(quest, n),
            ),
            _blank(printed),
            n,
        )
        for n, (one, table) in enumerate(zip(layout.boards(quest), tables, strict=True), 1)
        for printed in [quest.catalogue.on_board(n).board.printed]
    )
    return charted(map(ENGLISH.rendered, plans))


def _bedrock(printed: Board) -> Iterator[Floor]:
    if printed.rock:
        yield Floor("bedrock", shapes.cells(printed, printed.everywhere), BEDROCK)


def _blank(printed: Board) -> tuple[Shape, ...]:
    """With no floor of its own, it is squared paper."""
    drawn = tuple(shapes.areas(printed, printed.everywhere, ()))
    if not drawn:
        return (Floor("paper", shapes.cells(printed, printed.everywhere), 1),)
    return *_bedrock(printed), *drawn


def _at(quest: Quest, square: XY, within: Point = (0.5, 0.5)) -> Point:
    """One that is off the board is drawn just beyond its rim."""
    x, y = (
        min(max(square[0], -1), quest.board.grid.width),
        min(max(square[1], -1), quest.board.grid.height),
    )
    return x + within[0], y + within[1]


def _board(quest: Quest, board: Quest | FurtherBoard, path: str) -> Iterator[Shape]:
    hung = [_hung(quest, door) for door in board.doors]
    rock, names = quest.board.rock_in(board.map), {each.name: each.name for each in board.rooms}
    yield from (
        replace(each, caption=names.get(str(each.name), ""))
        for each in shapes.areas(quest.board, quest.board.everywhere & ~rock, [])
        if isinstance(each, Floor)
    )
    # The printed walls show through the rock, as they do on the real board.
    walled = shapes.areas(quest.board, quest.board.everywhere, [door for door in hung if door])
    yield from (each for each in walled if not isinstance(each, Floor))
    for square in squares_in(rock & ~quest.board.rock):
        yield shapes.tile(quest.board, "rock", square)
    for n, patch in enumerate(board.terrain):
        yield from _terrain(quest, f"{path}terrain.{n}", patch, rock)
    for n, at in enumerate(board.blocks):
        yield Prop(f"{path}blocks.{n}", "rubble", _at(quest, at), title="Blocked square")
    for n, piece in enumerate(board.pieces):
        yield _piece(quest, f"{path}pieces.{n}", piece)
    for n, door in enumerate(board.doors):
        yield from _door(quest, f"{path}doors.{n}", door, hung[n])
    for n, trap in enumerate(board.traps):
        kind = quest.catalogue.traps.get(trap.kind) or TrapKind(name=trap.kind)
        art, raised = kind.art or "trap-spear", kind.is_in_furniture
        for k, at in enumerate((trap.at, *trap.also)):
            name = f"{path}traps.{n}" + f":{k}" * bool(k)
            yield Prop(name, art, _at(quest, at), (0.86, 0.86), 0, kind.noun(), raised)
    for n, at in enumerate(board.exit):
        yield Prop(f"{path}exit.{n}", "exit", _at(quest, at), (0.6, 0.6), 0, "The way out", True)
    tails = large.tails(quest, board)
    for n, monster in enumerate(board.monsters):
        token, (x, y) = _monster(f"{path}monsters.{n}", monster, quest), monster.at
        yield replace(token, tail=(end[0] - x, end[1] - y)) if (end := tails.get(n)) else token
    for n, captive in enumerate(board.captives):
        name, health = captive.name or "Captive", (captive.body, captive.body)
        yield Token(f"{path}captives.{n}", "captive", _at(quest, captive.at), name, True, health)
    keys = content.keys(quest)
    for n, treasure in enumerate(board.treasure):
        if (place := treasure.at or treasure.area) and keys & {*treasure.items}:
            yield Prop(f"{path}treasure.{n}", "key", _at(quest, place, _KEY), _LOCK, 0, "Key", True)
        elif place:
            yield _mark(f"{path}treasure.{n}", "treasure", _at(quest, place, _LOOT), "Treasure")
    for n, note in enumerate(board.notes):
        if note.at:
            yield _mark(
                f"{path}notes.{n}", "note", _at(quest, note.at, _NOTE), "Note", note.letter or "i"
            )
    for n, trigger in enumerate(board.triggers):
        for k, at in enumerate(trigger.at):
            label = trigger.letter or str(n + 1)
            yield _mark(
                f"{path}triggers.{n}:{k}", "trigger", _at(quest, at, _TRIGGER), "Trigger", label
            )


def _marks(quest: Quest, board: int) -> Iterator[Shape]:
    """What the quest itself puts on the board of this number."""
    for n, start in enumerate(quest.starts if board == 1 else ()):
        for k, at in enumerate(start.squares):
            yield Prop(
                f"starts.{n}.squares.{k}", "start", _at(quest, at), (0.7, 0.7), 0, "Start", True
            )
    for n, goal in enumerate(quest.goals):
        if goal.board == board and (place := goal.at or goal.area):
            yield Highlight(
                f"goals.{n}:square", "goal", shapes.cells(quest.board, quest.board.mask(place))
            )
            yield _mark(f"goals.{n}", "goal", _at(quest, place, _GOAL), "Goal")
    for n, passage in enumerate(quest.passages):
        for end, here, there in (("a", passage.a, passage.b), ("b", passage.b, passage.a)):
            if here.board == board:
                name, title = f"passages.{n}.{end}", f"Passage to board {there.board}"
                yield Prop(
                    name, "passage", _at(quest, here.at), (0.9, 0.9), 0, title, label=str(n + 1)
                )


def _mark(name: str, art: str, at: Point, title: str, label: str = "") -> Prop:
    return Prop(name, art, at, _SMALL, 0, title, True, label)


def _hung(quest: Quest, door: Door) -> state.Door | None:
    """None unless its squares are neighbours on the board."""
    (ax, ay), (bx, by) = door.a, door.b
    if abs(ax - bx) + abs(ay - by) != 1 or not (
        quest.board.grid.holds(ax, ay) and quest.board.grid.holds(bx, by)
    ):
        return None
    a, b = sorted((quest.board.grid.square(ax, ay), quest.board.grid.square(bx, by)))
    return state.Door(a, b, door.secret or door.hidden, door.open)


def _door(quest: Quest, name: str, door: Door, hung: state.Door | None) -> Iterator[Prop]:
    prop = (
        shapes.doorway(quest.board, hung)
        if hung
        else Prop("", "door-shut", _at(quest, door.a), on_wall=True)
    )
    is_locked = door.locked or bool(door.key)
    kinds = {"false": door.false, "open": door.open, "secret": door.secret or door.hidden}
    title = " ".join([*(word for word, holds in kinds.items() if holds), "door"]).capitalize()
    yield replace(prop, id=name, title=title)
    if kind := quest.catalogue.doors.get(door.kind):
        yield Prop(f"{name}:kind", kind.art or "lock", prop.centre, _LOCK, 0, kind.noun(), True)
    yield from _ways_out(quest, name, door.to)
    if is_locked or door.false:
        art, title = ("lock", "Locked") if is_locked else ("blank-wall", "Leads nowhere")
        yield Prop(f"{name}:lock", art, prop.centre, _LOCK, 0, title, True)


def _terrain(quest: Quest, name: str, patch: Patch, rock: Mask) -> Iterator[Prop]:
    kind = quest.catalogue.terrain.get(patch.kind) or TerrainKind(name=patch.kind)
    title, degrees = terrain.title(kind, patch.facing), terrain.DEGREES[patch.facing or "south"]
    filled = quest.board.points(patches.covered(quest.board, patch) & ~rock)
    for k, at in enumerate(dict.fromkeys((*patch.at, *filled))):
        yield Prop(
            f"{name}:{k}", kind.art or "plain-terrain", _at(quest, at), (1, 1), degrees, title
        )
    yield from _ways_out(quest, name, patch.to)


def _ways_out(quest: Quest, name: str, to: tuple[XY, ...]) -> Iterator[Prop]:
    """Each with the least roll that leads there."""
    for k, at in enumerate(to):
        roll = "" if len(to) == 1 else str(k + 2 if len(to) > 6 else 1 + 6 * k // len(to))
        if at not in to[:k]:
            yield _mark(f"{name}:to{k}", "start", _at(quest, at, _GOAL), "Where it leads", roll)


def _piece(quest: Quest, name: str, piece: Piece) -> Prop:
    if piece.kind in quest.catalogue.furniture and quest.board.grid.holds(*piece.at):
        laid = set_out(quest.catalogue, piece)
        middle = _at(quest, piece.at, (laid.size[0] / 2, laid.size[1] / 2))
        return replace(shapes.furnishing(laid), id=name, centre=middle)
    return Prop(name, "rubble", _at(quest, piece.at), title=piece.kind)


def _monster(name: str, monster: Monster, quest: Quest) -> Token:
    usual = quest.catalogue.monsters.get(monster.kind) or MonsterKind(name=monster.kind)
    title, body = monster.name or monster.species or usual.name, monster.body or usual.body
    art, at = usual.art or "master", _at(quest, monster.at)
    return Token(name, art, at, title, False, (body, body), named=bool(monster.name), diameter=0.84)
