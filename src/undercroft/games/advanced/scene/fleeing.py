"""The offer to flee, and the warning of what an escape would cost (AHQ-COM-10)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, listed, say, sentences
from undercroft.core.screen.scene import Button, Command
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.orders import fleeing, marching
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import Flee
from undercroft.games.advanced.rules import aftermath, phases
from undercroft.games.advanced.scene import descriptions
from undercroft.games.advanced.state import Known

_RULE = "AHQ-COM-10"
_HOW = say(
    "All who have yet to play make for the stairs out, and take them if the whole party is there."
    " Staying out of the monsters' sight for two turns is an escape too."
)


def button(actor: Actor) -> Button | None:
    known = actor.known
    if not (stairs := marching.nearest_stairs(known, actor.model.at, "stairs-out")):
        return None
    waiting = [model for model in phases.to_play(known) if model.seat in actor.held]
    ways = (fleeing.dash(actor.playing(model), stairs) for model in waiting)
    if actor.refusal(do.TakeStairs(actor.id, stairs.id)) and not any(ways):
        reason = say("Nobody can get any nearer to the stairs in this turn.")
        return Button(say("Flee"), key="T", refusal=Refusal(_RULE, reason))
    seats = tuple(dict.fromkeys(model.seat for model in waiting))
    confirm = sentences(*descriptions.stairs_warnings(actor, do.TakeStairs(actor.id, stairs.id)))
    command = Command(seats, Flee(seats, stairs.id, known.turn))
    return Button(say("Flee"), _HOW, "T", rule=_RULE, confirm=confirm, command=command)


def is_slipping_away(known: Known) -> bool:
    """Whether the fight will end with this turn, unless a monster comes in sight."""
    return bool(
        known.fight
        and known.fight.unseen == aftermath.UNSEEN_PHASES - 1
        and not aftermath.is_seen(known)
    )


def warning(known: Known) -> Text:
    """Of those whom such an escape would cost."""
    lying = aftermath.left_lying(known) if is_slipping_away(known) else []
    lost = [
        m.noun() if m.life == "alive" else say("the body of {who}", who=m.noun()) for m in lying
    ]
    if not lost:
        return ""
    return say(
        "If no monster sees you this turn, the party escapes, and loses {lost} for good.",
        lost=listed(lost),
    )
