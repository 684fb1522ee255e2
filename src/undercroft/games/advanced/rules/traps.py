"""Spotting, disarming and setting off the fourteen traps (AHQ-SPOT-1 to 5, AHQ-TRAP-1 to 19)."""

from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Disarm
from undercroft.games.advanced.catalogue import SPELLS, TRAPS, Trap
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import UNDERFOOT, Feature, FeatureKind
from undercroft.games.advanced.rules import (
    carrying,
    encounters,
    models,
    phases,
    pits,
    placing,
    portcullis,
    rolls,
    spell_effects,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Known, Model, State
from undercroft.space.grid import Square
from undercroft.space.window import span

DWARF_BONUS = 2
GAS_RADIUS, PARALYSIS_TURNS, THRALL_TURNS, FIREBALL_TURNS = 2, 3, 6, 3
BOLTS_DIVISOR, VENOM_ON = 4, 8


class Sprung(NamedTuple):
    trap: Trap
    at: Square
    in_chest: bool
    extra: int = 0  # Wounds, for a bungled disarming


def skill(known: Known, model: Model, disarming: bool) -> ev.Reasons:
    """What is added to the die (AHQ-SPOT-1, AHQ-SPOT-4, AHQ-HAZ-2)."""
    reasons = (
        ("Dwarf", DWARF_BONUS * (model.role == "hero" and model.kind == "dwarf")),
        ("practice", model.knack * disarming),
        ("the rogue", -any(other.kind == "rogue" for other in known.party)),
    )
    return tuple(reason for reason in reasons if reason[1])


def needed(known: Known, model: Model, trap: Trap, disarming: bool) -> int:
    bonus = sum(amount for _, amount in skill(known, model, disarming))
    return (trap.disarm if disarming else trap.spot) - bonus


def _attempt(known: Known, table: Table, model: Model, trap: Trap, disarming: bool) -> ev.Tested:
    purpose: ev.Purpose = "disarm" if disarming else "spot"
    roll = rolls.throw_for(table, model, purpose, needed(known, model, trap, disarming), at=trap.id)
    base = (trap.name.lower(), trap.disarm if disarming else trap.spot)
    reasons = (base, *((name, -amount) for name, amount in skill(known, model, disarming)))
    return replace(roll, reasons=reasons, thing=trap.id)


def _spots(known: Known, table: Table, model: Model, trap: Trap) -> bool:
    table.tell("AHQ-SPOT-1", ev.Trapped(model.who, trap.id, "found"))
    if not model.is_conscious:
        return False
    return rolls.stands(table, model, _attempt(known, table, model, trap, False), "AHQ-SPOT-1")


def room_trap(state: State, table: Table, model: Model) -> None:
    """On his own square. It ends his move."""
    known, dungeon = state.known, state.known.dungeon
    trap = TRAPS[rolls.consult(state, table, "room-trap")]
    model.go.stopped = True
    if trap.id == "pit" and not _can_hold_pit(known, model.at):
        table.tell("AHQ-TRAP-1", ev.Trapped(model.who, trap.id, "harmless"))
    elif not _spots(known, table, model, trap) or (
        trap.id == "pit" and "pit_always_falls" in known.options
    ):
        spring(state, table, model, Sprung(trap, model.at, in_chest=False))
    else:
        if trap.id == "pit":
            feature = dungeon.add(Feature(kind="pit", at=model.at))
        else:
            ground = terrain.around(dungeon, model.at)
            own = ground.window.bit(model.at)
            area = tuple(ground.window.squares(own | ground.edges.beside(own)))
            feature = dungeon.add(Feature(kind="trap", at=model.at, squares=area, trap=trap.id))
        table.tell("AHQ-SPOT-2", ev.Trapped(model.who, trap.id, "spotted", feature.area))
        if trap.id != "blocks":
            inside = [other for other in known.party if other.at in feature.area]
            placing.push_aside(known, table, inside, "AHQ-SPOT-5")


def _can_hold_pit(known: Known, square: Square) -> bool:
    here = known.dungeon.features_of(known.dungeon.section(square))
    return all(f.kind in UNDERFOOT or square not in f.area for f in here)


def chest_trap(state: State, table: Table, model: Model, chest: Feature) -> None:
    """If it is spotted, the chest is barred."""
    trap = TRAPS[rolls.consult(state, table, "chest-trap")]
    if _spots(state.known, table, model, trap):
        chest.trap = trap.id
        table.tell("AHQ-SPOT-3", ev.Trapped(model.who, trap.id, "spotted", chest.area))
    else:
        spring(state, table, model, Sprung(trap, chest.at, in_chest=True))


def disarm_refusal(known: Known, model: Model, action: Disarm) -> Refusal | None:
    feature = known.dungeon.features.get(action.feature)
    if feature and feature.kind == "pit":
        return Refusal("AHQ-TT-1", "A pit can never be disarmed.")
    if not feature or not feature.trap:
        return Refusal("AHQ-SPOT-4", "No trap has been spotted there.")
    if model.role != "hero":
        return Refusal("AHQ-SPOT-4", "Only a Hero disarms traps.")
    if not any(zones.is_beside(known, model.at, square) for square in feature.area):
        return Refusal("AHQ-SPOT-5", f"{model.name} must be beside the chest or barred squares.")
    return phases.task_refusal(known, model)


def disarm(state: State, table: Table, model: Model, action: Disarm) -> None:
    known, feature = state.known, state.known.dungeon.features[action.feature]
    trap, in_chest = TRAPS[feature.trap], feature.kind == "chest"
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
    return models.half(models.value(model, "sp") if known.fight else models.EXPLORING_MOVE)


def pass_under_blocks(state: State, table: Table, model: Model, path: tuple[Square, ...]) -> None:
    """They fall on whoever crosses them in a turn when he moves at more than half speed."""
    known, dungeon = state.known, state.known.dungeon
    for feature in dungeon.features_near(model.at, len(path) + 1):
        if feature.trap == "blocks" and not set(path).isdisjoint(feature.area):
            model.go.under_blocks = feature.id
    blocks = dungeon.features.get(model.go.under_blocks)
    if blocks and model.go.moved > half_speed(known, model):
        dungeon.remove(blocks)
        model.go.stopped = True
        spring(state, table, model, Sprung(TRAPS["blocks"], blocks.at, in_chest=False))


def spring(state: State, table: Table, victim: Model, sprung: Sprung) -> None:
    known, trap = state.known, sprung.trap
    squares = _area(known, victim, sprung)
    if trap.id in ("gas", "fireball"):
        turns = FIREBALL_TURNS if trap.id == "fireball" else 1
        kind: FeatureKind = "gas" if trap.id == "gas" else "fireball"
        cloud = Feature(kind=kind, at=sprung.at, squares=squares, turn=known.turn + turns)
        known.timed.append(known.dungeon.add(cloud).id)
    table.tell(trap.rule, ev.Trapped(victim.who, trap.id, "sprung", squares))
    match trap.id:
        case "pit" if _can_hold_pit(known, victim.at):
            known.dungeon.add(Feature(kind="pit", at=victim.at))
            pits.fall_in(state, table, victim)
        case "portcullis":
            portcullis.fall(known, table, victim, sprung.at)
        case "fireball":
            burn(state, table, squares)
        case "gas":
            _gas(state, table, sprung.at, squares)
        case "magic":
            spell = SPELLS[rolls.consult(state, table, "magic-trap")]
            table.tell(spell.rule, ev.SpellCast(None, spell.id, squares=squares))
            dice = spell.best_dice or spell.dice
            spell_effects.afflict(state, table, None, spell, zones.under(known, squares), dice)
        case "mindstealer":
            _enthral(known, table, victim, attacks=True, rule=trap.rule)
        case "alarm":
            encounters.wanderers(state, table, trap.rule)
        case _ if trap.dice:
            _strike(state, table, victim, sprung)
    wounds.wound(state, table, victim, sprung.extra, "AHQ-SPOT-4")


def _area(known: Known, victim: Model, sprung: Sprung) -> tuple[Square, ...]:
    match sprung.trap.id:
        case "gas":
            return zones.template(known, sprung.at, GAS_RADIUS)
        case "fireball":
            return zones.template(known, sprung.at)
        case "magic":
            return zones.template(known, victim.at)
    return (sprung.at,)


def _strike(state: State, table: Table, victim: Model, sprung: Sprung) -> None:
    """The traps that roll damage dice against one victim."""
    trap, dice = sprung.trap, sprung.trap.dice
    match trap.id:
        case "crossfire":
            face = rolls.d12(table, None, "bolts")
            bolts = -(-face // BOLTS_DIVISOR)
            table.tell(trap.rule, ev.Counted(victim.who, "bolts", face, bolts))
            dice *= bolts
        case "blocks" if not rolls.test(table, victim, "sp", "dodge", trap.rule):
            dice = trap.worst_dice
        case "shock" if models.wears_metal(victim):
            dice = trap.worst_dice
    lost = wounds.roll_damage(table, None, victim, dice)
    effect: wounds.SideEffect = None
    if trap.id in ("mantrap", "guillotine"):
        effect = "lost-hand" if sprung.in_chest or trap.id == "guillotine" else "lost-leg"
    elif trap.id == "poison-dart":
        effect = "venom"
    elif trap.id == "spike" and rolls.chance(table, victim, "venom", VENOM_ON, trap.rule):
        venom = wounds.roll_damage(table, None, victim, TRAPS["poison-dart"].dice)
        lost, effect = lost + venom, "venom" if venom else None
    wounds.wound(state, table, victim, lost, trap.rule, effect)


def burn(state: State, table: Table, squares: tuple[Square, ...]) -> None:
    fireball = TRAPS["fireball"]
    for model in zones.under(state.known, squares):
        wounds.damage(state, table, None, model, fireball.dice, fireball.rule)


def _enthral(known: Known, table: Table, model: Model, attacks: bool, rule: str) -> None:
    if model.is_conscious:
        model.go.done = True
        models.gain(
            known, table, model, "mindstolen" if attacks else "maddened", rule, THRALL_TURNS
        )
        carrying.let_go(known, table, model)


def _gas(state: State, table: Table, centre: Square, squares: tuple[Square, ...]) -> None:
    known, victims = state.known, []
    for model in zones.under(known, squares):
        if model.role == "monster":
            continue
        toughness, thinning = models.starting_toughness(model), span(centre, model.at)
        roll = rolls.throw_for(table, model, "gas", toughness + thinning, under=True)
        reasons = (("starting Toughness", toughness), ("distance", thinning))
        if not rolls.stands(table, model, replace(roll, reasons=reasons), "AHQ-TRAP-6"):
            victims.append(model)
    effect, rule = rolls.consult(state, table, "gas") if victims else "", "AHQ-TRAP-17"
    for model in victims:
        match effect:
            case "paralysing":
                if wounds.wound(state, table, model, 1, rule) and model.status == "alive":
                    model.go.maimed.append("paralysed")
                    models.gain(known, table, model, "paralysed", rule, PARALYSIS_TURNS)
            case "nausea":
                models.gain(known, table, model, "sickened", rule)
            case "madness":
                _enthral(known, table, model, attacks=False, rule=rule)
            case "corrosive":
                wounds.damage(state, table, None, model, TRAPS["gas"].dice, rule)
            case "deadly-poison":
                wounds.deadly_poison(known, table, model, rule)
