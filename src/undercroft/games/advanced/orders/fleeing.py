"""Running from a fight, by the nearest stairs out (AHQ-COM-10)."""

from undercroft.games.advanced import actions as do
from undercroft.games.advanced import travel
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import Flee, Go
from undercroft.games.advanced.rules import phases
from undercroft.games.advanced.rules.routes import Path
from undercroft.space.window import distance


def next_deed(actor: Actor, order: Flee) -> Action | Go | None:
    """The nearest go first, and so clear the way for the rest."""
    known = actor.known
    stairs = known.dungeon.features.get(order.stairs)
    if not stairs or not known.fight or (known.turn, known.phase) != (order.turn, "heroes"):
        return None
    if not actor.refusal(taking := do.TakeStairs(actor.id, stairs.id)):
        return taking
    if not (actor.model.go.moved or actor.model.go.acted):
        waiting = [model for model in phases.to_play(known) if model.seat in order.seats]
        first = min(waiting, key=lambda model: travel.steps_to(known, model.at, stairs.area))
        if first is not actor.model:
            return do.Activate(first.id)
    return dash(actor, stairs) or do.EndTurn(actor.id)


def dash(actor: Actor, stairs: Feature) -> do.Move | Go | None:
    """One model's part. It stops short of a pit or the like, which is for a person to risk."""
    path = _toward(actor, stairs)
    if actor.would_run(path) and not actor.perils(path):
        return Go(actor.id, (actor.model.at, *path), run=True)
    part = actor.walkable(path)
    return do.Move(actor.id, part[-1], part) if part and not actor.perils(part) else None


def _toward(actor: Actor, stairs: Feature) -> Path:
    known, here = actor.known, actor.model.at
    free = [s for s in stairs.area if all(model.at != s for model in known.standing)]
    # The farthest step, so that nobody behind is shut out.
    last = max(free or stairs.area, key=lambda square: distance(square, here))
    if here not in stairs.area and (way := travel.slope(known, here, [last])):
        far, window = actor.far_way, way.ground.window
        reach = window.mask(far.ground.window.squares(far.reach()))
        for ring in way.rings[: way.steps(here)]:
            if ring & reach:  # as near as friends, foes and doors allow
                return far.route(far.ground.window.mask(window.squares(ring & reach)))
    return ()
