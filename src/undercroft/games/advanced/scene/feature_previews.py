"""What can be done with a door, a feature, a pile or a fallen friend, and by whom."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, listed, say
from undercroft.core.screen.scene import Preview
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Exit, Feature
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.rules import doors, gear, hazards, leaping, portcullis, routes, traps
from undercroft.games.advanced.scene import descriptions, labels, march_previews, names, walking
from undercroft.games.advanced.scene.shapes import centre, middle
from undercroft.games.advanced.state import Model, Pile
from undercroft.space.grid import Square
from undercroft.space.window import distance

Via = Sequence[Square]


def _beside(actor: Actor, squares: Sequence[Square]) -> list[Square]:
    """Where a model can stand on or next to them."""
    ground = terrain.around(actor.known.dungeon, squares[0])
    area = ground.window.mask(squares)
    return ground.window.squares((area | ground.edges.beside(area)) & ground.footing & ~ground.pits)


def _task(actor: Actor, action: Action, stands: Sequence[Square], via: Via = ()) -> Preview:
    """In this turn if it can be; else, out of combat, in as many as it takes."""
    now = walking.errand(actor, action, stands, via)
    if now.buttons or not actor.is_exploring:
        return now
    return march_previews.alone(actor, stands, action)


def _by_anyone(
    actor: Actor,
    action: Callable[[str], Action],
    stands: Sequence[Square],
    via: Via = (),
    merit: Callable[[Model], int] = lambda _: 0,
) -> list[Preview]:
    """In combat, the model whose go it is. Otherwise each Hero, the fittest first."""
    if not actor.is_exploring or via:
        return [_task(actor, action(actor.id), stands, via)]
    heroes = [m for m in actor.company if m.role == "hero" or m is actor.model]
    heroes.sort(key=lambda m: (merit(m), m is not actor.model))
    readings = []
    for hero in heroes:
        reading = _task(actor.playing(hero), action(hero.id), stands)
        title = (
            listed([reading.title, hero.noun()], ": ")
            if heroes[1:] and reading.buttons
            else reading.title
        )
        readings.append(walking.relabelled(replace(reading, title=title), title))
    return readings


def at_door(actor: Actor, door: Exit, via: Via = ()) -> list[Preview]:
    if gate := doors.bars(actor.known, door):
        return _at_portcullis(actor, gate)
    if door.is_open:
        return [walking.errand(actor, do.Shut(actor.id, door.id), door.sides[0], via)]
    own = walking.errand(actor, do.Open(actor.id, door.id), door.sides[0], via)
    if not actor.is_exploring:
        return [own, *([] if own.buttons else walking.toward(actor, door.sides[0]))]
    if via or (own.buttons and not actor.company[1:]):
        return [own]
    label = say("{Who} alone opens it", who=actor.model.noun())
    return [march_previews.to_door(actor, door), walking.relabelled(own, label)]


def at_feature(actor: Actor, feature: Feature, square: Square, via: Via = ()) -> list[Preview]:
    known, number, near = actor.known, feature.id, _beside(actor, feature.area)
    if feature.trap:
        trap = known.catalogue.traps[feature.trap]
        return _by_anyone(
            actor,
            lambda name: do.Disarm(name, number),
            near,
            via,
            lambda model: traps.needed(known, model, trap, disarming=True),
        )
    uses = [
        reading
        for item in reversed(hazards.ways(known, feature))
        for reading in _by_anyone(actor, _using(number, item), near, via)[: 1 if item else None]
    ]
    match feature.kind:
        case "chest":
            return _by_anyone(actor, lambda name: do.OpenChest(name, number), near, via)
        case "stairs-out" | "stairs-down" if actor.is_exploring:
            return [march_previews.to_stairs(actor, feature)]
        case "stairs-out" | "stairs-down":
            return [walking.errand(actor, do.TakeStairs(actor.id, number), near, via)]
        case "pit" | "chasm" if square != feature.crossing:
            return (
                [*uses, *_leaps(actor, square)]
                if uses and uses[0].buttons
                else _leaps(actor, square)
            )
        case "portcullis" if not feature.raised:
            return _at_portcullis(actor, feature)
    return uses


def _using(number: int, item: str) -> Callable[[str], Action]:
    return lambda name: do.Use(name, number, item)


def _leaps(actor: Actor, over: Square) -> list[Preview]:
    """From the nearest edge; straight across first."""
    edges = [square for square in _beside(actor, [over]) if square != over]
    if routes.is_in_pit(actor.known, actor.model):
        return []
    if (path := walking.path_to(actor, edges)) is None:
        return [
            Preview(say("Leap"), refusal=Refusal("AHQ-TRAP-22", say("First walk up to its edge.")))
        ]
    there = actor.arrived(path)
    start = there.model.at
    landings = sorted(
        leaping.landings(there.known, there.model, over), key=lambda s: s != 2 * over - start
    )
    readings = [
        walking.relabelled(
            walking.errand(actor, do.Leap(actor.id, over, to), [start]),
            say("Leap {way}", way=_bearing(over, to)),
        )
        for to in landings
    ]
    return readings or [descriptions.preview(there, do.Leap(actor.id, over, start))]


def _bearing(start: Square, to: Square) -> Text:
    return names.FACINGS[
        {1: "east", -1: "west"}.get(to - start, "south" if to > start else "north")
    ]


def _at_portcullis(actor: Actor, gate: Feature) -> list[Preview]:
    known = actor.known
    lifts = [deed for deed in actor.deeds if isinstance(deed, do.Lift) and deed.feature == gate.id]
    lifts.sort(key=lambda lift: abs(portcullis.lift_needs(known, lift) - 7))
    near = [s for s in _beside(actor, gate.area) if portcullis.gap(known, gate, s) <= 1]
    readings = [descriptions.preview(actor, lift) for lift in lifts]
    if not lifts and actor.is_exploring:
        readings.append(march_previews.to_square(actor, near, say("Gather, ready to lift it")))
    return [*readings, _task(actor, do.Hack(actor.id, gate.id), near)]


def at_pile(actor: Actor, pile: Pile, via: Via = ()) -> Iterator[Preview]:
    near = _beside(actor, [pile.at])
    yield from _by_anyone(actor, lambda name: do.PickUp(name, pile.id), near, via)
    for item in pile.gear:
        for old in gear.rivals(actor.model, item) if not gear.room_for(actor.model, item) else ():
            yield walking.errand(actor, do.PickUp(actor.id, pile.id, item, old), near, via)


def at_fallen(actor: Actor, friend: Model, via: Via = ()) -> Iterator[Preview]:
    near = _beside(actor, [friend.at])
    for bearer in actor.company if actor.is_exploring else [actor.model]:
        for item in (name for name in bearer.gear if name in bearer.catalogue.remedies):
            yield _task(actor.playing(bearer), do.Drink(bearer.id, item, friend.id), near)
    for cast in actor.deeds:
        if isinstance(cast, do.Cast) and cast.target == friend.id:
            yield descriptions.preview(actor, cast)
    yield from _by_anyone(actor, lambda name: do.Carry(name, friend.id), near, via)


def chest_to_open(actor: Actor) -> Feature | None:
    """One in a section where somebody stands, or just through its door."""
    for model in actor.company:
        for feature in actor.known.dungeon.features_near(model.at, 1):
            if (
                feature.kind == "chest"
                and not feature.spent
                and distance(feature.at, model.at) < 16
            ):
                return feature
    return None


def told_apart(actor: Actor, action: Action) -> Text:
    """A label with its bearing, for a deed that can be done in several directions."""
    here = actor.model.at
    match action:
        case do.Leap(over=over, to=to):
            ways = dict.fromkeys([_bearing(here, over), _bearing(over, to)])
            return say("Leap {way}", way=listed(ways, "-"))
        case do.Climb(to=to):
            return say("Climb out to the {way}", way=_bearing(here, to))
        case do.Open(door=number) | do.Shut(door=number):
            beyond = sum(actor.known.dungeon.exits[number].sides[0]) - here
            if isinstance(action, do.Open):
                return say("Open the {way} door", way=_bearing(here, beyond))
            return say("Shut the {way} door", way=_bearing(here, beyond))
        case do.Lift(feature=number) | do.Hack(feature=number):
            dungeon = actor.known.dungeon
            if sum(each.kind == "portcullis" for each in dungeon.features_near(here, 2)) > 1:
                (x, y), (bx, by) = centre(here), middle(dungeon.features[number].area)
                sides = ("west", "east") if abs(bx - x) > abs(by - y) else ("north", "south")
                return say(
                    "{deed}, to the {way}",
                    deed=labels.said(actor, action).label,
                    way=names.FACINGS[sides[bx + by > x + y]],
                )
    return ""
