"""Whether a seat may take an action. Only this decides; `proposals` merely suggests."""

from collections.abc import Callable, Iterable
from typing import Any

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.rules import (
    carrying,
    counters,
    creation,
    doors,
    equipment,
    hazards,
    leaping,
    magic,
    melee,
    movement,
    phases,
    portcullis,
    shooting,
    shopping,
    stairs,
    surprise,
    traps,
    treasure,
    turns,
)
from undercroft.games.advanced.state import MASTER, Known, Model, View

NOT_NOW = Refusal("AHQ-EXP-1", say("It is not your phase."))
_NO_MASTER = Refusal("AHQ-SOLO-7", say("Under the solo rules the referee plays the monsters."))
_FOR_MONSTERS = (do.EndTurn, do.Move, do.Run, do.Open, do.Attack, do.Shoot, do.Reload, do.Cast)
_FOR_THRALLS = (do.EndTurn, do.Move, do.Attack)


def refusal(view: View, seat: Seat, action: Action) -> Refusal | None:
    known = view.known
    if known.outcome:
        return Refusal("AHQ-GEN-12", say("The quest is over."))
    own = known.model(seat)
    if seat != MASTER and (not own or own.role != "hero"):
        return Refusal("AHQ-HERO-10", say("That seat takes no part in this quest."))
    if type(action) is do.Concede:
        return None
    if type(action) is do.EndPhase:
        return _end_refusal(known, seat, own)
    if not isinstance(action, do.Deed):
        return _master_refusal(view, seat, action)
    if not (model := known.model(action.model)):
        return Refusal("AHQ-EXP-7", say("There is no such model."))
    if known.is_placing:
        if seat not in turns.to_act(known):
            return NOT_NOW
        if not isinstance(action, do.Place) or model.role != "monster":
            return Refusal("AHQ-SUR-2", say("The monsters are being placed."))
        return surprise.place_refusal(known, model, action)
    if seat == MASTER:
        return minion_refusal(known, model, action)
    return _party_refusal(known, seat, model, action)


def _end_refusal(known: Known, seat: Seat, own: Model | None) -> Refusal | None:
    if known.phase == "heroes":
        return None if any(model.seat == seat for model in phases.to_play(known)) else NOT_NOW
    if seat not in turns.to_act(known):
        return NOT_NOW
    if own and not own.calling:
        return creation.unchosen(known.catalogue)
    return _NO_MASTER if seat == MASTER and not known.has_master else None


def _master_refusal(view: View, seat: Seat, action: Action) -> Refusal | None:
    known, hidden = view.known, view.hidden
    if seat != MASTER or not hidden:
        return Refusal("AHQ-DC-1", say("That is for the game master."))
    if isinstance(action, do.Proceed):
        return None if known.phase == "master" and not known.has_master else NOT_NOW
    if isinstance(action, do.TakeOver):
        return (
            Refusal("AHQ-DC-1", say("You run the dungeon already.")) if known.has_master else None
        )
    if not known.has_master:
        return _NO_MASTER
    if isinstance(action, do.Arm):
        return counters.arm_refusal(known, hidden, action.armed)
    if isinstance(action, do.Unarm):
        return (
            None if action.armed in hidden.armed else Refusal("AHQ-DC-1", say("That is not armed."))
        )
    assert isinstance(action, do.PlayCounter)
    return counters.play_refusal(known, hidden, action) if seat in turns.to_act(known) else NOT_NOW


def minion_refusal(known: Known, model: Model, action: do.Deed) -> Refusal | None:
    if not known.has_master:
        return _NO_MASTER
    if known.phase != "master":
        return NOT_NOW
    if model.go.done or not model.is_conscious or not (model.role == "monster" or model.is_thrall):
        return Refusal("AHQ-COM-3", say("That model has finished, or is not yours to play."))
    if type(action) not in (_FOR_MONSTERS if model.role == "monster" else _FOR_THRALLS):
        return Refusal("AHQ-COM-3", say("It cannot do that."))
    return deed_refusal(known, model, action)


def _party_refusal(known: Known, seat: Seat, model: Model, action: do.Deed) -> Refusal | None:
    if model.role == "monster" or (model.seat != seat and not isinstance(action, do.Activate)):
        return Refusal("AHQ-HERO-10", say("That model is not yours to play."))
    if type(action) is do.StepUp and known.phase in ("town", "heroes"):
        return (
            Refusal("AHQ-EXP-9", say("That one is first already."))
            if known.party[0] is model
            else None
        )
    if known.phase == "town":
        if seat not in known.shopping or model.role != "hero":
            return Refusal("AHQ-TOWN-1", say("Only a Hero who has not yet set out can do that."))
        return shopping.refusal(known, model, action)
    if known.phase != "heroes":
        return NOT_NOW
    if type(action) is do.Abandon and model.life == "alive":
        return None
    if not model.is_conscious:
        return Refusal("AHQ-KO-4", say("{Who} is in no state to act.", who=model.noun()))
    if model.is_thrall:
        return Refusal("AHQ-TRAP-23", say("{Who} is in the game master's hands.", who=model.noun()))
    return deed_refusal(known, model, action)


def deed_refusal(known: Known, model: Model, action: do.Deed) -> Refusal | None:
    """For a model whose side's phase it is."""
    rule = _DEEDS.get(type(action))
    return (
        rule(known, model, action)
        if rule
        else Refusal("AHQ-TOWN-1", say("That cannot be done now."))
    )


def allowed(known: Known, model: Model, deeds: Iterable[do.AnyDeed]) -> list[Action]:
    """Those that `deed_refusal` accepts, of deeds that belong in the dungeon."""
    return [deed for deed in deeds if not _DEEDS[type(deed)](known, model, deed)]


_DEEDS: dict[type[do.Deed], Callable[[Known, Model, Any], Refusal | None]] = {
    do.Move: movement.move_refusal,
    do.EndTurn: lambda known, model, _: phases.end_turn_refusal(model),
    do.Activate: lambda known, model, _: phases.activate_refusal(known, model),
    do.Attack: melee.attack_refusal,
    do.Run: lambda known, model, _: movement.run_refusal(known, model),
    do.Open: lambda known, model, action: doors.open_refusal(known, model, action.door),
    do.Shut: lambda known, model, action: doors.shut_refusal(known, model, action.door),
    do.Shoot: shooting.shoot_refusal,
    do.Reload: lambda known, model, _: shooting.reload_refusal(known, model),
    do.Cast: magic.cast_refusal,
    do.Leap: leaping.leap_refusal,
    do.Climb: leaping.climb_refusal,
    do.OpenChest: treasure.open_chest_refusal,
    do.SearchDoors: treasure.search_doors_refusal,
    do.SearchTreasure: lambda known, model, _: treasure.search_treasure_refusal(known, model),
    do.TakeStairs: stairs.take_refusal,
    do.Disarm: traps.disarm_refusal,
    do.Lift: portcullis.lift_refusal,
    do.Hack: portcullis.hack_refusal,
    do.Use: hazards.use_refusal,
    do.Wield: lambda known, model, action: equipment.wield_refusal(model, action),
    do.ChangeArmour: lambda known, model, _: equipment.armour_refusal(known, model),
    do.Drink: equipment.drink_refusal,
    do.Give: equipment.give_refusal,
    do.PickUp: equipment.pick_up_refusal,
    do.Carry: carrying.carry_refusal,
    do.SetDown: lambda known, model, _: carrying.set_down_refusal(known, model),
}
