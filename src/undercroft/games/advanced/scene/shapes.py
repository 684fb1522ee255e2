"""One level as shapes. It reads only what everybody knows, whoever is looking."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from math import atan2, degrees, floor, hypot

from msgspec.structs import replace

from undercroft.core.engine.lazy import by_content
from undercroft.core.screen.message import Term, Text, capital, listed, say, written
from undercroft.core.screen.scene import Cell, Floor, Highlight, Point, Prop, Shape, Token, Walls
from undercroft.games.advanced import portraits
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.tiles import (
    BAND,
    DESIGNED,
    Dungeon,
    Exit,
    Facing,
    Feature,
    Tile,
    TileKind,
    level_of,
    origin,
)
from undercroft.games.advanced.entries import Trap
from undercroft.games.advanced.scene import glossary, names
from undercroft.games.advanced.state import Known, Model, Pile, View
from undercroft.space.grid import Square
from undercroft.space.window import STRIDE, Box, xy

_TONES = {
    "normal": (1, 5, 10),
    "hazard": (2, 7, 15),
    "lair": (3, 8),
    "quest": (4, 6),
    DESIGNED: (9, 11, 12),
}
# Art is drawn facing south.
DEGREES: dict[Facing, int] = {"south": 0, "west": 90, "north": 180, "east": 270}
_SPENT = {
    "chest": say("open"),
    "statue": say("without its ruby"),
    "magic-circle": say("spent"),
    "trapdoor": say("open"),
    "device": say("used"),
}
_SECTIONS: dict[TileKind, Text] = {
    "passage": say("passage"),
    "junction": say("junction"),
    "stairs": say("stairs"),
    "room": say("room"),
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
        yield from section(tile.id, tile.box, _tone(tile), tile.kind, gaps, tile.name)
        yield from (_door(way) for way in ways if way.is_door and way.tile == tile.id)


def _tone(tile: Tile) -> int:
    tones = _TONES.get(tile.sort, (0,)) if tile.kind == "room" else (0,)
    return tones[tile.id % len(tones)]


@lru_cache(maxsize=2048)
def section(
    number: int | str,
    box: Box,
    tone: int,
    kind: TileKind,
    gaps: frozenset[tuple[Square, Square]],
    name: str = "",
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
    noun, size = _SECTIONS[kind], say("{x} across by {y} down", x=box.width, y=box.height)
    title = listed([capital(written(name) or noun), size], ", ")
    ground = Floor(f"floor:{number}", cells(box.all_squares()), tone, title, noun=noun, detail=size)
    return ground, Walls(f"walls:{number}", tuple(runs))


def _named(prop: Prop, noun: Text, *states: Text) -> Prop:
    """Only the first of its states bears on which piece to lay."""
    parts = [capital(noun), *filter(None, states)]
    name = listed(parts[:2], ", ") if parts[2:] else ""
    return replace(
        prop, title=listed(parts, ", "), name=name, landmark=say("the {thing}", thing=noun)
    )


def _door(way: Exit) -> Prop:
    art = f"{'secret-door' if way.secret else 'door'}-{'open' if way.is_open else 'shut'}"
    prop = Prop(
        f"door:{way.id}", art, middle(way.sides[0]), (1.3, 1.3), DEGREES[way.facing], on_wall=True
    )
    return _named(
        prop,
        say("secret door") if way.secret else say("door"),
        say("open") if way.is_open else say("shut"),
        say("unexplored") if way.beyond is None else "",
    )


def _fog(dungeon: Dungeon, level: int) -> Iterator[Highlight]:
    for way in (dungeon.exits[number] for number in dungeon.levels[level].unexplored):
        yield Highlight(f"fog:{way.id}", "fog", cells(outside for _, outside in way.sides))


def _feature(known: Known, feature: Feature) -> Iterator[Shape]:
    catalogue, kind = known.catalogue, feature.kind
    name, at, noun = f"feature:{feature.id}", centre(feature.at), names.feature(catalogue, feature)
    left = say("{count} left", count=feature.count) if kind in ("rats", "mushrooms") else ""
    hazard = None if kind in names.FEATURES else catalogue.hazards.get(feature.entry)
    art = (hazard and hazard.art) or kind
    match kind:
        case "stairs-out" | "stairs-down":
            side = (2 if feature.squares else 1) - 0.12
            art = "way-out" if feature.leads_out else kind
            yield _named(Prop(name, art, middle(feature.area), (side, side)), noun)
        case "portcullis":
            yield from _portcullis(feature)
        case "chasm":
            turn = 0 if feature.area[1] - feature.area[0] in (1, -1) else 90
            yield _named(Prop(name, art, middle(feature.area), (len(feature.area), 1), turn), noun)
            if feature.crossing:
                bridge = Prop(f"{name}:bridge", "bridge", centre(feature.crossing), (1, 1.3), turn)
                yield _named(bridge, say("rope bridge"))
        case "gas" | "rats" | "bats" | "mould":
            size, is_aloft = 1.5 if kind == "gas" else 1, kind in ("gas", "bats")
            for square in feature.area:
                x, y = _cell(square)
                turn = (x * 7 + y * y * 3 + x * y) % 4 * 90
                prop = Prop(
                    f"{name}:{x}:{y}", art, centre(square), (size, size), turn, "", is_aloft
                )
                yield _named(prop, noun, left) if square == feature.at else prop
        case "fireball":
            yield Highlight(f"{name}:template", "template", cells(feature.area))
            yield _named(Prop(name, kind, at, (2, 2), on_wall=True), say("roaming fireball"))
        case "trap":
            yield Highlight(f"{name}:barred", "danger", cells(feature.area))
            yield _trap(name, catalogue.traps[feature.trap], at, 0.86)
        case "captive" | "stranger" if hazard:
            face = portraits.profile(catalogue, catalogue.followers[hazard.follower])
            yield _named(Prop(name, face, at, (0.76, 0.76)), noun)
        case _:
            spent = _SPENT.get(kind, "") if feature.spent else ""
            if art == kind:  # the symbol "statue" is the monster
                art = art.replace("statue", "plinth") + "-spent" * bool(spent)
            size = 1.2 if kind in ("pool", "magic-circle", "throne") else 0.9
            holding = say("holding {prize}", prize=written(known.prize))
            holds = names.only(holding, feature.prize and not feature.spent)
            yield _named(Prop(name, art, at, (size, size)), noun, spent, left, *holds)
            yield from _fittings(catalogue, feature)


def _trap(name: str, trap: Trap, at: Point, size: float) -> Prop:
    prop = Prop(name, trap.art or trap.id, at, (size, size), on_wall=True)
    return _named(prop, trap.thing(), say("spotted"))


def _fittings(catalogue: Catalogue, feature: Feature) -> Iterator[Shape]:
    name, (x, y) = f"feature:{feature.id}", centre(feature.at)
    if feature.trap:
        yield _trap(f"{name}:trap", catalogue.traps[feature.trap], (x + 0.2, y - 0.2), 0.56)
    elif feature.prize and not feature.spent:
        yield Highlight(f"{name}:prize", "goal", cells(feature.area))
    if feature.kind == "grate" and feature.roped:
        yield _named(Prop(f"{name}:rope", "rope", (x, y), (0.7, 0.7), on_wall=True), say("rope"))


def _portcullis(gate: Feature) -> Iterator[Prop]:
    look = "portcullis-raised" if gate.raised else "portcullis"
    state = say("raised") if gate.raised else say("lowered")
    (ax, ay), (bx, by) = cells(gate.sides[0] if gate.sides else gate.area[:2])
    turn = round(degrees(atan2(by - ay, bx - ax))) + 90 * bool(gate.sides)
    places = map(middle, gate.sides) if gate.sides else map(centre, gate.area)
    size = hypot(bx - ax, by - ay), 1
    for n, place in enumerate(places):
        prop = Prop(f"feature:{gate.id}:{n}", look, place, size, turn, on_wall=True)
        yield _named(prop, say("portcullis"), state)


def _pile(known: Known, pile: Pile) -> Prop:
    owner = known.model(pile.owner)
    title = say("{Owner}'s goods", owner=owner.noun()) if owner else say("Left here")
    return Prop(
        f"pile:{pile.id}",
        "goods" if pile.gear else "treasure",
        centre(pile.at),
        title=listed(
            [title, names.goods(known.catalogue, pile.gold, pile.gear) or say("nothing")], ": "
        ),
        on_wall=True,
        landmark=say("{owner}'s goods", owner=owner.noun()) if owner else say("the goods"),
    )


def _models(known: Known, level: int) -> Iterator[Shape]:
    placed = (model for model in (*known.party, *known.monsters) if model.at)
    for model in sorted(placed, key=lambda model: bool(model.carried_by)):
        if level_of(model.at) != level:
            continue
        if model.life == "alive":
            is_active = model.id == known.active and not known.outcome
            yield _token(model, model.at, is_active, model.id == known.leader)
        else:
            body = say("the body of {who}", who=model.noun())
            place = centre(model.at)
            yield Prop(
                f"body:{model.id}", "body", place, (0.9, 0.9), 0, capital(body), landmark=body
            )
    for band in known.lairs:
        for monster in band.monsters:
            if (at := monster.at or monster.met_at) and level_of(at) == level:
                is_active = monster.id == known.active and not known.outcome
                yield _token(monster, at, is_active, leads=False, waiting=True)


@by_content(1024)  # most are as they were at the last move
def _token(model: Model, at: Square, active: bool, leads: bool, waiting: bool = False) -> Token:
    (x, y), most = centre(at), model.stats["w"]
    held = [glossary.lasting(model.catalogue, each)[0] for each in glossary.shown(model)]
    is_out = model.wounds <= 0
    states = [
        say("{left} of {most}", left=model.wounds, most=names.wounds(most)),
        *names.only(say("knocked out"), is_out),
        *names.only(say("carried"), model.carried_by),
        *names.only(say("lying in wait"), waiting),
        *names.only(say("on the throne"), model.seated),
        *names.only(
            say("to be slain") if model.role == "monster" else say("to be rescued"), model.wanted
        ),
        *(Term(each.name.lower()) for each in held),
        *names.only(say("Leader"), model.role == "hero" and leads),
    ]
    badges = ["badge-knocked-out"] * is_out + [each.art or "badge-empowered" for each in held]
    return Token(
        model.id,
        portraits.of(model),
        (x + 0.26, y - 0.26) if model.carried_by else (x, y),
        listed([model.noun(), *states], ", "),
        friendly=model.role != "monster",
        health=(max(model.wounds, 0), most),
        badges=tuple(badges),
        active=active,
        named=model.character or model.seated or model.wanted,
        diameter=0.5 if model.carried_by else 0.84,
        faded=waiting or not model.is_conscious,
        name=model.noun(),
        seat=model.seat,
        piece=written(model.profile.piece) if model.profile else "",
    )
