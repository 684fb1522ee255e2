"""One model's walks, and the things that it walks up to do."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, percent, say, sentences
from undercroft.core.screen.scene import Button, Preview, Route
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import odds
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.orders.actor import Actor, Peril
from undercroft.games.advanced.orders.kinds import Go
from undercroft.games.advanced.rules import movement, traps, zones
from undercroft.games.advanced.rules.routes import Path
from undercroft.games.advanced.scene import chances, descriptions, names
from undercroft.games.advanced.scene.shapes import centre
from undercroft.space.grid import Square

_MOVE = say("Move here")


def merged(readings: Iterable[Preview]) -> Preview:
    """The first that can be done, with the others' buttons; or else the first, with its reason."""
    every = list(readings)
    if not (possible := [reading for reading in every if reading.buttons]):
        return every[0] if every else Preview()
    buttons = {button.label: button for each in reversed(possible) for button in each.buttons}
    order = dict.fromkeys(button.label for each in possible for button in each.buttons)
    return replace(possible[0], buttons=tuple(buttons[label] for label in order))


def relabelled(reading: Preview, label: Text) -> Preview:
    return replace(reading, buttons=tuple(replace(b, label=label) for b in reading.buttons))


def path_to(actor: Actor, goals: Sequence[Square], via: Sequence[Square] = ()) -> Path | None:
    """In this turn. It is empty if the model is there already."""
    way, path = actor.way, Path()
    for squares in (*([square] for square in via), goals):
        if way.at not in squares:
            if not (leg := way.route(way.ground.window.mask(squares))):
                return None
            path += leg
            way = replace(way, at=leg[-1], points=way.points - len(leg))
    return None if path and actor.refusal(do.Move(actor.id, path[-1], path)) else path


def perils(actor: Actor, path: Path) -> tuple[Text, ...]:
    return tuple(_peril(actor, peril, path) for peril in actor.perils(path))


def _peril(actor: Actor, peril: Peril, path: Path) -> Text:
    known = actor.known
    if peril == "pit":
        return say("The way drops into the pit, for a Wound on 9+.")
    if peril == "blocks":
        slowly = names.squares(traps.half_speed(known, actor.model))
        return say("Over {squares} brings the blocks down.", squares=slowly)
    found = filter(None, (known.dungeon.feature_at(square, "mould") for square in path))
    mould = known.catalogue.hazards[next(found).entry]
    return say(
        "{Hazard}: {results}", hazard=mould.noun(), results=chances.results(known, mould.table)
    )


def _route(actor: Actor, path: Path) -> Route:
    return Route("route", "now", tuple(map(centre, (actor.model.at, *path))))


def walk(actor: Actor, path: Path, title: Text = _MOVE) -> Preview:
    there, warnings = actor.arrived(path), perils(actor, path)
    lines = [say("{squares} of {most}.", squares=names.squares(len(path)), most=actor.way.points)]
    if zones.is_engaged(there.known, there.model):
        lines.append(say("It ends in an enemy's death zone, which stops the move."))
    command = actor.command(do.Move(actor.id, path[-1], path))
    button = Button(title, confirm=sentences(*warnings), command=command)
    return Preview(title, "", tuple(lines), warnings, (_route(actor, path),), (button,))


def errand(
    actor: Actor, action: Action, stands: Sequence[Square], via: Sequence[Square] = ()
) -> Preview:
    """In this turn: from where the model stands, or after a walk to one of these squares."""
    if not via and not actor.refusal(action):
        return descriptions.preview(actor, action)
    if not (path := path_to(actor, stands, via)):
        refused = descriptions.preview(actor, action)
        if path is None and actor.model.at not in stands:
            far = Refusal(
                "AHQ-COM-1",
                say("Too far for this turn, or a model, trap or death zone is in the way."),
            )
            return replace(refused, buttons=(), refusal=far)
        return refused
    reading, warnings = descriptions.preview(actor.arrived(path), action), perils(actor, path)
    order = actor.command(Go(actor.id, (actor.model.at, *path), action))
    buttons = tuple(
        replace(each, command=order, confirm=sentences(*warnings, each.confirm))
        for each in reading.buttons
    )
    lines = (say("After a move of {squares}.", squares=names.squares(len(path))), *reading.lines)
    shapes = (_route(actor, path), *reading.shapes)
    return replace(
        reading, lines=lines, warnings=warnings + reading.warnings, shapes=shapes, buttons=buttons
    )


def toward(actor: Actor, goals: Sequence[Square]) -> list[Preview]:
    """Beyond this turn's move: a run, and a walk as far as it goes."""
    known, model, points = actor.known, actor.model, actor.way.points
    refusal = movement.stuck_refusal(known, model)
    if refusal and actor.refusal(do.Run(actor.id)):
        return [Preview(_MOVE, refusal=refusal)]
    far = actor.far_way
    if not (path := far.route(far.ground.window.mask(goals))):
        refusal = far.obstruction(goals[0]) if goals else None
        if not refusal or refusal.rule == "AHQ-EXP-2":
            refusal = Refusal("AHQ-COM-6", say("Models, death zones or shut doors are in the way."))
        return [Preview(_MOVE, refusal=refusal)]
    readings = []
    if actor.would_run(path):
        chance = odds.at_least(max(2, len(path) - points))
        title, warnings = say("Run here") if chance else say("Run this way"), perils(actor, path)
        lines = (
            say(
                "{squares}: {points} and a D12, in place of attacking.",
                squares=names.squares(len(path)),
                points=points,
            ),
        )
        command = actor.command(Go(actor.id, (model.at, *path), do.EndTurn(actor.id), run=True))
        button = Button(title, confirm=sentences(*warnings), command=command)
        route = replace(_route(actor, path), kind="later")
        told = say("{chance} to get there", chance=percent(chance)) if chance else ""
        readings.append(Preview(title, told, lines, warnings, (route,), (button,)))
    if part := actor.walkable(path):
        readings.append(walk(actor, part, say("Walk this way")))
    return readings or [Preview(_MOVE, refusal=actor.refusal(do.Move(actor.id, path[-1])))]
