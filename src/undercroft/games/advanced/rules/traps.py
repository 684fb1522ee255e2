"""Spotting, disarming and setting off the fourteen traps (AHQ-SPOT-1 to 5, AHQ-TRAP-1 to 19)."""

from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Disarm
from undercroft.games.advanced.derived import half
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import UNDERFOOT, Feature
from undercroft.games.advanced.entries import Trap
from undercroft.games.advanced.rules import (
    abilities,
    encounters,
    gas,
    models,
    phases,
    pits,
    placing,
    portcullis,
    rolls,
    statuses,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Known, Model, State
from undercroft.space.grid import Square

GAS_RADIUS, BOLTS_DIVISOR, VENOM_ON = 2, 4, 8


class Sprung(NamedTuple):
    trap: Trap
    at: Square
    in_chest: bool
    extra: int = 0  # Wounds, for a bungled disarming


def skill(known: Known, model: Model, disarming: bool) -> ev.Reasons:
    """What is added to the die (AHQ-SPOT-1, AHQ-SPOT-4). Of the party, the worst and best count."""
    reasons = [*models.reasons(model, "traps"), ev.Reason("practice", model.knack * disarming)]
    company = {models.stat(m, "party-traps"): m for m in known.party if m.life == "alive"}
    for by in dict.fromkeys((min(0, *company, 0), max(0, *company, 0))):
        if by and company[by].role == "follower":
            reasons.append(ev.Reason("follower", by, company[by].kind))
        elif by:
            reasons += models.reasons(company[by], "party-traps")
    return tuple(reason for reason in reasons if reason.amount)


def needed(known: Known, model: Model, trap: Trap, disarming: bool) -> int:
    bonus = sum(reason.amount for reason in skill(known, model, disarming))
    return (trap.disarm if disarming else trap.spot) - bonus


def _attempt(known: Known, table: Table, model: Model, trap: Trap, disarming: bool) -> ev.Tested:
    purpose: ev.Purpose = "disarm" if disarming else "spot"
    roll = rolls.throw_for(table, model, purpose, needed(known, model, trap, disarming), at=trap.id)
    base = ev.Reason("trap", trap.disarm if disarming else trap.spot, trap.id)
    reasons = (base, *(replace(r, amount=-r.amount) for r in skill(known, model, disarming)))
    return replace(roll, reasons=reasons, thing=trap.id)


def _spots(known: Known, table: Table, model: Model, trap: Trap) -> bool:
    table.tell("AHQ-SPOT-1", ev.Trapped(model.who, trap.id, "found"))
    if not model.is_conscious:
        return False
    return rolls.stands(table, model, _attempt(known, table, model, trap, False), "AHQ-SPOT-1")


def room_trap(state: State, table: Table, model: Model, kind: str = "") -> None:
    """On his own square. It ends his move."""
    known, dungeon = state.known, state.known.dungeon
    trap = state.known.catalogue.traps[kind or rolls.consult(state, table, "room-trap")]
    model.go.stopped = True
    if trap.works == "pit" and not _can_hold_pit(known, model.at):
        table.tell("AHQ-TRAP-1", ev.Trapped(model.who, trap.id, "harmless"))
    elif not _spots(known, table, model, trap) or (
        trap.works == "pit" and "pit_always_falls" in known.options
    ):
        spring(state, table, model, Sprung(trap, model.at, in_chest=False))
    else:
        if trap.works == "pit":
            feature = dungeon.add(Feature(kind="pit", at=model.at))
        else:
            ground = terrain.around(dungeon, model.at)
            own = ground.window.bit(model.at)
            area = tuple(ground.window.squares(own | ground.edges.beside(own)))
            spotted = Feature(kind="trap", at=model.at, squares=area, trap=trap.id)
            spotted.passable = trap.works == "blocks"
            feature = dungeon.add(spotted)
        table.tell("AHQ-SPOT-2", ev.Trapped(model.who, trap.id, "spotted", feature.area))
        if not feature.passable:
            inside = [other for other in known.party if other.at in feature.area]
            placing.push_aside(known, table, inside, "AHQ-SPOT-5")


def _can_hold_pit(known: Known, square: Square) -> bool:
    here = known.dungeon.features_of(known.dungeon.section(square))
    return all(f.kind in UNDERFOOT or square not in f.area for f in here)


def chest_trap(state: State, table: Table, model: Model, chest: Feature, kind: str = "") -> None:
    """If it is spotted, the chest is barred."""
    trap = state.known.catalogue.traps[kind or rolls.consult(state, table, "chest-trap")]
    if _spots(state.known, table, model, trap):
        chest.trap = trap.id
        table.tell("AHQ-SPOT-3", ev.Trapped(model.who, trap.id, "spotted", chest.area))
    else:
        spring(state, table, model, Sprung(trap, chest.at, in_chest=True))


def disarm_refusal(known: Known, model: Model, action: Disarm) -> Refusal | None:
    feature = known.dungeon.features.get(action.feature)
    if feature and feature.kind == "pit":
        return Refusal("AHQ-TT-1", say("A pit can never be disarmed."))
    if not feature or not feature.trap:
        return Refusal("AHQ-SPOT-4", say("No trap has been spotted there."))
    if model.role != "hero":
        return Refusal("AHQ-SPOT-4", say("Only a Hero disarms traps."))
    if not any(zones.is_beside(known, model.at, square) for square in feature.area):
        return Refusal(
            "AHQ-SPOT-5", say("{Who} must be beside the chest or barred squares.", who=model.noun())
        )
    return phases.task_refusal(known, model)


def disarm(state: State, table: Table, model: Model, action: Disarm) -> None:
    known, feature = state.known, state.known.dungeon.features[action.feature]
    trap, in_chest = known.catalogue.traps[feature.trap], feature.kind == "chest"
    phases.act(known, model)
    roll = _attempt(known, table, model, trap, disarming=True)
    success = rolls.stands(table, model, roll, "AHQ-SPOT-4")
    if in_chest:
        feature.trap = ""
    else:
        known.dungeon.remove(feature)
    if not success:
        at = feature.at if in_chest else model.at  # or he would stand clear of a template
        spring(state, table, model, Sprung(trap, at, in_chest, extra=int(roll.face == 1)))
        return
    table.tell("AHQ-SPOT-4", ev.Trapped(model.who, trap.id, "disarmed"))
    if roll.face == 12:
        model.knack += 1
        table.tell("AHQ-SPOT-4", ev.Did(model.who, "gains-knack", amount=model.knack))


def half_speed(known: Known, model: Model) -> int:
    """AHQ-TRAP-19."""
    return half(models.value(model, "sp") if known.fight else models.EXPLORING_MOVE)


def pass_under_blocks(state: State, table: Table, model: Model, path: tuple[Square, ...]) -> None:
    """They fall on whoever crosses them in a turn when he moves at more than half speed."""
    known, dungeon = state.known, state.known.dungeon
    for feature in dungeon.features_near(model.at, len(path) + 1):
        if feature.passable and not set(path).isdisjoint(feature.area):
            model.go.under_blocks = feature.id
    blocks = dungeon.features.get(model.go.under_blocks)
    if blocks and model.go.moved > half_speed(known, model):
        dungeon.remove(blocks)
        model.go.stopped = True
        spring(
            state,
            table,
            model,
            Sprung(known.catalogue.traps[blocks.trap], blocks.at, in_chest=False),
        )


def spring(state: State, table: Table, victim: Model, sprung: Sprung) -> None:
    known, trap = state.known, sprung.trap
    squares = _area(known, victim, sprung)
    if trap.works == "gas":
        gas.billow(known, sprung.at, squares, trap.id)
    elif trap.works == "fireball":
        last = known.turn + trap.turns
        ball = Feature(kind="fireball", at=sprung.at, squares=squares, turn=last, entry=trap.id)
        known.timed.append(known.dungeon.add(ball).id)
    table.tell(trap.rule, ev.Trapped(victim.who, trap.id, "sprung", squares))
    match trap.works:
        case "pit" if _can_hold_pit(known, victim.at):
            known.dungeon.add(Feature(kind="pit", at=victim.at))
            pits.fall_in(state, table, victim)
        case "portcullis":
            portcullis.fall(known, table, victim, sprung.at, trap.id)
        case "fireball":
            burn(state, table, trap, squares)
        case "gas":
            caught = [model for model in zones.under(known, squares) if model.role != "monster"]
            abilities.breathe(state, table, gas.overcome(table, caught, sprung.at))
        case "magic":
            spell = known.catalogue.spells[rolls.consult(state, table, "magic-trap")]
            table.tell(spell.rule, ev.SpellCast(None, spell.id, squares=squares))
            abilities.Use(
                state, table, spell, None, zones.under(known, squares), victim.at
            ).attempt()
        case "mindstealer":
            statuses.gain(known, table, victim, trap.status, trap.rule, trap.turns)
        case "alarm":
            encounters.wanderers(state, table, trap.rule)
        case _ if trap.dice:
            _strike(state, table, victim, sprung)
    for ability in trap.abilities.values():
        abilities.aimed(state, table, ability, None, victim).attempt()
    wounds.wound(state, table, victim, sprung.extra, "AHQ-SPOT-4")


def _area(known: Known, victim: Model, sprung: Sprung) -> tuple[Square, ...]:
    match sprung.trap.works:
        case "gas":
            return zones.template(known, sprung.at, GAS_RADIUS)
        case "fireball":
            return zones.template(known, sprung.at)
        case "magic":
            return zones.template(known, victim.at)
    is_wide = any(each.target == "template" for each in sprung.trap.abilities.values())
    return zones.template(known, victim.at) if is_wide else (sprung.at,)


def _strike(state: State, table: Table, victim: Model, sprung: Sprung) -> None:
    """The traps that roll damage dice against one victim."""
    trap, dice = sprung.trap, sprung.trap.dice
    match trap.works:
        case "crossfire":
            face = rolls.d12(table, None, "bolts")
            bolts = -(-face // BOLTS_DIVISOR)
            table.tell(trap.rule, ev.Counted(victim.who, "bolts", face, bolts))
            dice *= bolts
        case "blocks" if not rolls.test(table, victim, "sp", "dodge", trap.rule, trap.id):
            dice = trap.worst_dice
        case "shock" if victim.has("metal"):
            dice = trap.worst_dice
    lost = wounds.roll_damage(table, None, victim, dice)
    is_poisoned, maiming = trap.works == "dart", ""
    if trap.works == "mantrap":
        maiming = (trap.chest_status if sprung.in_chest else "") or trap.status
    elif trap.works == "spike" and rolls.chance(table, victim, "venom", VENOM_ON, trap.rule):
        venom = wounds.roll_damage(table, None, victim, trap.worst_dice)
        lost, is_poisoned = lost + venom, venom > 0
    if lost and is_poisoned:
        lost = max(lost, victim.wounds)
    wounds.wound(state, table, victim, lost, trap.rule, maiming)


def burn(state: State, table: Table, fireball: Trap, squares: tuple[Square, ...]) -> None:
    for model in zones.under(state.known, squares):
        wounds.damage(state, table, None, model, fireball.dice, fireball.rule)
