"""Meddling with what a hazard room holds (AHQ-HAZ-4 to AHQ-HAZ-17)."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Use
from undercroft.games.advanced.catalogue import ITEMS, TRAPS
from undercroft.games.advanced.dungeon.tiles import Feature, FeatureKind
from undercroft.games.advanced.rules import (
    carrying,
    counters,
    encounters,
    followers,
    gear,
    models,
    phases,
    placing,
    rolls,
    rooms,
    traps,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Band, Known, Model, State
from undercroft.games.advanced.tables import TABLES

RATS_BITE_ON = 4
# The ways of using each: with nothing (""), or by spending so many of an item.
WAYS: dict[FeatureKind, dict[str, int]] = {
    "rats": {"": 0, "greek-fire": 2, "rat-poison": 1},
    "bats": {"": 0, "greek-fire": 2, "screech-bug": 1},
    "mould": {"greek-fire": 1},
    "chasm": {"rope": 2},
    "grate": {"": 0, "rope": 1},
    "rope": {"": 0},
    "statue": {"": 0},
    "mushrooms": {"": 0},
    "pool": {"": 0},
    "magic-circle": {"": 0},
    "trapdoor": {"": 0},
    "rogue": {"": 0},
}


def use_refusal(known: Known, model: Model, action: Use) -> Refusal | None:
    feature = known.dungeon.features.get(action.feature)
    if not feature or action.item not in WAYS.get(feature.kind, ()):
        return Refusal("AHQ-HAZ-16", "That cannot be used so.")
    if not any(zones.is_beside(known, model.at, square) for square in feature.area):
        return Refusal("AHQ-HAZ-16", f"{model.name} must be on it or next to it.")
    count = WAYS[feature.kind][action.item]
    if count and gear.at_hand(known, model, action.item) < count:
        return Refusal("AHQ-EQ-8", f"That takes {count} of: {ITEMS[action.item].name}.")
    if model.kind == "maiden" and feature.kind in ("grate", "rope") and not model.go.acted:
        return _feature_refusal(known, model, feature, action.item)
    return _feature_refusal(known, model, feature, action.item) or phases.task_refusal(known, model)


def _feature_refusal(known: Known, model: Model, feature: Feature, item: str) -> Refusal | None:
    if feature.spent or model.id in feature.used_by:
        return Refusal("AHQ-HAZ-16", "It has nothing more to give.")
    match feature.kind:
        case "chasm" if feature.crossing or not feature.roped or known.fight:
            return Refusal("AHQ-HAZ-4", "One crossing is made, after a roped leap, out of combat.")
        case "chasm" if not gear.at_hand(known, model, "spikes"):
            return Refusal("AHQ-HAZ-4", "A crossing takes 20 ft of rope and 10 spikes.")
        case "grate" if feature.roped == bool(item):
            return Refusal("AHQ-HAZ-17", "One rope must be tied there before anybody goes down.")
        case "grate" | "rope" if not item and feature.turn == known.turn:
            return Refusal("AHQ-HAZ-10", "One model passes each turn.")
        case "statue" | "pool" | "magic-circle" | "mushrooms" if model.role != "hero":
            return Refusal("AHQ-HAZ-16", "Only a Hero meddles with that.")
    return None


def use(state: State, table: Table, model: Model, action: Use) -> None:
    known, feature = state.known, state.known.dungeon.features[action.feature]
    phases.act(known, model)
    if action.item:
        gear.use_up(known, table, model, action.item, WAYS[feature.kind][action.item], "AHQ-HAZ-16")
    else:
        table.tell("AHQ-HAZ-16", ev.Did(model.who, "uses", feature.kind))
    match feature.kind:
        case "rats" | "bats" | "mould" if action.item:
            clear(known, table, model, feature)
        case "rats" | "bats":
            _fight_vermin(known, table, model, feature)
        case "chasm":
            gear.use_up(known, table, model, "spikes", 1, "AHQ-HAZ-4")
            feature.crossing = feature.at
            known.dungeon.changed(feature)
            table.tell("AHQ-HAZ-4", ev.Did(model.who, "bridges"))
        case "grate" if action.item:
            feature.roped = True
            table.tell("AHQ-HAZ-17", ev.Did(model.who, "ties-rope"))
        case "grate" | "rope":
            _take_rope(state, table, model, feature)
        case "statue":
            _take_ruby(state, table, model, feature)
        case "trapdoor":
            _open_trapdoor(state, table, model, feature)
        case "rogue":
            followers.welcome(known, table, feature)
        case _:
            _partake(state, table, model, feature)


def clear(known: Known, table: Table, model: Model, feature: Feature) -> None:
    known.dungeon.remove(feature)
    rule = "AHQ-HAZ-8" if feature.kind == "mould" else "AHQ-HAZ-6"
    table.tell(rule, ev.Did(model.who, "clears", feature.kind))


def _fight_vermin(known: Known, table: Table, model: Model, vermin: Feature) -> None:
    """Fate cannot cancel these Wounds."""
    face = rolls.d12(table, model, vermin.kind)
    if vermin.kind == "rats":
        vermin.count, lost = max(0, vermin.count - face), int(face <= RATS_BITE_ON)
        table.tell("AHQ-HAZ-7", ev.Counted(model.who, "rats", face, vermin.count))
    else:
        lost = models.half(face)
        table.tell("AHQ-HAZ-7", ev.Counted(model.who, "bats", face, lost))
    if not vermin.count:
        clear(known, table, model, vermin)
    if lost:
        wounds.suffer(known, table, model, lost, "AHQ-HAZ-7")


def _take_rope(state: State, table: Table, model: Model, end: Feature) -> None:
    known = state.known
    table.tell("AHQ-HAZ-10", ev.Did(model.who, "descends" if end.kind == "grate" else "ascends"))
    end.leads_to = end.leads_to or rooms.lay_below(state, table, end)
    other = known.dungeon.feature_at(end.leads_to, "grate", "rope")
    assert other
    end.turn = other.turn = known.turn
    model.go.stopped = True
    placing.put_near(known, table, model, end.leads_to, "AHQ-HAZ-10")
    counters.tread(known, (model.at,))


def _take_ruby(state: State, table: Table, model: Model, statue: Feature) -> None:
    known = state.known
    statue.spent = True
    gear.share_out(known, table, model, 0, {"ruby": 1})
    result = rolls.consult(state, table, "statue", model)
    if result == "curse":
        lost, model.fate = model.fate, 0
        table.tell("AHQ-HAZ-5", ev.Did(model.who, "loses-fate", amount=lost))
    elif result in ("attacks", "changes"):
        known.dungeon.remove(statue)
        kind = "statue" if result == "attacks" else state.hidden.scenario.changeling
        monster = encounters.muster(state, kind)
        if result == "changes" and monster.profile:
            monster.profile = replace(monster.profile, sentry=True)
        band = Band(monsters=[monster], section=known.dungeon.section(statue.at).id)
        encounters.meet(known, table, band, "found", "AHQ-HAZ-5")


def _open_trapdoor(state: State, table: Table, model: Model, trapdoor: Feature) -> None:
    known, dungeon = state.known, state.known.dungeon
    trapdoor.spent = True
    result = rolls.consult(state, table, "trapdoor", model)
    if result == "crypt":
        result = rolls.consult(state, table, "crypt", model)
    if result == "trap":
        trap = TRAPS[rolls.consult(state, table, "chest-trap")]
        traps.spring(state, table, model, traps.Sprung(trap, trapdoor.at, in_chest=True))
    elif result == "mould":
        breathe_mould(state, table, model)
    elif result == "ring":
        gear.share_out(known, table, model, 0, {"gold-ring": 1})
    elif result == "undead":
        undead = encounters.muster(state, state.hidden.scenario.undead)
        band = Band(monsters=[undead], section=dungeon.section(trapdoor.at).id, has_surprise=True)
        encounters.meet(known, table, band, "found", "AHQ-HAZ-14")
    elif result == "stairs-down" and dungeon.level(model.at).depth == known.depth:
        table.tell("AHQ-GEN-12", ev.Laid("walled-up", trapdoor.at))
    elif result in ("room", "stairs-down"):
        dungeon.remove(trapdoor)
        dungeon.add(Feature(kind="grate" if result == "room" else "stairs-down", at=trapdoor.at))


def breathe_mould(state: State, table: Table, model: Model) -> None:
    if model.status == "alive":
        _befall(state, table, model, "mould")


def _partake(state: State, table: Table, model: Model, feature: Feature) -> None:
    """Of mushrooms, a pool or a magic circle."""
    if feature.kind == "pool":
        feature.used_by.append(model.id)
    else:
        feature.count = max(0, feature.count - 1)
        feature.spent = not feature.count
    _befall(state, table, model, feature.kind)


def _befall(state: State, table: Table, model: Model, hazard: str) -> None:
    """A roll on that hazard's table."""
    known, rule = state.known, TABLES[hazard].rule
    match result := rolls.consult(state, table, hazard, model):
        case "deadly-poison":
            wounds.deadly_poison(known, table, model, rule)
        case "wound":
            wounds.wound(state, table, model, 1, rule)
        case "rash" | "fury" | "haste":
            models.gain(known, table, model, result, rule)
        case "sleep":
            turns = rolls.d12(table, model, "sleep")
            table.tell(rule, ev.Counted(model.who, "sleep", turns, turns))
            models.gain(known, table, model, "asleep", rule, turns)
            carrying.let_go(known, table, model)
        case "healing":
            wounds.heal(table, model, rule)
            wounds.end_trap_choking(table, model)
        case "mending":
            wounds.heal(table, model, rule, 1)
        case "luck":
            model.fate += 1
            table.tell(rule, ev.Did(model.who, "gains-fate", amount=1))
        case "doom":
            model.stats["fate"] = max(0, model.stats["fate"] - 1)
            model.fate = max(0, model.fate - 1)
            table.tell(rule, ev.Did(model.who, "loses-fate", "for-good", 1))
        case "summons":
            encounters.wanderers(state, table, rule, has_surprise=True)
        case "power" if model.calling == "wizard":
            models.gain(known, table, model, "empowered", rule)
