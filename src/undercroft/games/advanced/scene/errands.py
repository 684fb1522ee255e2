"""One model's walks, and the things that it walks up to do."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.files.text import amount
from undercroft.core.screen.english import percent
from undercroft.core.screen.scene import Button, Preview, Route
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import odds
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.rules import movement, routes, traps, zones
from undercroft.games.advanced.rules.routes import Path
from undercroft.games.advanced.scene import chances, deeds
from undercroft.games.advanced.scene.actor import Actor
from undercroft.games.advanced.scene.orders import Go
from undercroft.games.advanced.scene.shapes import centre
from undercroft.space.grid import Square

FAR = 48  # squares: how far a way is sought for a model that can get only part of it


def merged(readings: Iterable[Preview]) -> Preview:
    """The first that can be done, with the others' buttons; or else the first, with its reason."""
    every = list(readings)
    if not (possible := [reading for reading in every if reading.buttons]):
        return every[0] if every else Preview()
    buttons = {button.label: button for each in reversed(possible) for button in each.buttons}
    order = dict.fromkeys(button.label for each in possible for button in each.buttons)
    return replace(possible[0], buttons=tuple(buttons[label] for label in order))


def relabelled(reading: Preview, label: str) -> Preview:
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


def perils(actor: Actor, path: Path) -> tuple[str, ...]:
    ground, model = actor.way.ground, actor.model
    if model.role == "monster" or not path:
        return ()
    trodden, slowly = ground.window.mask(path), traps.half_speed(actor.known, model)
    is_under = trodden & ground.blocks or model.go.under_blocks
    is_mouldy = trodden & ground.mould and not ground.window.bit(model.at) & ground.mould
    found = (
        (trodden & ground.pits, "The way drops into the pit, for a Wound on 9+."),
        (
            is_under and model.go.moved + len(path) > slowly,
            f"Over {slowly} squares brings the blocks down.",
        ),
        (is_mouldy, f"Mould: {chances.results(actor.known, 'mould')}"),
    )
    return tuple(text for applies, text in found if applies)


def _route(actor: Actor, path: Path) -> Route:
    return Route("route", "now", tuple(map(centre, (actor.model.at, *path))))


def walk(actor: Actor, path: Path, title: str = "Move here") -> Preview:
    there, warnings = actor.arrived(path), perils(actor, path)
    lines = [f"{amount(len(path), 'square')} of {actor.way.points}."]
    if zones.is_engaged(there.known, there.model):
        lines.append("It ends in an enemy's death zone, which stops the move.")
    command = actor.command(do.Move(actor.id, path[-1], path))
    button = Button(title, confirm=" ".join(warnings), command=command)
    return Preview(title, "", tuple(lines), warnings, (_route(actor, path),), (button,))


def errand(
    actor: Actor, action: Action, stands: Sequence[Square], via: Sequence[Square] = ()
) -> Preview:
    """In this turn: from where the model stands, or after a walk to one of these squares."""
    if not via and not actor.refusal(action):
        return deeds.preview(actor, action)
    if not (path := path_to(actor, stands, via)):
        refused = deeds.preview(actor, action)
        if path is None and actor.model.at not in stands:
            far = Refusal(
                "AHQ-COM-1", "Too far for this turn, or a model, trap or death zone is in the way."
            )
            return replace(refused, buttons=(), refusal=far)
        return refused
    reading, warnings = deeds.preview(actor.arrived(path), action), perils(actor, path)
    order = actor.command(Go(actor.id, (actor.model.at, *path), action))
    buttons = tuple(
        replace(each, command=order, confirm=" ".join([*warnings, each.confirm]).strip())
        for each in reading.buttons
    )
    lines = (f"After a move of {amount(len(path), 'square')}.", *reading.lines)
    shapes = (_route(actor, path), *reading.shapes)
    return replace(
        reading, lines=lines, warnings=warnings + reading.warnings, shapes=shapes, buttons=buttons
    )


def toward(actor: Actor, goals: Sequence[Square]) -> list[Preview]:
    """Beyond this turn's move: a run, and a walk as far as it goes."""
    known, model, points = actor.known, actor.model, actor.way.points
    refusal = movement.stuck_refusal(known, model)
    if refusal and actor.refusal(do.Run(actor.id)):
        return [Preview("Move here", refusal=refusal)]
    far = routes.walker(known, model, FAR)
    if not (path := far.route(far.ground.window.mask(goals))):
        refusal = far.obstruction(goals[0]) if goals else None
        if not refusal or refusal.rule == "AHQ-EXP-2":
            refusal = Refusal("AHQ-COM-6", "Models, death zones or shut doors are in the way.")
        return [Preview("Move here", refusal=refusal)]
    readings = []
    if len(path) > points and not actor.refusal(do.Run(actor.id)):
        chance = odds.at_least(max(2, len(path) - points))
        title, warnings = "Run here" if chance else "Run this way", perils(actor, path)
        lines = (f"{amount(len(path), 'square')}: {points} and a D12, in place of attacking.",)
        command = actor.command(Go(actor.id, (model.at, *path), do.EndTurn(actor.id), run=True))
        button = Button(title, confirm=" ".join(warnings), command=command)
        route = replace(_route(actor, path), kind="later")
        told = f"{percent(chance)} to get there" if chance else ""
        readings.append(Preview(title, told, lines, warnings, (route,), (button,)))
    part = path[:points]
    if part and not actor.refusal(do.Move(actor.id, part[-1], part)):
        readings.append(walk(actor, part, "Walk this way"))
    return readings or [Preview("Move here", refusal=actor.refusal(do.Move(actor.id, path[-1])))]
