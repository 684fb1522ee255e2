"""Meddling with what a hazard room holds (AHQ-HAZ-4 to AHQ-HAZ-17)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Use
from undercroft.games.advanced.derived import half
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.entries import Hazard
from undercroft.games.advanced.rules import (
    abilities,
    counters,
    designs,
    due_triggers,
    encounters,
    followers,
    gear,
    phases,
    placing,
    rolls,
    rooms,
    traps,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Band, Known, Model, State

RATS_BITE_ON = 4
_BARE_HANDED = (
    "rats", "bats", "grate", "rope", "statue", "mushrooms", "pool", "magic-circle", "trapdoor",
    "stranger", "device",
)  # fmt: skip
_WITH_ITEMS = ("rats", "bats", "mould", "chasm", "grate")


def ways(known: Known, feature: Feature) -> dict[str, int]:
    """Of using it: with nothing (""), or by spending so many of an item."""
    found = {"": 0} if feature.kind in _BARE_HANDED else {}
    return found | hazard_of(known, feature).ways if feature.kind in _WITH_ITEMS else found


def hazard_of(known: Known, feature: Feature) -> Hazard:
    return known.catalogue.hazards[feature.entry]


def use_refusal(known: Known, model: Model, action: Use) -> Refusal | None:
    feature = known.dungeon.features.get(action.feature)
    if not feature or action.item not in ways(known, feature):
        return Refusal("AHQ-HAZ-16", say("That cannot be used so."))
    if not any(zones.is_beside(known, model.at, square) for square in feature.area):
        return Refusal("AHQ-HAZ-16", say("{Who} must be on it or next to it.", who=model.noun()))
    count = ways(known, feature)[action.item]
    if count and gear.at_hand(known, model, action.item) < count:
        return _lacking(known, action.item, count)
    if model.has("helpless") and feature.kind in ("grate", "rope") and not model.go.acted:
        return _feature_refusal(known, model, feature, action.item)
    return _feature_refusal(known, model, feature, action.item) or phases.task_refusal(known, model)


def _lacking(known: Known, item: str, count: int, rule: str = "AHQ-EQ-8") -> Refusal:
    noun = known.catalogue.items[item].noun()
    return Refusal(rule, say("That takes {count} of: {item}.", count=count, item=noun))


def _feature_refusal(known: Known, model: Model, feature: Feature, item: str) -> Refusal | None:
    if feature.spent or model.id in feature.used_by:
        return Refusal("AHQ-HAZ-16", say("It has nothing more to give."))
    match feature.kind:
        case "chasm" if feature.crossing or not feature.roped or known.fight:
            return Refusal(
                "AHQ-HAZ-4", say("One crossing is made, after a roped leap, out of combat.")
            )
        case "chasm":
            for other, count in hazard_of(known, feature).also.items():
                if gear.at_hand(known, model, other) < count + ways(known, feature)[item] * (
                    other == item
                ):
                    return _lacking(known, other, count, "AHQ-HAZ-4")
        case "grate" if feature.roped == bool(item):
            return Refusal(
                "AHQ-HAZ-17", say("One rope must be tied there before anybody goes down.")
            )
        case "grate" | "rope" if not item and feature.turn == known.turn:
            return Refusal("AHQ-HAZ-10", say("One model passes each turn."))
        case "statue" | "pool" | "magic-circle" | "mushrooms" if model.role != "hero":
            return Refusal("AHQ-HAZ-16", say("Only a Hero meddles with that."))
    return None


def use(state: State, table: Table, model: Model, action: Use) -> None:
    known, feature = state.known, state.known.dungeon.features[action.feature]
    phases.act(known, model)
    if action.item:
        gear.use_up(
            known, table, model, action.item, ways(known, feature)[action.item], "AHQ-HAZ-16"
        )
    else:
        table.tell(
            "AHQ-HAZ-16", ev.Did(model.who, "uses", "" if feature.kind == "rope" else feature.entry)
        )
    match feature.kind:
        case "rats" | "bats" | "mould" if action.item:
            rooms.clear(known, table, model, feature)
        case "rats" | "bats":
            _fight_vermin(known, table, model, feature)
        case "chasm":
            for item, count in hazard_of(known, feature).also.items():
                gear.use_up(known, table, model, item, count, "AHQ-HAZ-4")
            feature.crossing = feature.at
            known.dungeon.changed(feature)
            table.tell("AHQ-HAZ-4", ev.Did(model.who, "bridges"))
        case "grate" if action.item:
            feature.roped = True
            table.tell("AHQ-HAZ-17", ev.Did(model.who, "ties-rope"))
        case "grate" | "rope":
            _take_rope(state, table, model, feature)
        case "statue":
            _take_jewel(state, table, model, feature)
        case "trapdoor":
            _open_trapdoor(state, table, model, feature)
        case "device":
            feature.tried = True
            if not due_triggers.note(state, "use", feature.at, model):
                table.tell("AHQ-X-1", ev.NothingFound("device"))
        case "stranger":
            followers.welcome(known, table, feature)
        case _:
            _partake(state, table, model, feature)


def _fight_vermin(known: Known, table: Table, model: Model, vermin: Feature) -> None:
    """Fate cannot cancel these Wounds."""
    face = rolls.d12(table, model, vermin.kind)
    if vermin.kind == "rats":
        vermin.count, lost = max(0, vermin.count - face), int(face <= RATS_BITE_ON)
        table.tell("AHQ-HAZ-7", ev.Counted(model.who, "rats", face, vermin.count))
    else:
        lost = half(face)
        table.tell("AHQ-HAZ-7", ev.Counted(model.who, "bats", face, lost))
    if not vermin.count:
        rooms.clear(known, table, model, vermin)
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


def _take_jewel(state: State, table: Table, model: Model, statue: Feature) -> None:
    known, hazard = state.known, hazard_of(state.known, statue)
    statue.spent = True
    gear.share_out(known, table, model, 0, {hazard.item: 1})
    result = rolls.consult(state, table, "statue", model)
    if result == "curse":
        lost, model.fate = model.fate, 0
        table.tell("AHQ-HAZ-5", ev.Did(model.who, "loses-fate", amount=lost))
    elif result in ("attacks", "changes"):
        known.dungeon.remove(statue)
        changeling = state.hidden.scenario.changeling or hazard.changeling
        monster = encounters.muster(state, hazard.monster if result == "attacks" else changeling)
        if result == "changes":
            rooms.alter(monster, trait="sentry")
        band = Band(monsters=[monster], section=known.dungeon.section(statue.at).id)
        encounters.meet(known, table, band, "found", "AHQ-HAZ-5")


def _open_trapdoor(state: State, table: Table, model: Model, trapdoor: Feature) -> None:
    known, dungeon = state.known, state.known.dungeon
    catalogue, hazard = known.catalogue, hazard_of(known, trapdoor)
    trapdoor.spent = True
    result = rolls.consult(state, table, "trapdoor", model)
    if result == "crypt":
        result = rolls.consult(state, table, "crypt", model)
    if result == "trap":
        trap = catalogue.traps[rolls.consult(state, table, "chest-trap")]
        traps.spring(state, table, model, traps.Sprung(trap, trapdoor.at, in_chest=True))
    elif result == "mould":
        breathe_mould(state, table, model, catalogue.hazard_that("mould"))
    elif result == "ring":
        gear.share_out(known, table, model, 0, {hazard.item: 1})
    elif result == "undead":
        undead = encounters.muster(state, state.hidden.scenario.undead or hazard.monster)
        band = Band(monsters=[undead], section=dungeon.section(trapdoor.at).id, has_surprise=True)
        encounters.meet(known, table, band, "found", "AHQ-HAZ-14")
    elif result == "stairs-down" and designs.bars_descent(state, dungeon.level(model.at)):
        table.tell("AHQ-GEN-12", ev.Laid("walled-up", trapdoor.at))
    elif result in ("room", "stairs-down"):
        dungeon.remove(trapdoor)
        grate = Feature(kind="grate", at=trapdoor.at, entry=catalogue.hazard_that("grate").id)
        dungeon.add(grate if result == "room" else Feature(kind="stairs-down", at=trapdoor.at))


def breathe_mould(state: State, table: Table, model: Model, mould: Hazard) -> None:
    if model.life == "alive":
        _befall(state, table, model, mould)


def _partake(state: State, table: Table, model: Model, feature: Feature) -> None:
    """Of mushrooms, a pool or a magic circle."""
    if feature.kind == "pool":
        feature.used_by.append(model.id)
    else:
        feature.count = max(0, feature.count - 1)
        feature.spent = not feature.count
    _befall(state, table, model, hazard_of(state.known, feature))


def _befall(state: State, table: Table, model: Model, hazard: Hazard) -> None:
    """A roll on its table."""
    word = rolls.roll_on(state, table, hazard.table, model)
    abilities.befall(state, table, model.catalogue.tables[hazard.table], word, model)
