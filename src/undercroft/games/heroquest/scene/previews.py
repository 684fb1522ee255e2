"""What pointing at the board means."""

from itertools import pairwise

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.buttons import menu
from undercroft.core.screen.message import listed, say, written
from undercroft.core.screen.scene import Gesture, Point, Preview, Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.orders.actor import Actor, playing
from undercroft.games.heroquest.rules import figures, furniture, searching, spells, traps, treasure
from undercroft.games.heroquest.rules.floor import pieces
from undercroft.games.heroquest.rules.quest import crossing
from undercroft.games.heroquest.rules.routes import FAR
from undercroft.games.heroquest.scene import (
    aims,
    attack_previews,
    descriptions,
    floor_previews,
    levels,
    master_turn,
    menus,
    names,
    party_previews,
    sheets,
    unseen,
    walk_previews,
)
from undercroft.games.heroquest.scene.minion import minions
from undercroft.games.heroquest.scene.shapes import middle, square_at
from undercroft.games.heroquest.scene.walk_previews import Via
from undercroft.games.heroquest.state import Door, Figure, Hero, Known, Monster, Piece, Trap, View
from undercroft.space.grid import Square, first_in

_DOOR_DEPTH, _DOOR_WIDTH = 0.22, 0.45  # from its middle: across its wall, and along it


def preview(view: View, viewer: Viewer, gesture: Gesture) -> Preview:
    found, square = _preview(view, viewer, gesture), square_at(view.known.board, gesture.at)
    if square is None or gesture.tool or levels.turned_to(view, viewer) is not None:
        return found
    return floor_previews.annotated(found, view.known, square)


def _preview(view: View, viewer: Viewer, gesture: Gesture) -> Preview:
    known, actor, square = (
        view.known,
        playing(view, viewer),
        square_at(view.known.board, gesture.at),
    )
    if square is None or (known.phase != "play" and not view.hidden):
        return Preview()
    if (other := levels.turned_to(view, viewer)) is not None:
        figure = _figure_at(other.known, square)
        seen = _looked_at(other.known, figure) if figure else Preview()
        return unseen.annotated(seen, other.known, other.hidden, square) if other.hidden else seen
    figure = _figure_at(known, square)
    via = [
        each
        for at in gesture.via
        if (each := square_at(known.board, at)) is not None and each != square
    ]
    if not actor:
        seen = _looked_at(known, figure) if figure else Preview()
        if horde := minions(view, viewer):
            origin = square_at(view.known.board, gesture.origin) if gesture.origin else None
            seen = master_turn.preview(horde, square, via, gesture.tool, origin) or seen
        is_aiming = gesture.tool and seen.buttons
        if view.hidden and not is_aiming:
            return unseen.annotated(seen, known, view.hidden, square)
        return seen
    # Fingers are fat: the square behind a shut door means the door, and with a tool either side.
    is_behind = not known.floor >> square & 1 and not actor.way.blind
    door = _door_at(known, gesture.at, square, is_behind or bool(gesture.tool))
    if gesture.tool and gesture.tool != menus.ATTACK:
        return _with_tool(actor, gesture.tool, figure, door, via)
    if isinstance(figure, Monster):
        return attack_previews.at_monster(actor, figure, via)
    if gesture.tool:
        return Preview(say("Attack"), refusal=Refusal("HQ-FIGHT-2", say("Choose a monster.")))
    if door:
        return walk_previews.merged(_at_door(actor, door, via))
    if isinstance(figure, Hero):
        return _at_hero(actor, figure, via)
    return walk_previews.merged(_at_square(actor, square, via))


def explain(actor: Actor, action: Action) -> Preview:
    if not isinstance(action, do.Move):
        return descriptions.preview(actor, action)
    reading = walk_previews.walk(
        actor, action.path or actor.way.route(1 << action.to), title=say("Move here")
    )
    buttons = tuple(replace(each, command=actor.command(action)) for each in reading.buttons)
    return replace(reading, buttons=buttons)


def _figure_at(known: Known, square: Square) -> Figure | None:
    here = [figure for figure in known.figures if square in figure.ends]
    return next(
        (figure for figure in here if figure.id == known.playing), here[0] if here else None
    )


def _door_at(known: Known, point: Point, square: Square, anywhere: bool) -> Door | None:
    """The shut door under the pointer or, with `anywhere`, the square's nearest."""
    found = []
    for door in known.doors:
        if not door.is_open and square in (door.a, door.b):
            x, y = middle(known.board, door.sides)
            dx, dy = abs(point[0] - x), abs(point[1] - y)
            across, along = (dx, dy) if door.b - door.a == 1 else (dy, dx)
            if anywhere or (across <= _DOOR_DEPTH and along <= _DOOR_WIDTH):
                found.append((across, door))
    return min(found, key=lambda each: each[0])[1] if found else None


def _looked_at(known: Known, figure: Figure) -> Preview:
    if isinstance(figure, Monster):
        return Preview(written(figure.name), lines=sheets.monster_lines(known, figure))
    numbers = listed([sheets.body(figure), sheets.dice_line(known, figure)], " · ")
    return Preview(written(figure.name), lines=(numbers,))


def _with_tool(
    actor: Actor, tool: str, figure: Figure | None, door: Door | None, via: Via
) -> Preview:
    kind, _, name = tool.partition(":")
    spell = next(
        (s for s in spells.castable(actor.view, actor.hero) if (kind, name) == (menus.CAST, s.id)),
        None,
    )
    item = figures.carried(actor.hero, name) if kind == menus.USE else None
    if spell and spell.target.or_door and door and not isinstance(figure, Monster):
        return descriptions.preview(actor, do.Cast(name, door=(door.a, door.b)))
    if not (card := spell or item):
        return Preview()
    action = do.Cast(name) if spell else do.Use(name)
    if not figure or not actor.known.figure(figure.id):
        return Preview(card.noun(), refusal=actor.refusal(action))
    return attack_previews.aimed(actor, replace(action, target=figure.id), figure, via)


def _at_door(actor: Actor, door: Door, via: Via) -> list[Preview]:
    first, *shortcuts = walk_previews.errand(actor, do.Open(door.a, door.b), door.sides, via)
    together = party_previews.to_door(actor, door)
    return _best_first([first, *together, *shortcuts, *walk_previews.this_turn_only(first)])


def _at_hero(actor: Actor, hero: Hero, via: Via) -> Preview:
    known, seen = actor.known, _looked_at(actor.known, hero)
    if hero in known.prisoners:
        near = known.edges.beside(1 << hero.at)
        return walk_previews.merged(walk_previews.errand(actor, do.Free(hero.id), near, via))
    if hero is actor.hero and not actor.refusal(do.Cross()):
        return walk_previews.merged(_at_passage(actor, hero.at, ()))
    if hero is actor.hero and known.exit >> hero.at & 1 and not aims.outstanding(known):
        return walk_previews.merged(_at_exit(actor, hero.at, ()))
    if hero is not actor.hero and actor.way.stops >> hero.at & 1:  # HQ-OPT-4
        return walk_previews.merged(_at_square(actor, hero.at, via))
    # Under one menu, so that a click on a friend never does anything by itself.
    offers = [*menus.for_friend(actor, hero)]
    if not known.trap_squares >> hero.at & 1:
        gather = party_previews.to_square(actor, hero.at, say("Gather the party here"))
        offers += [reading.buttons[0] for reading in gather]
    if offers:
        return replace(seen, buttons=(menu(say("{name}…", name=written(hero.name)), offers),))
    if hero is actor.hero:
        return seen
    return replace(seen, refusal=walk_previews.no_way(actor, 1 << hero.at))


def _at_square(actor: Actor, square: Square, via: Via) -> list[Preview]:
    known, here = actor.known, 1 << square
    piece, trap = furniture.at(known, square), known.trap(square)
    spot = piece.footprint if piece else here
    takings = [
        reading
        for pile in known.piles
        if spot >> pile.at & 1
        for reading in walk_previews.errand(
            actor, do.PickUp(pile.id), treasure.taken_from(known, pile), via
        )
    ]
    if piece and known.furniture & here:
        return takings or _at_furniture(actor, piece, via)
    if trap and trap.is_in_furniture:  # in a piece that has been pushed aside (HQ-FAQ-1)
        disarming = _disarming(actor, trap, via)
        return _best_first([*takings, *disarming, *_at_floor(actor, square, via)])
    if trap:
        return _best_first([*takings, *_at_trap(actor, trap, via)])
    if crossing.passage_at(known.passages, square) and known.open_floor & here:
        return _best_first([*takings, *_at_passage(actor, square, via)])
    if known.exit & here:
        return _best_first([*takings, *_at_exit(actor, square, via)])
    if (known.open_floor | (known.barred & actor.way.through)) & here:
        work = _working(actor, known.piece(square), via)
        return _best_first([*takings, *work, *_at_floor(actor, square, via)])
    if known.barred & here:
        return [Preview(refusal=Refusal("HQ-X-18", say("Nobody can enter it.")))]
    if actor.way.blind & actor.at_best.reach() & here:
        return walk_previews.walks(actor, here, title=say("Pass through"), via=via)
    if (known.rock | known.blocks) & here:
        title = say("Solid rock") if known.rock & here else say("Blocked square")
        return [Preview(title, refusal=Refusal("HQ-MAP-3", say("Nobody can enter it.")))]
    if brink := known.edges.beside(here) & known.open_floor:
        return walk_previews.walks(actor, brink, title=say("Go and look"), via=via)
    return [Preview()]


def _best_first(readings: list[Preview]) -> list[Preview]:
    """If the first reading is refused and another is not, that one leads, and says why."""
    first, rest = readings[0], [reading for reading in readings[1:] if reading.buttons]
    if first.buttons or not rest or not first.refusal:
        return readings
    return [replace(rest[0], lines=(*rest[0].lines, first.refusal.reason)), *rest[1:]]


def _at_floor(actor: Actor, square: Square, via: Via) -> list[Preview]:
    first, *shortcuts = walk_previews.walks(actor, 1 << square, title=say("Move here"), via=via)
    if not first.buttons and (door := _door_before(actor, square)):
        first, *others = _at_door(actor, door, ())
        return [
            replace(first, lines=(*first.lines, say("The way there is through this door."))),
            *others,
        ]
    together = (
        party_previews.to_square(actor, square, say("Move the party here")) if first.buttons else []
    )
    return [first, *together, *shortcuts, *walk_previews.this_turn_only(first)]


def _door_before(actor: Actor, square: Square) -> Door | None:
    """The first shut door on the way to a square that no open way leads to; never a stuck one."""
    known, way = actor.known, replace(actor.way, points=FAR)
    if way.edges.flood(1 << way.at, known.open_floor) >> square & 1:
        return None
    way = replace(way, edges=known.ways)
    doors = (known.door(a, b) for a, b in pairwise((way.at, *way.route(1 << square))))
    return next((door for door in doors if door and not door.is_open), None)


def _at_trap(actor: Actor, trap: Trap, via: Via) -> list[Preview]:
    title = (
        say("Climb into the pit") if trap.sprung else say("Step on {trap}", trap=names.trap(trap))
    )
    stepping = walk_previews.walks(actor, 1 << trap.at, title=title, via=via)[0]
    if trap.entry.jump:
        hint = say("To jump it, choose a square beyond.")
        stepping = replace(stepping, lines=(*stepping.lines, hint))
    if trap.sprung:
        return [stepping]
    return [*_disarming(actor, trap, via), stepping]


def _disarming(actor: Actor, trap: Trap, via: Via) -> list[Preview]:
    near = traps.disarmed_from(actor.known, trap)
    return party_previews.to_trap(actor, trap) or walk_previews.errand(
        actor, do.Disarm(trap.at), near, via
    )


def _working(actor: Actor, piece: Piece | None, via: Via) -> list[Preview]:
    readings = []
    if piece and piece.entry.power:
        readings += walk_previews.errand(
            actor, do.UsePiece(piece.at), pieces.reached_from(piece), via
        )
    if piece and piece.entry.body:
        near = actor.known.edges.beside(piece.footprint)
        readings += walk_previews.errand(actor, do.Smash(piece.at), near, via)
    return readings


def _at_furniture(actor: Actor, piece: Piece, via: Via) -> list[Preview]:
    known, front = actor.known, piece.approach & actor.known.open_floor
    for trap in known.traps:
        if piece.footprint >> trap.at & 1:
            return _disarming(actor, trap, via)
    if work := _working(actor, piece, via):
        return _best_first(work)
    if piece.entry.role != "chest" or not front:
        refusal = Refusal("HQ-FAQ-1", say("Furniture blocks movement, but not sight."))
        return [Preview(piece.entry.noun(), refusal=refusal)]
    # From its front, so that whatever it holds is taken at once (HQ-LOOT-6).
    there = actor.next_turn(first_in(front))
    search = do.SearchTreasure(next(iter(searching.search_areas(there.known, there.hero))))
    readings = walk_previews.errand(actor, search, front, via)
    if readings[0].buttons or actor.refusal(search):
        return readings
    return [descriptions.preview(actor, search)]


def _at_passage(actor: Actor, square: Square, via: Via) -> list[Preview]:
    onward = walk_previews.errand(actor, do.Cross(), 1 << square, via)
    if actor.known.exit >> square & 1:
        return [*onward, *_at_exit(actor, square, via)]
    return onward if square == actor.hero.at else [*onward, *_at_floor(actor, square, via)]


def _at_exit(actor: Actor, square: Square, via: Via) -> list[Preview]:
    known = actor.known
    leaving = walk_previews.errand(actor, do.Leave(), known.exit, via)
    leaving[1:1] = party_previews.out(actor)
    if square == actor.hero.at:
        return leaving
    walking = _at_floor(actor, square, via)
    if aims.outstanding(known) and not actor.hero.is_captive:
        return [*walking, *leaving] if walking[0].buttons else walking
    return [*leaving, *walking]
