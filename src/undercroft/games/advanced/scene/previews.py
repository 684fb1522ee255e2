"""What pointing at the board means."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.buttons import menu
from undercroft.core.screen.message import listed, say
from undercroft.core.screen.scene import Button, Gesture, Point, Preview, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.dungeon.tiles import STEP, UNDERFOOT, Exit, level_of
from undercroft.games.advanced.orders.actor import Actor, playing
from undercroft.games.advanced.rules import melee, routes
from undercroft.games.advanced.scene import (
    attacking,
    descriptions,
    feature_previews,
    game_master,
    levels,
    march_previews,
    menus,
    placing,
    sheets,
    walking,
)
from undercroft.games.advanced.scene.feature_previews import Via
from undercroft.games.advanced.scene.shapes import centre, square_at
from undercroft.games.advanced.state import MASTER, Known, Model, View
from undercroft.space.grid import Square

_DOOR_DEPTH = 0.22  # from its wall


def preview(view: View, viewer: Viewer, gesture: Gesture) -> Preview:
    known = view.known
    if known.phase == "town":
        return Preview()
    level = levels.shown(known, viewer)
    square, actor = square_at(gesture.at, level), playing(view, viewer)
    model = _model_at(known, square)
    kind, _, name = gesture.tool.partition(":")
    if known.is_placing:
        return placing.preview(view, viewer, square, name) or _looked_at(known, model)
    if kind == game_master.ARM:
        return game_master.trap_on(view, viewer, square)
    if actor and kind == game_master.PLAY and (picked := known.model(name)):
        actor = actor.playing(picked)
    if not actor or level_of(actor.model.at) != level:
        return _looked_at(known, model)
    via = [each for point in gesture.via if (each := square_at(point, level)) != square]
    if kind == menus.CAST:
        return _aimed(actor, name, square, model)
    if model and any(model is enemy for enemy in melee.targets(known, actor.model)):
        return attacking.at_enemy(actor, model, via)
    door = _door_at(known, gesture.at, square)
    if door and not door.is_open:
        return walking.merged(feature_previews.at_door(actor, door, via))
    if model and model.life == "alive":
        return _at_friend(actor, model, via)
    readings = (
        [*feature_previews.at_fallen(actor, model, via)] if model and actor.seat != MASTER else []
    )
    shutting = feature_previews.at_door(actor, door, via) if door else []
    return walking.merged([*_at_square(actor, square, via, readings), *shutting])


def explain(actor: Actor, action: Action) -> Preview:
    if not isinstance(action, do.Move):
        return descriptions.preview(actor, action)
    way = actor.way
    reading = walking.walk(actor, action.path or way.route(way.ground.window.bit(action.to)))
    buttons = tuple(replace(each, command=actor.command(action)) for each in reading.buttons)
    return replace(reading, title=say("Move {who} here", who=actor.model.noun()), buttons=buttons)


def _model_at(known: Known, square: Square) -> Model | None:
    here = [m for m in (*known.standing, *known.party) if m.at == square and not m.carried_by]
    return here[0] if here and square else None


def _looked_at(known: Known, model: Model | None) -> Preview:
    return Preview(model.noun(), lines=sheets.lines(known, model)) if model else Preview()


def _door_at(known: Known, point: Point, square: Square) -> Exit | None:
    """The one under the pointer. Fingers are fat, so the dark behind a door means it too."""
    dungeon = known.dungeon
    is_dark = not dungeon.tile_at(square)
    tiles = filter(None, (dungeon.tile_at(square + step) for step in (0, *STEP.values())))
    for door in (way for tile in tiles for way in dungeon.exits_of(tile) if way.is_door):
        a, b = door.sides[0]
        axis = int(abs(a - b) != 1)
        gap = abs(point[axis] - (centre(a)[axis] + centre(b)[axis]) / 2)
        if square in (a, b) and (is_dark or gap <= _DOOR_DEPTH):
            return door
    return None


def _aimed(actor: Actor, source: str, square: Square, model: Model | None) -> Preview:
    name, _, item = source.partition(" ")
    if not (spell := actor.known.catalogue.abilities.get(name)):
        return Preview()
    if spell.target in ("template", "section", "exit"):
        return descriptions.preview(actor, do.Cast(actor.id, name, square=square, item=item))
    return descriptions.preview(
        actor, do.Cast(actor.id, name, model.id if model else "", item=item)
    )


def _at_friend(actor: Actor, friend: Model, via: Via) -> Preview:
    seen = _looked_at(actor.known, friend)
    if actor.seat == MASTER:
        return replace(seen, buttons=game_master.picking(actor, friend))
    if not friend.is_conscious:
        reading = walking.merged(feature_previews.at_fallen(actor, friend, via))
        return replace(reading, lines=(*reading.lines, *seen.lines))
    offers = menus.for_friend(actor, friend)
    if friend is actor.model:
        underfoot = [r for r in _at_things(actor, friend.at, ()) if r.buttons]
        offers += [reading.buttons[0] for reading in underfoot]
    # Under one menu, so that a click on a friend never spends anything by itself.
    buttons: tuple[Button, ...] = (
        (menu(say("{who}…", who=friend.noun()), offers),) if offers else ()
    )
    pick = do.Activate(friend.id)
    if friend.seat in actor.held and friend is not actor.model and not friend.is_thrall:
        if refusal := actor.refusal(pick):
            return replace(seen, buttons=buttons, refusal=refusal)
        buttons = (descriptions.button(actor, pick), *buttons)
    return replace(seen, title=buttons[0].label if buttons else seen.title, buttons=buttons)


def _at_things(actor: Actor, square: Square, via: Via, underfoot: bool = False) -> list[Preview]:
    known = actor.known
    if actor.seat == MASTER:
        return []
    piles = [] if underfoot else [pile for pile in known.piles if pile.at == square]
    features = [
        feature
        for feature in known.dungeon.features_near(square, 1)
        if square in feature.area and (feature.kind in UNDERFOOT) == underfoot
    ]
    return [
        *(reading for pile in piles for reading in feature_previews.at_pile(actor, pile, via)),
        *(
            reading
            for each in features
            for reading in feature_previews.at_feature(actor, each, square, via)
        ),
    ]


def _at_square(actor: Actor, square: Square, via: Via, bodies: list[Preview]) -> list[Preview]:
    known = actor.known
    if not known.dungeon.tile_at(square):
        return _in_the_dark(actor, square)
    if routes.is_in_pit(known, actor.model):
        climb = descriptions.preview(actor, do.Climb(actor.id, square))
        if climb.buttons or not actor.is_exploring:
            return [climb]
    things = [*_at_things(actor, square, via), *bodies]
    walks = _walks(actor, square, via)
    if things and not any(reading.buttons for reading in things) and walks[0].buttons:
        reason = things[0].refusal.reason if things[0].refusal else ""
        walks[0] = replace(
            walks[0], lines=(*walks[0].lines, listed([things[0].title, reason], ": "))
        )
    return [*things, *walks, *_at_things(actor, square, via, underfoot=True)]


def _walks(actor: Actor, square: Square, via: Via) -> list[Preview]:
    path = walking.path_to(actor, [square], via)
    if not actor.is_exploring:
        return [walking.walk(actor, path)] if path else walking.toward(actor, [square])
    has_company = bool(actor.company[1:])
    title = say("Move only {who}", who=actor.model.noun()) if has_company else say("Move here")
    own = (
        walking.walk(actor, path, title)
        if path
        else march_previews.alone(actor, [square], None, title)
    )
    ground = routes.walker(actor.known, actor.model).ground
    bit = ground.window.bit(square)
    if bit & (ground.blocked | ground.barred | ground.grille | ground.chasm & ~ground.crossings):
        return [Preview(refusal=actor.way.obstruction(square))]
    if via or not has_company or bit & ground.pits:
        return [own]
    return [march_previews.to_square(actor, [square]), own]


def _in_the_dark(actor: Actor, square: Square) -> list[Preview]:
    """Just past an unexplored opening means the junction that it leads from."""
    dungeon = actor.known.dungeon
    for way in dungeon.unexplored(actor.model.at):
        for inside, outside in way.sides:
            if square in (outside, 2 * outside - inside) and not way.is_door:
                return _walks(actor, inside, ())
    if any(dungeon.tile_at(square + step) for step in STEP.values()):
        return [Preview(refusal=Refusal("AHQ-EXP-8", say("That is beyond the wall.")))]
    return []
