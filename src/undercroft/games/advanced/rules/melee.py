"""Hand-to-hand combat (AHQ-HTH-1 to AHQ-HTH-5)."""

from typing import Literal

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Attack
from undercroft.games.advanced.questions import BLOW, NO
from undercroft.games.advanced.rules import (
    abilities,
    equipment,
    models,
    phases,
    rolls,
    wounds,
    zones,
)
from undercroft.games.advanced.state import MASTER, Known, Model, State


def needed(attacker_ws: int, target_ws: int) -> int:
    """AHQ-HTH-2."""
    return max(2, min(10, 7 + target_ws - attacker_ws))


def targets(known: Known, model: Model) -> list[Model]:
    if model.is_thrall:
        return [other for other in known.party if other.is_standing and other is not model]
    return zones.enemies(known, model)


def attack_refusal(known: Known, model: Model, action: Attack) -> Refusal | None:
    target = known.model(action.target)
    if not target or id(target) not in map(id, targets(known, model)):
        return Refusal("AHQ-HTH-1", say("Only an enemy on the board can be attacked."))
    if model.has("aimless"):
        return models.hindrance(model, "aimless")
    refusal = phases.action_refusal(known, model) or equipment.draw_refusal(model, action.weapon)
    if refusal:
        return refusal
    if not models.damage_dice(model):
        return Refusal("AHQ-HTH-6", say("It has nothing to strike with."))
    armed = replace(model, wielding=action.weapon) if action.weapon else model
    if not zones.in_reach(known, model.at, target.at, armed.has("long-reach")):
        return Refusal(
            "AHQ-HTH-1", say("The target must be adjacent, or diagonal for a long weapon.")
        )
    return None


def attack(state: State, table: Table, model: Model, action: Attack) -> None:
    known, target = state.known, state.known.model(action.target)
    assert target
    equipment.draw(table, model, action.weapon)
    phases.act(known, model)
    if known.fight and target.is_conscious:
        known.fight.idle = 0
    further = models.attacks(model) - 1 if "attacks" in model.derived.changed else 0
    _exchange(state, table, model, target)
    for _ in range(further):
        if not (target := _next_target(known, table, model, target)):
            return
        _exchange(state, table, model, target)


def weakest(table: Table, targets: list[Model]) -> Model:
    """The lowest Weapon Skill, then the lowest Toughness, then at random (AHQ-SOLO-6)."""
    if len(targets) == 1:
        return targets[0]
    ranks = [(models.value(each, "ws"), models.value(each, "t")) for each in targets]
    tied = [each for each, rank in zip(targets, ranks, strict=True) if rank == min(ranks)]
    return rolls.at_random(table, tied, "target")


def _next_target(known: Known, table: Table, model: Model, last: Model) -> Model | None:
    """Of a further blow: any foe in reach. Solo monsters leave the fallen alone (AHQ-X-3)."""
    near = [each for each in targets(known, model) if can_follow_up(known, model, each)]
    near.sort(key=lambda each: (not each.is_conscious, each is not last))
    standing = [each for each in near if each.is_conscious]
    seat = MASTER if model.is_thrall else model.seat
    if seat == MASTER and not known.has_master:
        return weakest(table, standing) if standing else None
    answers = (*(each.id for each in near), *([] if standing else [NO]))
    return known.model(table.ask(seat, Question(BLOW, "AHQ-X-3", answers, (model.id,))))


def _exchange(state: State, table: Table, model: Model, target: Model) -> None:
    """Each critical hit or fumble brings a free attack, and those can chain."""
    known, special = state.known, _blow(state, table, model, target, free=False)
    while special:
        model, target = (model, target) if special == "critical" else (target, model)
        if not can_follow_up(known, model, target):
            return
        special = _blow(state, table, model, target, free=True)


def can_follow_up(known: Known, striker: Model, target: Model) -> bool:
    """AHQ-HTH-5. Nobody strikes back at a mindstolen friend."""
    return (
        target.life == "alive"
        and not (target.is_thrall and striker.role != "monster")
        and not (striker.has("cannot-act") or striker.has("aimless"))
        and models.damage_dice(striker) > 0
        and zones.in_zone(known, striker, target.at)
    )


def _blow(
    state: State, table: Table, striker: Model, target: Model, free: bool
) -> Literal["critical", "fumble"] | None:
    own, theirs = models.value(striker, "ws"), models.value(target, "ws")
    roll = rolls.throw_for(table, striker, "hit", needed(own, theirs), at=target.id)
    spread = striker.has("two-handed")  # AHQ-HTH-4
    is_critical, is_fumble = roll.face >= 12 - spread, roll.face <= 1 + spread
    roll = replace(
        roll,
        passed=roll.passed and not is_fumble,
        special="critical" if is_critical else "fumble" if is_fumble else None,
        reasons=(ev.Reason("base", 7), ev.Reason("target-ws", theirs), ev.Reason("own-ws", -own)),
        target=target.who,
        thing=striker.wielding,
        free=free,
    )
    if not rolls.stands(table, striker, roll, "AHQ-HTH-3" if free else "AHQ-HTH-2"):
        return roll.special
    if striker.has("burning-hand"):
        face = rolls.d12(table, striker, "flaming-hand")
        table.tell("AHQ-MAG-8", ev.Counted(striker.who, "wounds", face, face))
        is_hurt = wounds.wound(state, table, target, face, "AHQ-MAG-8")
    else:
        dice = models.damage_dice(striker, target)
        is_hurt = wounds.damage(state, table, striker, target, dice, "AHQ-HTH-6")
    abilities.after_hit(state, table, striker, target, is_hurt)
    return roll.special if roll.passed else None
