"""What is done unasked, because no player would do otherwise."""

from undercroft.core.engine.table import Seat
from undercroft.core.screen.scene import Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.orders.actor import Actor, playing
from undercroft.games.advanced.rules import models, phases
from undercroft.games.advanced.scene import placing
from undercroft.games.advanced.state import MASTER, Known, View


def chore(view: View, seat: Seat) -> Action | None:
    known = view.known
    if seat == MASTER:
        return _for_master(known)
    if known.is_placing:
        return None if placing.movable(known) else do.EndPhase()
    actor = playing(view, Viewer(seat, (seat,)))
    if not actor:
        return None
    go = actor.model.go
    # Out of combat a turn not yet begun is always offered, or a stuck party would pass for ever.
    if not (go.moved or go.acted or _is_afraid(actor)):
        return None
    can_move = models.points(known, actor.model) and (known.fight or _is_astride(actor))
    if (can_move and actor.way.reach()) or any(_is_a_choice(actor, a) for a in actor.deeds):
        return None
    return do.EndTurn(actor.id)


def _for_master(known: Known) -> Action | None:
    """How many counters he holds is no secret, so passing with none gives nothing away."""
    if not known.has_master:
        return do.TakeOver()
    is_idle = known.phase == "master" and not known.counters and not phases.to_play(known)
    return do.EndPhase() if is_idle else None


def _is_afraid(actor: Actor) -> bool:
    return actor.model.is_under(actor.known.catalogue.status_for("fear").id)


def _is_astride(actor: Actor) -> bool:
    """In mid-errand, when the rest of an exploration move is likely to be wanted."""
    near = actor.known.dungeon.features_near(actor.model.at, 1)
    is_obstructed = any(each.kind in ("pit", "chasm", "portcullis") for each in near)
    return is_obstructed or "carry" in actor.model.go.used


def _is_a_choice(actor: Actor, action: Action) -> bool:
    """Whether it is worth holding the turn open for."""
    match action:
        case do.EndTurn() | do.Give() | do.Wield() | do.SetDown():
            return False
        case do.Shut() | do.TakeStairs():
            return bool(actor.known.fight)
        case do.Drink(item=item, target=target):
            return bool(target) or (
                item in actor.known.catalogue.remedies and actor.model.wounds == 1
            )
        case do.Cast(spell=spell):
            return bool(actor.known.catalogue.abilities[spell].target != "wall")
    return True
