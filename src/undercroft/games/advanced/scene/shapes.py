"""One level as shapes. It reads only what everybody knows, whoever is looking."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from math import atan2, degrees, floor, hypot

from undercroft.core.engine.lazy import by_content
from undercroft.core.screen.english import upper_first
from undercroft.core.screen.scene import Cell, Floor, Highlight, Point, Prop, Shape, Token, Walls
from undercroft.games.advanced import portraits
from undercroft.games.advanced.dungeon.tiles import (
    BAND,
    Dungeon,
    Exit,
    Facing,
    Feature,
    Tile,
    level_of,
    origin,
)
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.state import Known, Model, Pile, View
from undercroft.space.grid import Square
from undercroft.space.window import STRIDE, Box, xy

_TONES = {"normal": (1, 5, 10), "hazard": (2, 7, 15), "lair": (3, 8), "quest": (4, 6)}
# Art is drawn facing south.
_DEGREES: dict[Facing, int] = {"south": 0, "west": 90, "north": 180, "east": 270}
_CAPTIVES = ("maiden", "man-at-arms", "rogue")
_SPENT = {
    "chest": "open",
    "statue": "without its ruby",
    "magic-circle": "spent",
    "trapdoor": "open",
}


def _cell(square: Square) -> Cell:
    """From its level's origin, since a browser draws badly at great distances."""
    x, y = xy(square)
    return x - STRIDE // 2, y % BAND - BAND // 2


def centre(square: Square) -> Point:
    x, y = _cell(square)
    return x + 0.5, y + 0.5


def cells(squares: Iterable[Square]) -> tuple[Cell, ...]:
    return tuple(map(_cell, squares))


def middle(squares: Iterable[Square]) -> Point:
    xs, ys = zip(*map(centre, squares), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def square_at(point: Point, level: int) -> Square:
    """A point beyond the level's band gives a square at its rim, where nothing is laid."""
    x, y = (floor(max(-BAND / 2, min(part, BAND / 2 - 1))) for part in point)
    return origin(level) + y * STRIDE + x


def art(model: Model) -> str:
    if not model.profile:
        return portraits.hero(model)
    return next(
        each for each in (model.profile.art, model.kind, "monster") if each in portraits.PORTRAITS
    )


def board(view: View, level: int) -> list[Shape]:
    known, dungeon = view.known, view.known.dungeon
    if not 0 <= level < len(dungeon.levels):
        return []
    shapes = list(_built(dungeon, level))
    for tile in (dungeon.tiles[number] for number in dungeon.levels[level].tiles):
        for number in tile.features:
            shapes += _feature(known, dungeon.features[number])
    shapes += (_pile(known, pile) for pile in known.piles if level_of(pile.at) == level)
    shapes += _models(known, level)
    return shapes


@by_content(64)  # it seldom changes
def _built(dungeon: Dungeon, level: int) -> tuple[Shape, ...]:
    return (*_sections(dungeon, level), *_fog(dungeon, level))


def _sections(dungeon: Dungeon, level: int) -> Iterator[Shape]:
    for tile in (dungeon.tiles[number] for number in dungeon.levels[level].tiles):
        ways = dungeon.exits_of(tile)
        gaps = frozenset(side for way in ways for a, b in way.sides for side in ((a, b), (b, a)))
        yield from _section(tile.id, tile.box, _tone(tile), _title(tile), gaps)
        yield from (_door(way) for way in ways if way.is_door and way.tile == tile.id)


def _tone(tile: Tile) -> int:
    tones = _TONES.get(tile.sort, (0,)) if tile.kind == "room" else (0,)
    return tones[tile.id % len(tones)]


def _title(tile: Tile) -> str:
    return f"{upper_first(tile.kind)}, {tile.box.width} across by {tile.box.height} down"


@lru_cache(maxsize=2048)
def _section(
    number: int, box: Box, tone: int, title: str, gaps: frozenset[tuple[Square, Square]]
) -> tuple[Floor, Walls]:
    """Its walls run clockwise, broken at each exit."""
    runs: list[tuple[Point, Point]] = []
    square, (x, y) = box.first, _cell(box.first)
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        along, out = dx + dy * STRIDE, dy - dx * STRIDE
        row = [square + n * along for n in range(box.width if dx else box.height)]
        for is_gap, run in groupby((each, each + out) in gaps for each in row):
            start, length = (x, y), len(list(run))
            x, y = x + dx * length, y + dy * length
            if not is_gap:
                runs.append((start, (x, y)))
        square = row[-1]
    ground = Floor(f"floor:{number}", cells(box.all_squares()), tone, title)
    return ground, Walls(f"walls:{number}", tuple(runs))


def _door(way: Exit) -> Prop:
    state = "open" if way.is_open else "shut"
    title = f"{'Secret door' if way.secret else 'Door'}, {state}"
    return Prop(
        f"door:{way.id}",
        f"{'secret-door' if way.secret else 'door'}-{state}",
        middle(way.sides[0]),
        (1.3, 1.3),
        _DEGREES[way.facing],
        title + ", unexplored" * (way.beyond is None),
        on_wall=True,
    )


def _fog(dungeon: Dungeon, level: int) -> Iterator[Highlight]:
    for way in (dungeon.exits[number] for number in dungeon.levels[level].unexplored):
        yield Highlight(f"fog:{way.id}", "fog", cells(outside for _, outside in way.sides))


def _feature(known: Known, feature: Feature) -> Iterator[Shape]:
    kind, name, at = feature.kind, f"feature:{feature.id}", centre(feature.at)
    title = upper_first(names.feature(feature))
    if kind == "trap":
        yield Highlight(f"{name}:barred", "danger", cells(feature.area))
    match kind:
        case "stairs-out" | "stairs-down":
            side = 2 if feature.squares else 1
            yield Prop(name, kind, middle(feature.area), (side - 0.12, side - 0.12), title=title)
        case "portcullis":
            yield from _portcullis(feature)
        case "chasm":
            turn = 0 if feature.area[1] - feature.area[0] in (1, -1) else 90
            yield Prop(name, kind, middle(feature.area), (len(feature.area), 1), turn, title)
            if feature.crossing:
                place = centre(feature.crossing)
                yield Prop(f"{name}:bridge", "bridge", place, (1, 1.3), turn, "Rope bridge")
        case "gas" | "rats" | "bats" | "mould":
            title += f", {feature.count} left" * (kind == "rats")
            for square in feature.area:
                x, y = _cell(square)
                size, turn = 1.5 if kind == "gas" else 1, (x * 7 + y * y * 3 + x * y) % 4 * 90
                label = title * (square == feature.at)
                place, is_aloft = centre(square), kind in ("gas", "bats")
                yield Prop(f"{name}:{x}:{y}", kind, place, (size, size), turn, label, is_aloft)
        case "fireball":
            yield Highlight(f"{name}:template", "template", cells(feature.area))
            yield Prop(name, kind, at, (2, 2), title="Roaming fireball", on_wall=True)
        case "trap":
            yield Prop(name, f"trap-{feature.trap}", at, (0.86, 0.86), 0, f"{title}, spotted", True)
        case _ if kind in _CAPTIVES:
            yield Prop(name, kind, at, (0.76, 0.76), title=title)
        case _:
            look = f"{kind}-spent" if feature.spent and kind in _SPENT else kind
            title += f", {_SPENT[kind]}" if look != kind else ""
            title += f", {feature.count} left" * (kind == "mushrooms")
            title += f", holding {known.prize}" * (feature.prize and not feature.spent)
            size = 1.2 if kind in ("pool", "magic-circle", "throne") else 0.9
            look = look.replace("statue", "plinth")  # the plain id is the monster's
            yield Prop(name, look, at, (size, size), title=title)
            yield from _fittings(feature)


def _fittings(feature: Feature) -> Iterator[Shape]:
    name, (x, y) = f"feature:{feature.id}", centre(feature.at)
    if feature.trap:
        title = f"{upper_first(names.trap(feature.trap))}, spotted"
        place = x + 0.2, y - 0.2
        yield Prop(f"{name}:trap", f"trap-{feature.trap}", place, (0.56, 0.56), 0, title, True)
    elif feature.prize and not feature.spent:
        yield Highlight(f"{name}:prize", "goal", cells(feature.area))
    if feature.kind == "grate" and feature.roped:
        yield Prop(f"{name}:rope", "rope", (x, y), (0.7, 0.7), title="Rope", on_wall=True)


def _portcullis(gate: Feature) -> Iterator[Prop]:
    look = "portcullis-raised" if gate.raised else "portcullis"
    title = f"Portcullis, {'raised' if gate.raised else 'lowered'}"
    (ax, ay), (bx, by) = cells(gate.sides[0] if gate.sides else gate.area[:2])
    turn = round(degrees(atan2(by - ay, bx - ax))) + 90 * bool(gate.sides)
    places = map(middle, gate.sides) if gate.sides else map(centre, gate.area)
    size = hypot(bx - ax, by - ay), 1
    for n, place in enumerate(places):
        yield Prop(f"feature:{gate.id}:{n}", look, place, size, turn, title, on_wall=True)


def _pile(known: Known, pile: Pile) -> Prop:
    owner = known.model(pile.owner)
    title = f"{owner.name}'s goods" if owner else "Left here"
    return Prop(
        f"pile:{pile.id}",
        "goods" if pile.gear else "treasure",
        centre(pile.at),
        title=f"{title}: {names.goods(pile.gold, pile.gear) or 'nothing'}",
        on_wall=True,
    )


def _models(known: Known, level: int) -> Iterator[Shape]:
    placed = (model for model in (*known.party, *known.monsters) if model.at)
    for model in sorted(placed, key=lambda model: bool(model.carried_by)):
        if level_of(model.at) != level:
            continue
        if model.status == "alive":
            yield _token(known, model, model.at)
        else:
            title = f"The body of {model.name}"
            yield Prop(f"body:{model.id}", "body", centre(model.at), (0.9, 0.9), title=title)
    for band in known.lairs:
        for monster in band.monsters:
            if (at := monster.at or monster.met_at) and level_of(at) == level:
                yield _token(known, monster, at, waiting=True)


def _token(known: Known, model: Model, at: Square, waiting: bool = False) -> Token:
    (x, y), most = centre(at), model.stats["w"]
    conditions = dict.fromkeys(effect.kind for effect in model.effects)
    is_out = model.wounds <= 0
    states = ["knocked out"] * is_out + ["carried"] * bool(model.carried_by)
    states += ["lying in wait"] * waiting + ["on the throne"] * model.seated
    states += [names.CONDITIONS[condition][0].lower() for condition in conditions]
    badges = ["knocked-out"] * is_out + list(conditions)
    if model.role == "hero" and model.id == known.leader:
        states.append("Leader")
    return Token(
        model.id,
        art(model),
        (x + 0.26, y - 0.26) if model.carried_by else (x, y),
        ", ".join([model.name, f"{model.wounds} of {names.wounds(most)}", *states]),
        friendly=model.role != "monster",
        health=(max(model.wounds, 0), most),
        badges=tuple(f"badge-{badge}" for badge in badges),
        active=model.id == known.active and not known.outcome,
        named=model.character or model.seated,
        diameter=0.5 if model.carried_by else 0.84,
        faded=waiting or not model.is_conscious,
        name=model.name,
        seat=model.seat,
        piece=model.profile.piece if model.profile else "",
    )
