"""Running from a fight, by the nearest stairs out (AHQ-COM-10)."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.english import listed
from undercroft.core.screen.scene import Button, Command, Preview
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import travel
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.rules import aftermath, phases, routes
from undercroft.games.advanced.scene import deeds, errands, marching
from undercroft.games.advanced.scene.actor import Actor
from undercroft.games.advanced.scene.orders import Flee, Go
from undercroft.games.advanced.state import Known
from undercroft.space.window import distance

_RULE = "AHQ-COM-10"
_HOW = (
    "All who have yet to play make for the stairs out, and take them if the whole party is there."
    " Staying out of the monsters' sight for two turns is an escape too."
)


def button(actor: Actor) -> Button | None:
    known = actor.known
    if not (stairs := marching.nearest_stairs(known, actor.model.at, "stairs-out")):
        return None
    waiting = [model for model in phases.to_play(known) if model.seat in actor.held]
    ways = (_dash(actor.playing(model), stairs) for model in waiting)
    if actor.refusal(do.TakeStairs(actor.id, stairs.id)) and not any(ways):
        reason = "Nobody can get any nearer to the stairs in this turn."
        return Button("Flee", key="T", refusal=Refusal(_RULE, reason))
    seats = tuple(dict.fromkeys(model.seat for model in waiting))
    confirm = " ".join(deeds.stairs_warnings(actor, do.TakeStairs(actor.id, stairs.id)))
    command = Command(seats, Flee(seats, stairs.id, known.turn))
    return Button("Flee", _HOW, "T", rule=_RULE, confirm=confirm, command=command)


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
    return _dash(actor, stairs) or do.EndTurn(actor.id)


def _dash(actor: Actor, stairs: Feature) -> do.Move | Go | None:
    """One model's part. It stops short of a pit or the like, which is for a person to risk."""
    for each in _toward(actor, stairs).buttons:
        if each.command and not each.confirm:
            deed: do.Move | Go = each.command.order
            return replace(deed, then=None) if isinstance(deed, Go) else deed
    return None


def _toward(actor: Actor, stairs: Feature) -> Preview:
    known, here = actor.known, actor.model.at
    free = [s for s in stairs.area if all(model.at != s for model in known.standing)]
    # The farthest step, so that nobody behind is shut out.
    last = max(free or stairs.area, key=lambda square: distance(square, here))
    if here not in stairs.area and (way := travel.slope(known, here, [last])):
        far, window = routes.walker(known, actor.model, errands.FAR), way.ground.window
        reach = window.mask(far.ground.window.squares(far.reach()))
        for ring in way.rings[: way.steps(here)]:
            if ring & reach:  # as near as friends, foes and doors allow
                return errands.merged(errands.toward(actor, window.squares(ring & reach)))
    return Preview()


def is_slipping_away(known: Known) -> bool:
    """Whether the fight will end with this turn, unless a monster comes in sight."""
    return bool(
        known.fight
        and known.fight.unseen == aftermath.UNSEEN_PHASES - 1
        and not aftermath.is_seen(known)
    )


def warning(known: Known) -> str:
    """Of those whom such an escape would cost."""
    lying = aftermath.left_lying(known) if is_slipping_away(known) else []
    lost = [m.name if m.status == "alive" else f"the body of {m.name}" for m in lying]
    if not lost:
        return ""
    return (
        f"If no monster sees you this turn, the party escapes, and loses {listed(lost)} for good."
    )
