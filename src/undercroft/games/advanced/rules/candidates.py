"""What one model might do where it stands. `legality` has yet to judge each.

What is plainly out of the question is left out, to save refusing it.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import AnyDeed
from undercroft.games.advanced.derived import Derived
from undercroft.games.advanced.dungeon import fitting, terrain
from undercroft.games.advanced.dungeon.tiles import STEP, Feature
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.rules import (
    doors,
    equipment,
    gear,
    hazards,
    leaping,
    magic,
    melee,
    models,
    phases,
    portcullis,
    shooting,
    treasure,
    zones,
)
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.space.window import distance

_BESIDE = frozenset((0, *STEP.values()))


class _Kit(NamedTuple):
    weapons: tuple[str, ...]
    shots: tuple[tuple[str, str], ...]  # a weapon to throw, or a bow with a missile
    handy: tuple[Item, ...]  # to drink or to wield
    has_armour: bool
    has_long_weapon: bool


@lru_cache(maxsize=1024)
def _kit(derived: Derived) -> _Kit:
    held = derived.carried
    shots = [(i.id, "") for i in held if i.kind == "weapon" and i.range]
    shots += [(i.id, m.id) for i in held if i.kind == "bow" for m in held if m.kind == "missile"]
    return _Kit(
        tuple(i.id for i in held if i.kind == "weapon"),
        tuple(shots),
        tuple(i for i in held if i.kind in ("potion", "weapon", "bow")),
        any(i.kind == "armour" for i in held),
        any("long-reach" in i.traits for i in held),
    )


def deeds(known: Known, model: Model) -> list[AnyDeed]:
    """All but moves."""
    name, may_act = model.id, not phases.action_refusal(known, model)
    likely: list[AnyDeed] = [do.EndTurn(name)]
    ground, kit = terrain.around(known.dungeon, model.at), _kit(model.derived)
    here = ground.bits[model.at]
    for door in doors.doors_at(known, model.at) if here & ground.doorsteps else ():
        likely.append(do.Shut(name, door.id) if door.is_open else do.Open(name, door.id))
    if may_act and (known.fight or model.is_thrall):
        likely += _blows(known, model, kit)
    for spell, item in magic.sources(model) if may_act and magic.is_caster(model) else ():
        if not magic.casting_refusal(known, model, spell, item):
            likely += aims(known, model, known.catalogue.abilities[spell], item, in_range=True)
    if model.role == "monster":
        return likely
    likely += _belongings(known, model, kit)
    for round_about, features in ground.furnished:
        for number in features if here & round_about else ():
            likely += _at_feature(known, model, known.dungeon.features[number])
    if may_act and not known.fight:
        tile = known.dungeon.section(model.at)
        for wall in treasure.walls_to_search(known, tile):
            likely.append(do.SearchDoors(name, wall))
        if tile.kind == "room":
            likely.append(do.SearchTreasure(name))
        if kit.has_armour:
            likely.append(do.ChangeArmour(name))
    elif known.fight and model.has("helpless"):
        likely.append(do.Run(name))
    return likely


def _blows(known: Known, model: Model, kit: _Kit) -> list[AnyDeed]:
    name, at, shots = model.id, model.at, []
    likely: list[AnyDeed] = [do.Run(name), do.Reload(name)] if model.lastings else [do.Run(name)]
    for shot in (*kit.shots, ("", "")) if models.has_bow(model) else kit.shots:
        anywhere = do.Shoot(name, "", *shot)
        if not shooting.ready_refusal(known, model, anywhere):
            weapon = shooting.weapon_of(model, anywhere)
            assert weapon
            shots.append((shot, weapon.range))
    is_long = kit.has_long_weapon or model.has("long-reach")
    for target in melee.targets(known, model):
        if target.at - at in (zones.NEAR if is_long else _BESIDE):
            likely.append(do.Attack(name, target.id))
            for other in kit.weapons:
                if other != model.wielding:
                    likely.append(do.Attack(name, target.id, other))
        for shot, squares in shots:
            if distance(at, target.at) <= squares:
                likely.append(do.Shoot(name, target.id, *shot))
    return likely


def aims(
    known: Known, model: Model, spell: Ability, item: str, *, in_range: bool = False
) -> Iterator[do.Cast]:
    """With `in_range`, templates that are plainly too far off are left out."""
    name, dungeon, enemies = model.id, known.dungeon, zones.enemies(known, model)
    match spell.target:
        case "self" | "allies" | "friends" | "foes":
            yield do.Cast(name, spell.id, item=item)
        case "template":
            is_harmful = spell.id in known.catalogue.harmful
            squares = [m.at for m in known.standing if zones.are_foes(model, m) == is_harmful]
            squares += [
                f.at for f in dungeon.features_near(model.at, 3) if f.kind in ("rats", "bats")
            ]
            if in_range and spell.range:  # a template's corner is 2 from its middle
                squares = [s for s in squares if distance(model.at, s) <= spell.range + 2]
            middles = dict.fromkeys(s for square in squares for s in zones.template(known, square))
            yield from (do.Cast(name, spell.id, square=square, item=item) for square in middles)
        case "section":
            for square in {dungeon.section(enemy.at).id: enemy.at for enemy in enemies}.values():
                yield do.Cast(name, spell.id, square=square, item=item)
        case "exit":
            for way in dungeon.unexplored(model.at):
                if distance(model.at, way.at) <= (spell.range or zones.FARTHEST_SIGHT):
                    yield do.Cast(name, spell.id, square=way.at, wall=way.facing, item=item)
        case "wall":
            for wall in STEP:
                square = fitting.wall(dungeon.section(model.at), wall)[0]
                yield do.Cast(name, spell.id, square=square, wall=wall, item=item)
        case _:
            for other in (*known.party, *known.monsters):
                if spell.target in ("model", "body") or distance(model.at, other.at) <= 2:
                    yield do.Cast(name, spell.id, other.id, item=item)


def _belongings(known: Known, model: Model, kit: _Kit) -> list[AnyDeed]:
    name, at, used, near, fallen = model.id, model.at, model.go.used, [], []
    for other in known.party:
        if other.at - at in _BESIDE and other is not model:
            if other.is_conscious:
                near.append(other)
            else:
                fallen.append(other.id)
    likely: list[AnyDeed] = []
    may_wield = model.role == "hero" and "change" not in used
    for item in kit.handy:
        if item.kind == "potion":
            if equipment.would_help(model, item):
                likely.append(do.Drink(name, item.id))
            for target in fallen:
                likely.append(do.Drink(name, item.id, target))
        elif may_wield and item.id != model.wielding:
            likely.append(do.Wield(name, item.id))
    if near and "give" not in used:
        likely += gifts(known, model, near)
    if fallen:
        likely += [*(do.Carry(name, load) for load in fallen), do.SetDown(name)]
    for pile in known.piles:
        if pile.at - at in _BESIDE:
            likely.append(do.PickUp(name, pile.id))
            for each in pile.gear:
                likely += [do.PickUp(name, pile.id, each, old) for old in gear.rivals(model, each)]
    return likely


def gifts(known: Known, model: Model, others: list[Model]) -> Iterator[AnyDeed]:
    for other in others:
        for item in model.gear:
            yield do.Give(model.id, other.id, item)
        if gold := model.gold and min(model.gold, gear.room_for_gold(known, other)):
            yield do.Give(model.id, other.id, gold=gold)


def _may_be_gathered(known: Known, stairs: Feature) -> bool:
    """No chain of allies is longer than the party, and a flight's far corner is 2 from `at`."""
    longest = 2 + len(known.party)
    for other in known.party:
        if distance(stairs.at, other.at) > longest and other.at and other.is_conscious:
            return False
    return True


def _at_feature(known: Known, model: Model, feature: Feature) -> Iterator[AnyDeed]:
    name, number = model.id, feature.id
    if feature.trap:
        yield do.Disarm(name, number)
    for item in hazards.ways(known, feature):
        yield do.Use(name, number, item)
    match feature.kind:
        case "chest":
            yield do.OpenChest(name, number)
        case "stairs-out" | "stairs-down":
            if _may_be_gathered(known, feature):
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
