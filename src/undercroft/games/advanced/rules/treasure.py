"""Searches, chests and magic treasure (AHQ-TRE-1 to AHQ-TRE-18, AHQ-SOLO-9)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import lists
from undercroft.games.advanced.actions import OpenChest, SearchDoors
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.tiles import DESIGNED, Facing, Tile
from undercroft.games.advanced.rules import (
    counters,
    designs,
    due_triggers,
    encounters,
    gear,
    phases,
    rolls,
    rooms,
    traps,
    zones,
)
from undercroft.games.advanced.state import Armed, Gear, Known, Model, State

GOLD_PER_PIP = 5


def _searcher_refusal(known: Known, model: Model) -> Refusal | None:
    if model.role != "hero":
        return Refusal("AHQ-HEN-5", say("Henchmen never search."))
    if known.fight:
        return Refusal("AHQ-COM-1", say("There is no searching in combat."))
    return phases.action_refusal(known, model)


def walls_to_search(known: Known, tile: Tile) -> list[Facing]:
    """AHQ-TRE-1."""
    if tile.sort not in ("dead-end", DESIGNED) and (tile.kind != "room" or len(tile.exits) != 1):
        return []
    return [wall for wall in fitting.blank_walls(known.dungeon, tile) if wall not in tile.searched]


def search_doors_refusal(known: Known, model: Model, action: SearchDoors) -> Refusal | None:
    if action.wall not in walls_to_search(known, known.dungeon.section(model.at)):
        return Refusal("AHQ-TRE-1", say("Only in a dead end or a room with one door, once a wall."))
    return _searcher_refusal(known, model)


def search_doors(state: State, table: Table, model: Model, action: SearchDoors) -> None:
    known, tile = state.known, state.known.dungeon.section(model.at)
    phases.act(known, model)
    tile.searched.append(action.wall)
    table.tell("AHQ-TRE-1", ev.Did(model.who, "searches", action.wall))
    if tile.is_designed:
        designs.search(state, table, tile, action.wall)
        return
    result = rolls.consult(state, table, "secret-door", model)
    failed = ev.Tested(model.who, "secret-door", 0, 0, under=False, passed=False)
    if result == "door" or rolls.buys_success(table, model, failed):
        if rooms.add_doors(known, table, [tile], [action.wall], 1):
            door = known.dungeon.exits[tile.exits[-1]]
            door.secret = True
            table.tell("AHQ-TRE-2", ev.Laid("secret-door", door.at))
    elif result == "counter":
        _mishap(state, table, model)


def search_treasure_refusal(known: Known, model: Model) -> Refusal | None:
    tile = known.dungeon.section(model.at)
    if tile.kind != "room" or "treasure" in tile.searched:
        return Refusal("AHQ-TRE-3", say("Hidden treasure is sought only in a room, and only once."))
    return _searcher_refusal(known, model)


def search_treasure(state: State, table: Table, model: Model) -> None:
    known = state.known
    phases.act(known, model)
    known.dungeon.section(model.at).searched.append("treasure")
    table.tell("AHQ-TRE-3", ev.Did(model.who, "searches", "treasure"))
    if due_triggers.note(state, "search", model.at, model):
        return
    result, goods = rolls.consult(state, table, "hidden-treasure", model), Gear()
    if result == "counter":
        _mishap(state, table, model)
    elif result == "gold":
        face = rolls.d12(table, model, "gold")
        table.tell("AHQ-TRE-3", ev.Counted(model.who, "gold", face, face * GOLD_PER_PIP))
        gear.share_out(known, table, model, face * GOLD_PER_PIP, goods)
    elif result == "magic":
        gold = roll_goods(state, table, known.catalogue.serving["magic-treasure"].id, goods)
        table.tell("AHQ-TRE-6", ev.Found("room", gold, tuple(goods.items())))
        gear.share_out(known, table, model, gold, goods)


def _mishap(state: State, table: Table, searcher: Model) -> None:
    if state.known.has_master:
        counters.draw(state, table)
    elif rolls.consult(state, table, "solo-search") == "trap":
        traps.room_trap(state, table, searcher)
    else:
        encounters.wanderers(state, table, "AHQ-SOLO-9")


def roll_goods(state: State, table: Table, name: str, goods: Gear) -> int:
    """Add what a table gives to `goods`, and give the gold."""
    return add_goods(state, table, rolls.roll_on(state, table, name), goods)


def add_goods(state: State, table: Table, listed: str, goods: Gear) -> int:
    """Likewise, of a list."""
    gold, items = 0, state.known.catalogue.items
    for count, word in lists.entries(listed):
        if word == "gold":
            gold += count
        elif word == "map":
            state.known.maps += count
        elif word in lists.HOLDERS or (word in items and items[word].kind == "charm"):
            for _ in range(count):
                gear.add(goods, *_enchanted(state, table, word))
        elif word in items:
            gear.add(goods, word, count)
        else:
            gold += sum(roll_goods(state, table, word, goods) for _ in range(count))
    return gold


def _enchanted(state: State, table: Table, word: str) -> tuple[str, int]:
    """The item, and its charges."""
    item = f"{word}-of-{rolls.consult(state, table, 'spell')}" if word in lists.HOLDERS else word
    if word == "scroll":
        return item, 1
    charges = rolls.d12(table, None, "charges")
    table.tell("AHQ-TRE-6", ev.Counted(None, "charges", charges, charges))
    return item, charges


def open_chest_refusal(known: Known, model: Model, action: OpenChest) -> Refusal | None:
    chest = known.dungeon.features.get(action.feature)
    if not chest or chest.kind != "chest" or not zones.is_adjacent(known, model.at, chest.at):
        return Refusal("AHQ-EXP-7", say("A chest is opened from an adjacent square."))
    if chest.spent:
        return Refusal("AHQ-TRE-4", say("That chest is open already."))
    if chest.trap:
        return Refusal("AHQ-SPOT-3", say("Its trap must be disarmed first."))
    if known.fight:
        return Refusal("AHQ-COM-1", say("There is no time for a chest in combat."))
    return phases.no_fighter(model) if model.has("helpless") else None


def open_chest(state: State, table: Table, model: Model, action: OpenChest) -> None:
    """A trap that is spotted, or that fells him, leaves it shut."""
    known, chest = state.known, state.known.dungeon.features[action.feature]
    phases.end_phase_for(known, model)
    table.tell("AHQ-EXP-3", ev.Did(model.who, "opens-chest"))
    is_first, chest.tried = not chest.tried, True
    if drawn := designs.drawn_as(state, chest):
        table.tell("AHQ-X-1", ev.Triggered())
    if is_first and drawn and drawn.trap:
        traps.chest_trap(state, table, model, chest, drawn.trap)
    elif is_first and (known.has_master or not drawn) and _is_trapped(state, table):
        traps.chest_trap(state, table, model, chest)
    if chest.trap or not model.is_conscious or model.is_thrall:
        return
    goods = {known.catalogue.prize: 1} if chest.prize else {}
    holds = (drawn and drawn.holds) or rolls.consult(state, table, "chest")
    gold = 0 if holds == "nothing" else add_goods(state, table, holds, goods)
    chest.spent = True
    due_triggers.note(state, "open", chest.at, model)
    table.tell("AHQ-TRE-4", ev.Found("chest", gold, tuple(goods.items())))
    gear.share_out(known, table, model, gold, goods)


def _is_trapped(state: State, table: Table) -> bool:
    if not state.known.has_master:
        return rolls.consult(state, table, "solo-chest") == "trap"
    if is_armed := Armed("chest") in state.hidden.armed:
        counters.spend_trap(state, table, Armed("chest"))
    return is_armed
