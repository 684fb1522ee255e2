"""One model's go within a phase (AHQ-EXP-2, AHQ-EXP-3, AHQ-COM-1)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say
from undercroft.games.advanced.rules import models, zones
from undercroft.games.advanced.state import Known, Model

ENGAGED = Refusal("AHQ-COM-8", say("Not from inside an enemy's death zone."))
ACTED = Refusal("AHQ-COM-1", say("One attack, or one thing in its place, each turn."))


def no_fighter(model: Model) -> Refusal:
    return Refusal(
        "AHQ-MON-12",
        say(
            "{Who} can only be led.",
            who=model.profile.thing("the") if model.profile else model.noun(),
        ),
    )


def to_play(known: Known) -> list[Model]:
    """Those of the side whose phase it is who have not finished, the active one first."""
    is_masters = known.phase == "master"
    waiting: list[Model] = []
    if is_masters:
        waiting = [
            m for m in known.monsters if not m.go.done and (not m.lastings or m.is_conscious)
        ]
    elif known.phase != "heroes":
        return []
    for model in known.party:
        if model.go.done or not model.at or model.wounds <= 0:
            continue
        if not model.lastings:  # the usual case, made quick
            if not is_masters:
                waiting.append(model)
        elif model.is_conscious and model.is_thrall == is_masters:
            waiting.append(model)
    active = known.active
    if active and waiting and waiting[0].id != active:
        for place, model in enumerate(waiting):
            if model.id == active:
                return [waiting.pop(place), *waiting]
    return waiting


def end_turn_refusal(model: Model) -> Refusal | None:
    if model.go.done:
        return Refusal("AHQ-EXP-7", say("{Who} has finished for this turn.", who=model.noun()))
    return None


def activate_refusal(known: Known, model: Model) -> Refusal | None:
    if model.go.done:
        return end_turn_refusal(model)
    return Refusal("AHQ-EXP-9", say("That model is playing.")) if known.active == model.id else None


def take_up(known: Known, model: Model) -> None:
    """Models move singly: starting on one finishes the last, if it had begun (AHQ-EXP-7)."""
    last = known.model(known.active) if known.active != model.id else None
    if last and (last.go.moved or last.go.acted):
        last.go.done = True
    known.active = model.id


def action_refusal(known: Known, model: Model) -> Refusal | None:
    """For whatever takes the exploration action, or the place of the attack."""
    go = model.go
    if model.derived.may_be_unable:
        if model.has("helpless"):
            return no_fighter(model)
        if model.has("cannot-act"):
            return models.hindrance(model, "cannot-act")
    if known.fight:
        if go.acted or go.done:
            return ACTED
        if model.role != "monster" and models.burden(known, model):
            return Refusal("AHQ-KO-2", say("Not while dragging somebody."))
    elif go.acted or go.done or (go.moved and not model.is_thrall):
        return Refusal("AHQ-EXP-2", say("One action each exploration turn, and moving is one."))
    return None


def task_refusal(known: Known, model: Model) -> Refusal | None:
    """For an action that is no attack or spell, and so needs peace from enemies."""
    return action_refusal(known, model) or (ENGAGED if zones.is_engaged(known, model) else None)


def act(known: Known, model: Model) -> None:
    """It ends his move, unless he may attack first and has not begun one (AHQ-OPT-3)."""
    take_up(known, model)
    go, fight = model.go, known.fight
    attack_first = "attack_then_move" in known.options or (
        model.role == "monster" and fight is not None and fight.tactic == "attack-then-move"
    )
    go.acted = True
    go.stopped |= not (fight and attack_first and not go.moved)


def end_phase_for(known: Known, model: Model) -> None:
    """On opening or entering, while exploring (AHQ-EXP-3, AHQ-EXP-9, AHQ-OPT-2)."""
    if known.fight or known.phase != "heroes":
        return
    model.go.done = True
    known.phase_over |= "door_ends_own_turn" not in known.options


def once(model: Model, what: str) -> Refusal | None:
    if what in model.go.used:
        return Refusal("AHQ-EQ-10", say("That is free only once each turn."))
    return None
