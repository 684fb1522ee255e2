"""The host's corrections to a quest (AHQ-HOST-1)."""

from math import dist

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.match import corrections as fix
from undercroft.core.match.corrections import Choice, Correctable, Corrected, Correction, Subject
from undercroft.core.screen.scene import Viewer
from undercroft.games.advanced.catalogue import HENCHMEN, ITEMS, MONSTERS, PRIZE
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Exit, level_of
from undercroft.games.advanced.rules import (
    carrying,
    counters,
    doors,
    encounters,
    exploring,
    followers,
    gear,
    models,
    placing,
    stairs,
    town,
    turns,
    wounds,
)
from undercroft.games.advanced.scene import levels, names, shapes
from undercroft.games.advanced.state import (
    HEROES_SIDE,
    MASTER,
    MASTER_SIDE,
    Fight,
    Go,
    Known,
    Model,
    State,
    View,
)
from undercroft.space.grid import Square

RULE = "AHQ-HOST-1"
_DOOR_WITHIN = 1.0  # squares from the point
_ENDINGS = {HEROES_SIDE: "The Heroes win", MASTER_SIDE: "The Heroes lose"}
_Placed = fix.MoveFigure | fix.AddFigure | fix.OpenDoor


class AdvancedCorrector:
    def choices(self, view: View) -> Correctable:
        known = view.known
        fallen = [hero for hero in known.party if hero.status != "alive"]
        kinds = HENCHMEN | ({} if known.phase == "town" else MONSTERS)
        strangers = [models.from_profile(profile, kind, MASTER) for kind, profile in kinds.items()]
        is_loose = known.phase != "town" and any(PRIZE in pile.gear for pile in known.piles)
        items = [_choice(item, ITEMS[item].bundle) for item in ITEMS if item != PRIZE or is_loose]
        return Correctable(
            tuple(_subject(m) for m in (*known.party, *known.monsters) if m.status == "alive"),
            (
                *(Choice(hero.id, f"Bring back {hero.name}", shapes.art(hero)) for hero in fallen),
                *(Choice(each.id, each.name, shapes.art(each)) for each in strangers),
            ),
            tuple(sorted(items, key=lambda choice: choice.label)),
            tuple(Choice(side, label) for side, label in _ENDINGS.items()),
        )

    def refusal(self, view: View, correction: Correction) -> Refusal | None:
        reason = self.choices(view).objection(correction) or _objection(view.known, correction)
        return Refusal(RULE, reason) if reason else None

    def apply(self, state: State, correction: Correction, table: Table) -> None:
        known = state.known
        match correction:
            case fix.EndGame():
                _end(state, table, correction)
                return
            case fix.OpenDoor():
                _open(state, table, correction)
            case fix.AddFigure():
                _add(state, table, correction)
            case _:
                _change(state, table, _model(known, correction.figure), correction)
        carrying.wake(known, table)
        if not (active := known.model(known.active)) or not active.is_conscious:
            known.active = ""
        turns.settle(state, table)


def _model(known: Known, model_id: str) -> Model:
    model = known.model(model_id)
    assert model
    return model


def _subject(model: Model) -> Subject:
    health = (model.wounds, model.stats["w"])
    if model.role == "monster" or model.kind == "maiden":
        return Subject(model.id, model.name, shapes.art(model), health)
    items = tuple(_choice(item) for item in model.gear)
    return Subject(model.id, model.name, shapes.art(model), health, model.gold, items)


def _choice(item: str, count: int = 1) -> Choice:
    return Choice(item, ITEMS[item].name + f" ({count})" * (count > 1), names.item_art(item))


def _objection(known: Known, correction: Correction) -> str | None:
    is_town = known.phase == "town"
    match correction:
        case fix.MoveFigure() | fix.OpenDoor() if is_town:
            return "The party is in town."
        case fix.AddFigure(kind) if (
            kind in HENCHMEN and len(followers.of(known)) >= followers.MOST_HENCHMEN
        ):
            return f"A party has at most {followers.MOST_HENCHMEN} henchmen."
        case fix.MoveFigure() | fix.AddFigure() | fix.OpenDoor() if not is_town:
            return _place_objection(known, correction)
        case fix.RemoveFigure(figure) | fix.SetHealth(figure, 0):
            if is_town and _model(known, figure).role == "hero":
                return "No Hero falls in town."
        case fix.GiveGold(figure, gold):
            model = _model(known, figure)
            if gold > (room := gear.room_for_gold(known, model)):
                return f"{model.name} has room for only {room:,} more gold."
        case fix.GiveItem(figure, item) if gear.room_for(_model(known, figure), item) < 1:
            return "There is no room for another of that kind. Take one away first."
    return None


def _place_objection(known: Known, correction: _Placed) -> str | None:
    square = _square(known, correction)
    if all(level_of(model.at) != level_of(square) for model in known.party if model.at):
        return "The party is not on that level."
    if isinstance(correction, fix.OpenDoor):
        if not (door := _door(known, correction)):
            return "There is no shut door there."
        return "A portcullis is down in the doorway." if doors.bars(known, door) else None
    if not known.dungeon.tile_at(square):
        return "Nothing is laid there. Open the way to it first."
    if any(model.at == square for model in known.standing):
        return "A model stands there already."
    if isinstance(correction, fix.MoveFigure):
        is_monster = _model(known, correction.figure).role == "monster"
    else:
        is_monster = correction.kind in MONSTERS
    ground = terrain.around(known.dungeon, square)
    footing = ground.ground if is_monster else ground.footing
    return None if footing & ~ground.pits & ground.window.bit(square) else "That square is blocked."


def _square(known: Known, correction: _Placed) -> Square:
    return shapes.square_at(correction.at, levels.shown(known, Viewer("", (), correction.page)))


def _door(known: Known, correction: fix.OpenDoor) -> Exit | None:
    def away(door: Exit) -> float:
        return dist(correction.at, shapes.middle(door.sides[0]))

    level = level_of(_square(known, correction))
    ways = [way for way in known.dungeon.exits.values() if level_of(way.at) == level]
    near = [way for way in ways if not way.is_open and away(way) <= _DOOR_WITHIN]
    return min(near, key=away, default=None)


def _open(state: State, table: Table, correction: fix.OpenDoor) -> None:
    door = _door(state.known, correction)
    assert door
    door.is_open = door.was_opened = True
    state.known.dungeon.changed(door)
    table.tell(RULE, Corrected(correction))
    _explore(state, table, [door])


def _explore(state: State, table: Table, ways: list[Exit]) -> None:
    """At once, and not as the phase ends."""
    for way in ways:
        if way.beyond is None and way.id in state.known.dungeon.exits:
            exploring.explore(state, table, way)
    exploring.keep_a_way_on(state.known, table)


def _look(state: State, table: Table, model: Model) -> None:
    dungeon = state.known.dungeon
    if model.role == "monster" or not model.at:
        return
    counters.tread(state.known, (model.at,))
    if model.is_conscious and not model.is_thrall:
        ways = dungeon.exits_of(dungeon.section(model.at))
        _explore(state, table, [way for way in ways if not way.is_door])


def _add(state: State, table: Table, correction: fix.AddFigure) -> None:
    known, kind = state.known, correction.kind
    square = 0 if known.phase == "town" else _square(known, correction)
    if kind in MONSTERS:
        model = encounters.muster(state, kind)
        model.met_at, model.home = square, known.dungeon.section(square).id
        model.go.done = known.phase == "master"
        known.fight = known.fight or Fight(arrivals=True)
        known.monsters.append(model)
    elif kind in HENCHMEN:
        model = followers.enlist(known, table, kind, models.leader(known).seat, RULE)
    else:
        model = _model(known, kind)
        wounds.revive(known, model)
        model.carried_by, model.go = "", Go()
        if known.phase == "town":
            town.rejoin(known, model)
    model.at = square
    name = names.company([model.who]) if model.role == "monster" else names.the(model.who)
    table.tell(RULE, Corrected(correction, name))
    _look(state, table, model)


def _change(state: State, table: Table, model: Model, correction: Correction) -> None:
    known, name = state.known, names.the(model.who)
    match correction:
        case fix.MoveFigure():
            placing.set_square(known, model, _square(known, correction))
            model.carried_by, model.seated, model.go.under_blocks = "", False, 0
            table.tell(RULE, Corrected(correction, name))
            _look(state, table, model)
        case fix.SetHealth(health=health):
            model.wounds, model.go.hurt = health, 0
            table.tell(RULE, Corrected(correction, name, names.wounds(health)))
            if not health:
                wounds.fall(known, table, model)
        case fix.RemoveFigure() if model.role == "monster":
            _withdraw(known, table, model)
            table.tell(RULE, Corrected(correction, name))
        case fix.RemoveFigure():
            table.tell(RULE, Corrected(correction, name))
            wounds.die(known, table, model, "slain", RULE)
        case fix.GiveGold(gold=gold):
            model.gold += gold
            table.tell(RULE, Corrected(correction, name))
        case fix.GiveItem(item=item):
            count = min(ITEMS[item].bundle, gear.room_for(model, item))
            for pile in known.piles if item == PRIZE else ():
                pile.gear.pop(PRIZE, 0)
            known.piles = [pile for pile in known.piles if pile.gold or pile.gear]
            gear.receive(known, model, item, count)
            model.armoured |= ITEMS[item].kind == "armour"
            table.tell(RULE, Corrected(correction, name, names.item(item, count)))
        case fix.TakeItem(item=item):
            gear.part_with(model, item)
            gear.drop(known, model.at, 0, {PRIZE: 1} if item == PRIZE else {})
            table.tell(RULE, Corrected(correction, name, names.item(item)))


def _withdraw(known: Known, table: Table, monster: Model) -> None:
    """It leaves no body to search."""
    known.monsters.remove(monster)
    models.end_effects_from(known, table, monster, RULE)


def _end(state: State, table: Table, correction: fix.EndGame) -> None:
    known, winner = state.known, correction.winner
    assert winner
    table.tell(RULE, Corrected(correction, thing=_ENDINGS[winner].replace("The", "the")))
    if winner == HEROES_SIDE:
        if known.phase != "town":
            known.monsters, known.fight = [], None
            town.settle_accounts(state, table)
        stairs.reward(state, table)
    stairs.finish(known, table, winner, "called", RULE)
