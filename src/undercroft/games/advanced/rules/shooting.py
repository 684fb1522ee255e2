"""Ranged combat (AHQ-RNG-1 to AHQ-RNG-7)."""

from bisect import bisect_left
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Shoot
from undercroft.games.advanced.entries import Item, Monster
from undercroft.games.advanced.questions import MODEL
from undercroft.games.advanced.rules import (
    abilities,
    equipment,
    gear,
    models,
    phases,
    rolls,
    statuses,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Known, Model, State
from undercroft.space.grid import Square
from undercroft.space.window import distance

BANDS = (3, 12, 24, 36)  # each range past one of these needs 1 more
HIDDEN_ADDS = 4
STRAY_RANGE = 2


class Shot(NamedTuple):
    range: int  # with what being partly hidden adds
    skill: int
    needed: int
    critical: int  # the least die that is one; 13 for none
    dice: int
    bane: int = 0  # how many of those are for the target's family


def needed(skill: int, squares: int) -> int:
    """AHQ-RNG-2, AHQ-RNG-3."""
    return max(2, 12 - skill + bisect_left(BANDS, squares))


def weapon_of(model: Model, action: Shoot) -> Item | None:
    if model.profile:
        bow = model.profile.bow if isinstance(model.profile, Monster) else ""
        return None if action.weapon else model.catalogue.items.get(bow)
    return model.catalogue.items[action.weapon] if action.weapon in model.gear else None


def aim(known: Known, model: Model, target: Model, action: Shoot, at: Square = 0) -> Shot:
    """Of a shot with a clear line, from his own square or from `at`."""
    weapon, missile, at = (
        weapon_of(model, action),
        known.catalogue.items.get(action.missile),
        at or model.at,
    )
    assert weapon
    hidden = zones.is_partly_hidden(known, model, target.at, at)
    squares = distance(at, target.at) + HIDDEN_ADDS * hidden
    is_drawn = weapon.kind != "bow" or action.weapon == model.wielding
    holding = model if is_drawn else replace(model, wielding=action.weapon)
    skill = models.value(holding, "bs")
    need = needed(skill, squares)
    is_weak = model.role == "hero" and models.value(model, "s") < weapon.needs_strength
    dice = (1 if is_weak else weapon.dice + weapon.bonus) + (missile.bonus if missile else 0)
    own, bane = model.derived, 0
    if own.against or weapon.against or (missile and missile.against):  # AHQ-X-5
        family = target.family
        bane = own.against[family] - own.in_hand.against.get(family, 0)
        bane += weapon.against.get(family, 0) + (missile.against.get(family, 0) if missile else 0)
    critical = 13 if need >= 11 else max(need, missile.critical if missile else 12)
    return Shot(squares, skill, need, critical, models.with_extra_dice(model, dice) + bane, bane)


def shoot_refusal(known: Known, model: Model, action: Shoot) -> Refusal | None:
    target = known.model(action.target)
    if model.is_thrall or not target or id(target) not in map(id, zones.enemies(known, model)):
        return Refusal("AHQ-RNG-1", say("Only an enemy on the board can be shot at."))
    return ready_refusal(known, model, action) or line_refusal(known, model, target, action)


def ready_refusal(known: Known, model: Model, action: Shoot) -> Refusal | None:
    """Whatever the target."""
    weapon = weapon_of(model, action)
    if refusal := phases.action_refusal(known, model):
        return refusal
    if not weapon or not weapon.range:
        return Refusal("AHQ-EQ-6", say("That is no weapon to shoot or throw."))
    is_bow, missile = weapon.kind == "bow", known.catalogue.items.get(action.missile)
    if model.role == "hero" and not models.can_use(model, weapon):
        return equipment.unusable(model, weapon)
    if is_bow and model.role == "hero":
        if refusal := equipment.draw_refusal(model, weapon.id):
            return refusal
        fits = missile and missile.kind == "missile" and missile.missile == weapon.missile
        if not fits or action.missile not in model.gear:
            return Refusal(
                "AHQ-EQ-6",
                say(
                    "{Who} has no such {missile} left.",
                    who=model.noun(),
                    missile=known.catalogue.items[weapon.missile].thing(),
                ),
            )
    elif action.missile:
        return Refusal("AHQ-EQ-6", say("That weapon takes no missile."))
    if is_bow and model.go.moved:
        return Refusal("AHQ-RNG-4", say("Only a thrown weapon may be used after moving."))
    if "reloads" in weapon.traits and model.has("unloaded"):
        return Refusal("AHQ-EQ-6", say("A crossbow takes a turn to reload."))
    if zones.is_engaged(known, model):
        return Refusal("AHQ-RNG-1", say("No shooting from inside an enemy's death zone."))
    return None


def line_refusal(
    known: Known, model: Model, target: Model, action: Shoot, at: Square = 0
) -> Refusal | None:
    weapon, missile, at = (
        weapon_of(model, action),
        known.catalogue.items.get(action.missile),
        at or model.at,
    )
    assert weapon
    if distance(at, target.at) > weapon.range:
        return zones.out_of_range("AHQ-EQ-6", weapon.range)
    if zones.is_adjacent(known, at, target.at):
        return Refusal("AHQ-RNG-4", say("No shots at an adjacent target."))
    if not zones.has_line(known, model, target.at, at):
        return Refusal("AHQ-RNG-1", say("There is no line of sight."))
    shot = aim(known, model, target, action, at)
    if shot.range > weapon.range:
        return Refusal("AHQ-RNG-4", say("Partly hidden, it counts as out of range."))
    if shot.needed > 12 and not (missile and "never-misses" in missile.traits):
        return Refusal(
            "AHQ-RNG-3", say("The shot would need {needed}, and cannot hit.", needed=shot.needed)
        )
    return None


def shoot(state: State, table: Table, model: Model, action: Shoot) -> None:
    known, target, weapon = state.known, state.known.model(action.target), weapon_of(model, action)
    assert known.fight and target and weapon
    shot, missile = aim(known, model, target, action), known.catalogue.items.get(action.missile)
    phases.act(known, model)
    if weapon.kind == "bow":
        model.go.stopped = True
        equipment.draw(table, model, action.weapon)
    if spent := action.missile or action.weapon:
        gear.part_with(model, spent)
        if known.catalogue.items[spent].found_on:
            known.fight.missiles.append((model.id, spent))
    means = [weapon, missile] if missile else [weapon]
    if "reloads" in weapon.traits:
        statuses.gain(known, table, model, known.catalogue.status_for("reloading").id, "AHQ-EQ-6")
    if missile and "never-misses" in missile.traits:
        table.tell(missile.rule, ev.Did(model.who, "spends", missile.id, 1, target.who))
        is_hurt = wounds.damage(state, table, model, target, shot.dice, "AHQ-HTH-6")
        abilities.after_hit(state, table, model, target, is_hurt, means)
        return
    roll = rolls.throw_for(table, model, "shoot", shot.needed, at=target.id)
    further = bisect_left(BANDS, shot.range)
    roll = replace(
        roll,
        special="critical" if roll.face >= shot.critical else "fumble" if roll.face == 1 else None,
        reasons=(
            ev.Reason("base", 12),
            ev.Reason("stat", -shot.skill, "bs"),
            ev.Reason("range", further, str(shot.range)),
        ),
        target=target.who,
        thing=weapon.id,
    )
    if rolls.stands(table, model, roll, "AHQ-RNG-2"):
        lost = wounds.roll_damage(table, model, target, shot.dice, roll.special == "critical")
        is_hurt = wounds.wound(state, table, target, lost, "AHQ-HTH-6")
        abilities.after_hit(state, table, model, target, is_hurt, means)
    elif roll.special == "fumble" and (victim := _stray_victim(known, table, model, target)):
        table.tell("AHQ-RNG-5", ev.Did(model.who, "stray-shot", other=victim.who))
        if wounds.damage(state, table, model, victim, shot.dice - shot.bane, "AHQ-RNG-5"):
            abilities.after_harm(state, table, victim, model)


def endangered(known: Known, shooter: Model, target: Model) -> list[Model]:
    """His allies whom a fumble could hit."""
    near = [a for a in zones.enemies(known, target) if distance(a.at, target.at) <= STRAY_RANGE]
    return [a for a in near if a is not shooter and zones.in_sight(known, target.at, a.at)]


def _stray_victim(known: Known, table: Table, shooter: Model, target: Model) -> Model | None:
    """The target's side picks (AHQ-RNG-6)."""
    if not (allies := endangered(known, shooter, target)):
        return None
    question = Question(MODEL, "AHQ-RNG-6", tuple(ally.id for ally in allies), ("stray-shot",))
    if target.role == "monster":
        return rolls.master_picks(known, table, allies, question, lambda ally: ally.id)
    return known.model(table.ask(target.seat, question))


def reload_refusal(known: Known, model: Model) -> Refusal | None:
    if not model.has("unloaded"):
        return Refusal("AHQ-EQ-6", say("There is nothing to reload."))
    if model.go.moved:
        return Refusal("AHQ-EQ-6", say("Reloading takes the whole turn."))
    return phases.action_refusal(known, model)


def reload(known: Known, table: Table, model: Model) -> None:
    phases.act(known, model)
    model.go.stopped = True
    statuses.forget(model, lambda each: "unloaded" in statuses.traits_of(model, each))
    table.tell("AHQ-EQ-6", ev.Did(model.who, "reloads"))


def recover(known: Known, table: Table) -> None:
    """AHQ-RNG-7."""
    assert known.fight
    for name, item in known.fight.missiles:
        owner = known.model(name)
        if not owner or owner.life != "alive":
            continue
        found_on = known.catalogue.items[item].found_on
        roll = replace(rolls.throw_for(table, owner, "recover", found_on), thing=item)
        if roll.passed and gear.room_for(owner, item):
            gear.receive(known, owner, item)
        elif roll.passed:
            gear.drop(known, owner.at, 0, {item: 1})
        table.tell("AHQ-RNG-7", roll)
