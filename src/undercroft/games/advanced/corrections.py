"""The host's corrections to a quest (AHQ-HOST-1)."""

from math import dist

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.match import corrections as fix
from undercroft.core.match.corrections import Choice, Correctable, Corrected, Correction, Subject
from undercroft.core.screen.message import Text, capital, say
from undercroft.core.screen.scene import Viewer
from undercroft.games.advanced import adjustments, portraits
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Exit, level_of
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.rules import (
    carrying,
    counters,
    doors,
    due_triggers,
    encounters,
    exploring,
    followers,
    gear,
    models,
    placing,
    stairs,
    statuses,
    town,
    turns,
    wounds,
)
from undercroft.games.advanced.scene import levels, names, shapes
from undercroft.games.advanced.state import (
    HEROES_SIDE,
    MASTER_SIDE,
    Fight,
    Go,
    Known,
    Model,
    State,
    View,
)
from undercroft.space.grid import Square

RULE = adjustments.RULE
_DOOR_WITHIN = 1.0  # squares from the point
_ENDINGS = {HEROES_SIDE: say("the Heroes win"), MASTER_SIDE: say("the Heroes lose")}
_Placed = fix.MoveFigure | fix.AddFigure | fix.OpenDoor


class AdvancedCorrector:
    def choices(self, view: View) -> Correctable:
        known = view.known
        fallen = [hero for hero in known.party if hero.life != "alive"]
        catalogue, is_town = known.catalogue, known.phase == "town"
        # A scenario's own monsters are left out, since the host may not yet have met them.
        monsters = () if is_town else catalogue.of(catalogue.packs).monsters
        kinds = (*catalogue.henchmen.values(), *(catalogue.monsters[kind] for kind in monsters))
        is_loose = not is_town and any(catalogue.prize in pile.gear for pile in known.piles)
        items = [item for item in catalogue.items.values() if item.kind != "prize" or is_loose]
        return Correctable(
            tuple(_subject(known, m) for m in (*known.party, *known.monsters) if m.life == "alive"),
            (
                *(
                    Choice(hero.id, say("Bring back {who}", who=hero.noun()), portraits.of(hero))
                    for hero in fallen
                ),
                *(
                    Choice(each.id, each.noun(), portraits.profile(catalogue, each))
                    for each in kinds
                ),
            ),
            tuple(_choice(item, item.bundle) for item in sorted(items, key=lambda item: item.name)),
            tuple(Choice(side, capital(label)) for side, label in _ENDINGS.items()),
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
                assert not isinstance(correction, fix.CloseNote)
                _change(state, table, _model(known, correction.figure), correction)
        carrying.wake(known, table)
        if not (active := known.model(known.active)) or not active.is_conscious:
            known.active = ""
        turns.settle(state, table)


def _model(known: Known, model_id: str) -> Model:
    model = known.model(model_id)
    assert model
    return model


def _subject(known: Known, model: Model) -> Subject:
    health, art = (model.wounds, model.stats["w"]), portraits.of(model)
    changes = tuple(each.choice for each in adjustments.open_to(known, model))
    if model.role == "monster" or model.has("helpless"):
        return Subject(model.id, model.noun(), art, health, changes=changes)
    items = tuple(_choice(item) for item in model.derived.carried)
    return Subject(model.id, model.noun(), art, health, model.gold, items, changes=changes)


def _choice(item: Item, count: int = 1) -> Choice:
    label = say("{item} ({count})", item=item.noun(), count=count) if count > 1 else item.noun()
    return Choice(item.id, label, names.item_art(item))


def _objection(known: Known, correction: Correction) -> Text | None:
    is_town = known.phase == "town"
    match correction:
        case fix.MoveFigure() | fix.OpenDoor() if is_town:
            return say("The party is in town.")
        case fix.AddFigure(kind) if (
            kind in known.catalogue.henchmen and len(followers.of(known)) >= followers.MOST_HENCHMEN
        ):
            return say("A party has at most {count} henchmen.", count=followers.MOST_HENCHMEN)
        case fix.MoveFigure() | fix.AddFigure() | fix.OpenDoor() if not is_town:
            return _place_objection(known, correction)
        case fix.RemoveFigure(figure) | fix.SetHealth(figure, 0):
            if is_town and _model(known, figure).role == "hero":
                return say("No Hero falls in town.")
        case fix.GiveGold(figure, gold):
            model = _model(known, figure)
            if gold > (room := gear.room_for_gold(known, model)):
                return say("{Who} has room for only {room} more gold.", who=model.noun(), room=room)
        case fix.GiveItem(figure, item) if gear.room_for(_model(known, figure), item) < 1:
            return say("There is no room for another of that kind. Take one away first.")
    return None


def _place_objection(known: Known, correction: _Placed) -> Text | None:
    square = _square(known, correction)
    if all(level_of(model.at) != level_of(square) for model in known.party if model.at):
        return say("The party is not on that level.")
    if isinstance(correction, fix.OpenDoor):
        if not (door := _door(known, correction)):
            return say("There is no shut door there.")
        return say("A portcullis is down in the doorway.") if doors.bars(known, door) else None
    if not known.dungeon.tile_at(square):
        return say("Nothing is laid there. Open the way to it first.")
    if any(model.at == square for model in known.standing):
        return say("A model stands there already.")
    if isinstance(correction, fix.MoveFigure):
        is_monster = _model(known, correction.figure).role == "monster"
    else:
        is_monster = correction.kind in known.catalogue.monsters
    ground = terrain.around(known.dungeon, square)
    footing = ground.ground if is_monster else ground.footing
    return (
        None
        if footing & ~ground.pits & ground.window.bit(square)
        else say("That square is blocked.")
    )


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
    exploring.keep_a_way_on(state, table)


def _look(state: State, table: Table, model: Model) -> None:
    dungeon = state.known.dungeon
    if model.role == "monster" or not model.at:
        return
    counters.tread(state.known, (model.at,))
    due_triggers.note(state, "enter", model.at, model)
    if model.is_conscious and not model.is_thrall:
        ways = dungeon.exits_of(dungeon.section(model.at))
        _explore(state, table, [way for way in ways if not way.is_door])


def _add(state: State, table: Table, correction: fix.AddFigure) -> None:
    known, kind = state.known, correction.kind
    square = 0 if known.phase == "town" else _square(known, correction)
    if kind in known.catalogue.monsters:
        model = encounters.muster(state, kind)
        model.met_at, model.home = square, known.dungeon.section(square).id
        model.go.done = known.phase == "master"
        known.fight = known.fight or Fight(arrivals=True)
        known.monsters.append(model)
    elif kind in known.catalogue.henchmen:
        model = followers.enlist(known, table, kind, models.leader(known).seat, RULE)
    else:
        model = _model(known, kind)
        wounds.revive(known, model)
        model.carried_by, model.go = "", Go()
        if known.phase == "town":
            town.rejoin(known, model)
    model.at = square
    name = names.company(known.catalogue, [kind]) if model.role == "monster" else model.noun("the")
    table.tell(RULE, Corrected(correction, name))
    _look(state, table, model)


def _change(state: State, table: Table, model: Model, correction: Correction) -> None:
    known, name = state.known, model.noun("the")
    items, prize = known.catalogue.items, known.catalogue.prize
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
        case fix.Adjust(change=key):
            change = next(it for it in adjustments.open_to(known, model) if it.choice.key == key)
            changed = say("the quest") if change.is_of_quest else name
            table.tell(RULE, Corrected(correction, changed, change.choice.label))
            change.make(table)
        case fix.GiveGold(gold=gold):
            model.gold += gold
            table.tell(RULE, Corrected(correction, name))
        case fix.GiveItem(item=item):
            count = min(items[item].bundle, gear.room_for(model, item))
            for pile in known.piles if item == prize else ():
                pile.gear.pop(prize, 0)
            known.piles = [pile for pile in known.piles if pile.gold or pile.gear]
            gear.receive(known, model, item, count)
            model.armoured |= items[item].kind == "armour"
            model.changed()
            table.tell(RULE, Corrected(correction, name, names.item(items[item], count)))
        case fix.TakeItem(item=item):
            gear.part_with(model, item)
            gear.drop(known, model.at, 0, {prize: 1} if item == prize else {})
            table.tell(RULE, Corrected(correction, name, names.item(items[item])))


def _withdraw(known: Known, table: Table, monster: Model) -> None:
    """It leaves no body to search."""
    known.monsters.remove(monster)
    statuses.end_those_from(known, table, monster, RULE)


def _end(state: State, table: Table, correction: fix.EndGame) -> None:
    known, winner = state.known, correction.winner
    assert winner
    table.tell(RULE, Corrected(correction, thing=_ENDINGS[winner]))
    if winner == HEROES_SIDE:
        stairs.win(state, table, "called", RULE)
    else:
        stairs.finish(known, table, winner, "called", RULE)
