"""The list of legal actions: likely ones, kept if `legality` accepts them.

It holds one model's deeds at a time, with a Pick for each other. Also legal but not listed: other
models' deeds, other routes, amounts, lifters and aiming points, StepUp, Abandon and Concede.
"""

from collections.abc import Iterator

from undercroft.core.table import Seat
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.catalogue import FOLLOWERS, ITEMS, SPELLS, STATS, Spell
from undercroft.games.advanced.dungeon import fitting
from undercroft.games.advanced.dungeon.tiles import STEP, Feature
from undercroft.games.advanced.rules import (
    doors,
    encounters,
    followers,
    gear,
    hazards,
    leaping,
    legality,
    magic,
    melee,
    models,
    phases,
    portcullis,
    routes,
    shopping,
    treasure,
    turns,
    zones,
)
from undercroft.games.advanced.state import MASTER, Armed, Hidden, Known, Model, View
from undercroft.space.window import distance


def actions(view: View, seat: Seat) -> list[Action]:
    known = view.known
    if known.outcome:
        return []
    legal = [each for each in _likely(view, seat) if not legality.refusal(view, seat, each)]
    for model in players(known, seat):
        if models.points(known, model):
            way = routes.walker(known, model)
            legal += [do.Move(model.id, to) for to in way.ground.window.squares(way.reach())]
    return legal


def players(known: Known, seat: Seat) -> list[Model]:
    """The seat's next model in the Hero phase; for a game master, all that he has yet to play."""
    if seat == MASTER:
        return phases.to_play(known) if known.phase == "master" and known.has_master else []
    return [m for m in phases.to_play(known) if m.seat == seat and known.phase == "heroes"][:1]


def _likely(view: View, seat: Seat) -> Iterator[Action]:
    known = view.known
    yield do.EndPhase()
    if view.hidden and seat == MASTER:
        yield do.Proceed()
        yield from _counters(known, view.hidden)
    if known.phase == "town" and seat in known.shopping and (hero := known.model(seat)):
        yield from _purchases(known, hero)
    if known.phase in ("placing", "nudging") and seat in turns.to_act(known):
        for monster in known.monsters:
            yield from (do.Place(monster.id, to) for to in encounters.place_squares(known, monster))
    for model in players(known, seat):
        yield from deeds(known, model)
        if seat != MASTER:
            yield from (do.Pick(other.id) for other in phases.to_play(known) if other is not model)


def _counters(known: Known, hidden: Hidden) -> Iterator[Action]:
    for counter in dict.fromkeys(hidden.hand):
        if counter == "trap":
            yield from (do.Arm(Armed("new-square")), do.Arm(Armed("chest")))
        elif counter == "fate":
            yield from (do.Arm(Armed("death", monster=monster.id)) for monster in known.monsters)
        elif counter == "escape":
            yield from (do.PlayCounter(counter, monster.id) for monster in known.monsters)
        else:
            yield do.PlayCounter(counter)
    yield from map(do.Unarm, hidden.armed)


def _purchases(known: Known, hero: Model) -> Iterator[Action]:
    name = hero.id
    yield from (do.Replace(name), do.Choose(name, "warrior"), do.Choose(name, "wizard"))
    yield from (do.Buy(name, item.id) for item in shopping.WARES)
    yield from (do.Sell(name, item) for item in hero.gear)
    yield from (do.Wield(name, item) for item in hero.gear)
    yield from (do.Train(name, stat) for stat in STATS)
    yield from (do.Learn(name, spell) for spell in SPELLS)
    yield from (do.Cure(name, "lost-hand"), do.Cure(name, "lost-leg"))
    yield from (do.Raise(name, other.id) for other in known.party)
    yield from (do.Hire(name, kind) for kind in FOLLOWERS)
    yield from (do.Dismiss(name, follower.id) for follower in followers.of(known))
    yield from (do.Promote(name), do.Lead(name))
    yield from _gifts(known, hero, known.heroes)


def deeds(known: Known, model: Model) -> Iterator[Action]:
    """All but moves."""
    name = model.id
    yield do.Done(name)
    for door in doors.doors_at(known, model.at):
        yield do.Shut(name, door.id) if door.is_open else do.Open(name, door.id)
    if not phases.action_refusal(known, model):
        if known.fight or model.is_thrall:
            yield from _blows(known, model)
        for spell, item in magic.sources(model):
            if not magic.casting_refusal(known, model, spell, item):
                yield from aims(known, model, SPELLS[spell], item)
    if model.role == "monster":
        return
    yield from _belongings(known, model)
    for feature in known.dungeon.features_near(model.at, 3):
        yield from _at_feature(known, model, feature)
    if not known.fight:
        tile = known.dungeon.section(model.at)
        yield from (do.SearchDoors(name, wall) for wall in treasure.walls_to_search(known, tile))
        yield from (do.SearchTreasure(name), do.ChangeArmour(name))
    elif model.kind == "maiden":
        yield do.Run(name)


def _blows(known: Known, model: Model) -> Iterator[Action]:
    name, held = model.id, [ITEMS[item] for item in model.gear]
    yield from (do.Run(name), do.Reload(name))
    others = [i.id for i in held if i.kind == "weapon" and i.id != model.wielding]
    shots = [(i.id, "") for i in held if i.kind == "weapon" and i.range]
    shots += [(i.id, m.id) for i in held if i.kind == "bow" for m in held if m.kind == "missile"]
    shots += [("", "")] if model.profile and model.profile.bow else []
    for target in melee.targets(known, model):
        if distance(model.at, target.at) <= 2:
            yield from (do.Attack(name, target.id, weapon) for weapon in ("", *others))
        yield from (do.Shoot(name, target.id, *shot) for shot in shots)


def aims(known: Known, model: Model, spell: Spell, item: str) -> Iterator[do.Cast]:
    name, dungeon, enemies = model.id, known.dungeon, zones.enemies(known, model)
    match spell.aim:
        case "caster" | "allies":
            yield do.Cast(name, spell.id, item=item)
        case "template":
            squares = [enemy.at for enemy in enemies]
            squares += [
                f.at for f in dungeon.features_near(model.at, 3) if f.kind in ("rats", "bats")
            ]
            middles = dict.fromkeys(s for square in squares for s in zones.template(known, square))
            yield from (do.Cast(name, spell.id, square=square, item=item) for square in middles)
        case "section":
            for square in {dungeon.section(enemy.at).id: enemy.at for enemy in enemies}.values():
                yield do.Cast(name, spell.id, square=square, item=item)
        case "exit":
            for way in map(dungeon.exits.__getitem__, dungeon.level(model.at).unexplored):
                if distance(model.at, way.at) <= magic.WINDOW_RANGE:
                    yield do.Cast(name, spell.id, square=way.at, wall=way.facing, item=item)
        case "wall":
            for wall in STEP:
                square = fitting.wall(dungeon.section(model.at), wall)[0]
                yield do.Cast(name, spell.id, square=square, wall=wall, item=item)
        case _:
            for other in (*known.party, *known.monsters):
                if spell.aim in ("model", "body") or distance(model.at, other.at) <= 2:
                    yield do.Cast(name, spell.id, other.id, item=item)


def _belongings(known: Known, model: Model) -> Iterator[Action]:
    name = model.id
    near = [
        other for other in known.party if other is not model and distance(other.at, model.at) < 2
    ]
    fallen = [other.id for other in near if not other.is_conscious]
    for item in map(ITEMS.__getitem__, model.gear):
        if item.kind == "potion":
            yield from (do.Drink(name, item.id, target) for target in ("", *fallen))
        elif item.kind in ("weapon", "bow") and item.id != model.wielding:
            yield do.Wield(name, item.id)
    if "give" not in model.go.used:
        yield from _gifts(known, model, near)
    yield from (do.Carry(name, other) for other in fallen)
    yield do.SetDown(name)
    for pile in known.piles:
        if distance(pile.at, model.at) < 2:
            yield do.Take(name, pile.id)
            for each in pile.gear:
                yield from (do.Take(name, pile.id, each, old) for old in gear.rivals(model, each))


def _gifts(known: Known, model: Model, others: list[Model]) -> Iterator[Action]:
    for other in others:
        yield from (do.Give(model.id, other.id, item) for item in model.gear)
        if gold := min(model.gold, gear.room_for_gold(known, other)):
            yield do.Give(model.id, other.id, gold=gold)


def _at_feature(known: Known, model: Model, feature: Feature) -> Iterator[Action]:
    name, number = model.id, feature.id
    if feature.trap:
        yield do.Disarm(name, number)
    yield from (do.Use(name, number, item) for item in hazards.WAYS.get(feature.kind, ()))
    match feature.kind:
        case "chest":
            yield do.OpenChest(name, number)
        case "stairs-out" | "stairs-down":
            yield do.TakeStairs(name, number)
        case "pit" if feature.at == model.at:
            yield from (do.Climb(name, to) for to in leaping.ways_up(known, model))
        case "pit" | "chasm":
            for over in (square for square in feature.area if distance(square, model.at) == 1):
                yield from (do.Leap(name, over, to) for to in leaping.landings(known, model, over))
        case "portcullis":
            yield from (do.Hack(name, number), do.Lift(name, number))
            able = [m for m in known.able if not portcullis.lifter_refusal(known, m, feature)]
            helpers = tuple(other.id for other in able if other is not model)
            yield from (do.Lift(name, number, helpers[:n]) for n in range(1, len(helpers) + 1))
