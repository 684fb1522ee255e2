"""Using an ability (WC-ABL-1)."""

from collections.abc import Iterator
from math import inf

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Use
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.rules import effects, features, fighters, measuring, wounds
from undercroft.games.warcry.state import DiceSet, Fighter, State
from undercroft.games.warcry.warband.schema import SIZES, Ability, Need

_UNMET: dict[Need, str] = {
    "engaged": 'It needs an enemy within 1".',
    "unengaged": 'Not with an enemy within 1".',
    "half-down": "Only once half or more of the warband is down.",
    "wounded": "It has no damage to heal.",
    "by-wall": 'It must be within 1" of a wall.',
    "by-stash": 'It must be within 1" of an arms stash.',
    "has-killed": "Only after it has taken an enemy down in this activation.",
}


def is_met(state: State, fighter: Fighter, need: Need) -> bool:
    match need:
        case "engaged" | "unengaged":
            return bool(measuring.engaged_with(state, fighter)) == (need == "engaged")
        case "half-down":
            return wounds.is_half_down(state, fighter.seat)
        case "wounded":
            return fighter.damage > 0
        case "by-wall":
            return measuring.is_by_wall(state, fighter)
        case "by-stash":
            stashes = ground(state.terrain).areas("stash")
            return any(measuring.near_area(state, fighter, area, 1) for area in stashes)
        case "has-killed":
            return bool(state.activation and state.activation.has_killed)


def sets_for(state: State, seat: Seat, ability: Ability) -> list[DiceSet]:
    least = SIZES.get(ability.cost, inf)  # no dice pay for a reaction
    return [each for each in state.sides[seat].dice if each.size >= least]


def using_refusal(state: State, fighter: Fighter, name: str) -> Refusal | None:
    """Whatever the dice and the target."""
    ability, activation = state.sides[fighter.seat].abilities.get(name), state.activation
    if not activation or activation.used_ability or activation.bonuses:
        return Refusal("WC-ABL-1", "One ability each activation.")
    if not ability or ability.cost == "reaction" or not fighters.has_runemarks(fighter, ability):
        return Refusal("WC-ABL-1", "It does not have that ability.")
    if not sets_for(state, fighter.seat, ability):
        return Refusal("WC-ABL-1", f"It takes a {ability.cost}, and none is left.")
    for need in ability.needs:
        if not is_met(state, fighter, need):
            return Refusal(ability.rule or "WC-ABL-1", _UNMET[need])
    return fighters.forbidden(fighter, "ability")


def use_refusal(state: State, fighter: Fighter, action: Use) -> Refusal | None:
    if refusal := using_refusal(state, fighter, action.ability):
        return refusal
    ability = state.sides[fighter.seat].abilities[action.ability]
    if all(each.face != action.face for each in sets_for(state, fighter.seat, ability)):
        return Refusal("WC-ABL-1", f"Those dice do not make a {ability.cost}.")
    if reason := _aim_fault(state, fighter, ability, action):
        return Refusal(ability.rule or "WC-ABL-1", reason)
    return None


def _aim_fault(state: State, user: Fighter, ability: Ability, action: Use) -> str:
    target, verbs = state.fighter(action.target), [effect.verb for effect in ability.effects]
    match ability.target:
        case "door":
            door = features.sealed_door(state, action.door)
            if not door or not measuring.near_area(state, user, door, ability.range):
                return f'It needs a sealed door within {ability.range}".'
        case "fallen":
            if not target or target.status != "down" or target.seat != user.seat:
                return "It needs a friend who is down."
            if not effects.raising_spots(state, user, target):
                return "There is no room for it to rise."
        case "enemies" | "friends" if not reached(state, user, ability, action):
            return f'Nobody whom it would touch is visible within {ability.range}".'
        case "enemy" | "friend":
            if not target or not _is_in_range(state, user, ability, target):
                return f'It needs a visible {ability.target} within {ability.range}".'
            if "inspire" in verbs and (target.activated or not target.is_ready):
                return "That friend has activated already."
            if "push" in verbs and not measuring.is_by_pit(state, target):
                return 'The enemy must be within 0.5" of a pit.'
    return ""


def _is_in_range(state: State, user: Fighter, ability: Ability, other: Fighter) -> bool:
    return (
        other.status == "in"
        and (other.seat == user.seat) == ability.target.startswith("friend")
        and measuring.within(state, user, other, ability.range)
        and measuring.is_visible(state, user, other)
    )


def reached(state: State, user: Fighter, ability: Ability, action: Use) -> list[Fighter]:
    """What works on all friends in range works on its user too."""
    if ability.target in ("enemies", "friends"):
        others = [each for each in state.in_play if _is_in_range(state, user, ability, each)]
        return [user] * (ability.target == "friends") + others
    target = state.fighter(action.target) if ability.target not in ("self", "door") else user
    return [target] if target else []


def use(state: State, table: Table, fighter: Fighter, action: Use) -> None:
    side = state.sides[fighter.seat]
    ability = side.abilities[action.ability]
    paid = next(each for each in side.dice if each.face == action.face)
    targets = reached(state, fighter, ability, action)
    assert state.activation
    side.dice.remove(paid)
    state.activation.used_ability = True
    named = targets[0].who if ability.target in ("enemy", "friend", "fallen") else None
    told = ev.AbilityUsed(fighter.who, ability.name, paid.size, paid.face, named, ability.text)
    table.tell(ability.rule or "WC-ABL-1", told)
    if ability.target == "door" and any(effect.verb == "breach" for effect in ability.effects):
        effects.breach(state, table, fighter, action.door, paid.face)
    effects.carry_out(state, table, fighter, ability, targets, paid.face)


def legal_uses(state: State, fighter: Fighter) -> Iterator[Use]:
    side = state.sides[fighter.seat]
    largest = max([0, *(each.size for each in side.dice)])
    for name, ability in side.abilities.items():
        if SIZES.get(ability.cost, inf) > largest or using_refusal(state, fighter, name):
            continue
        faces = [each.face for each in sets_for(state, fighter.seat, ability)]
        aims = [("", 0)]
        if ability.target == "door":
            aims = [("", door) for door, each in enumerate(state.terrain.doors) if each.sealed]
        elif ability.target == "fallen":
            aims = [(other.id, 0) for other in state.fighters if other.status == "down"]
        elif ability.target in ("enemy", "friend"):
            near = (f for f in state.in_play if measuring.within(state, fighter, f, ability.range))
            aims = [(other.id, 0) for other in near]
        for aim in aims:
            if not use_refusal(state, fighter, Use(name, faces[0], *aim)):
                yield from (Use(name, face, *aim) for face in faces)
