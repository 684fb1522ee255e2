"""Using an ability (WC-ABL-1)."""

from collections.abc import Iterator
from math import inf

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import Text, say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Use
from undercroft.games.warcry.rules import effects, features, fighters, measures, measuring
from undercroft.games.warcry.state import DiceSet, Fighter, State
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.conditions import Condition
from undercroft.games.warcry.vocabulary.terms import COSTS, SIZES
from undercroft.games.warcry.vocabulary.verbs import Inspire, Push

# By subject and `not`.
_UNMET = {
    ("engaged", False): say('It needs an enemy within 1".'),
    ("engaged", True): say('Not with an enemy within 1".'),
    ("half_down", False): say("Only once half or more of the warband is down."),
    ("wounded", False): say("It has no damage to heal."),
    ("by_wall", False): say('It must be within 1" of a wall.'),
    ("has_killed", False): say("Only after it has taken an enemy down in this activation."),
}


def _unmet(state: State, condition: Condition) -> Text:
    if condition.near and not condition.not_:
        feature = state.content.feature(condition.near).noun("a")
        return say('It must be within 1" of {feature}.', feature=feature)
    if not condition.is_bounded and (reason := _UNMET.get((condition.about, condition.not_))):
        return reason
    return say("Only if {clause}.", clause=condition.describe(state.content))


def sets_for(state: State, seat: Seat, ability: Ability) -> list[DiceSet]:
    least = SIZES.get(ability.cost, inf)  # no dice pay for a reaction
    return [each for each in state.sides[seat].dice if each.size >= least]


def using_refusal(state: State, fighter: Fighter, name: str) -> Refusal | None:
    """Whatever the dice and the target."""
    ability, activation = fighter.abilities.get(name), state.activation
    if not activation or activation.used_ability or activation.bonuses:
        return Refusal("WC-ABL-1", say("One ability each activation."))
    if not ability or ability.cost not in SIZES:
        return Refusal("WC-ABL-1", say("It does not have that ability."))
    if not fighters.has_uses(fighter, ability):
        return Refusal("WC-ABL-1", say("It has used that as often as it may in a battle."))
    if not sets_for(state, fighter.seat, ability):
        cost = COSTS[ability.cost]
        return Refusal("WC-ABL-1", say("It takes a {cost}, and none is left.", cost=cost))
    for condition in ability.if_:
        if not measures.holds(state, fighter, condition):
            return Refusal(ability.rule or "WC-ABL-1", _unmet(state, condition))
    return fighters.forbidden(fighter, "cannot-use-abilities")


def use_refusal(state: State, fighter: Fighter, action: Use) -> Refusal | None:
    if refusal := using_refusal(state, fighter, action.ability):
        return refusal
    ability = fighter.abilities[action.ability]
    if all(each.face != action.face for each in sets_for(state, fighter.seat, ability)):
        return Refusal(
            "WC-ABL-1", say("Those dice do not make a {cost}.", cost=COSTS[ability.cost])
        )
    if reason := _aim_fault(state, fighter, ability, action):
        return Refusal(ability.rule or "WC-ABL-1", reason)
    return None


def _aim_fault(state: State, user: Fighter, ability: Ability, action: Use) -> Text:
    target, aim = state.fighter(action.target), ability.target
    inches = aim.within
    if aim.side == "door":
        door = features.sealed_door(state, action.door)
        if not door or not measuring.near_area(state, user, door, inches):
            return say('It needs a sealed door within {inches}".', inches=inches)
    elif aim.side == "fallen":
        if not target or target.status != "down" or target.seat != user.seat:
            return say("It needs a friend who is down.")
        if not effects.raising_spots(state, user, target):
            return say("There is no room for it to rise.")
    elif aim.is_one:
        if not target or not _is_in_range(state, user, ability, target):
            return say("It needs {target}.", target=aim.describe())
        if ability.verb(Inspire) and (target.activated or not target.is_ready):
            return say("That friend has activated already.")
        if ability.verb(Push) and not measuring.is_by_pit(state, target):
            return say('The enemy must be within 0.5" of a pit.')
    elif aim.all and not reached(state, user, ability, action):
        return say('Nobody whom it would touch is visible within {inches}".', inches=inches)
    return ""


def _is_in_range(state: State, user: Fighter, ability: Ability, other: Fighter) -> bool:
    return (
        other.status == "in"
        and (other.seat == user.seat) == (ability.target.side == "friend")
        and measuring.within(state, user, other, ability.target.within)
        and measuring.is_visible(state, user, other)
    )


def reached(state: State, user: Fighter, ability: Ability, action: Use) -> list[Fighter]:
    """What works on all friends in range works on its user too."""
    aim = ability.target
    if aim.all:
        others = [each for each in state.in_play if _is_in_range(state, user, ability, each)]
        return [user] * (aim.side == "friend") + others
    target = state.fighter(action.target) if aim.side not in ("self", "door") else user
    return [target] if target else []


def use(state: State, table: Table, fighter: Fighter, action: Use) -> None:
    side, ability = state.sides[fighter.seat], fighter.abilities[action.ability]
    paid = next(each for each in side.dice if each.face == action.face)
    targets = reached(state, fighter, ability, action)
    assert state.activation
    side.dice.remove(paid)
    state.activation.used_ability = True
    fighters.count_use(fighter, ability)
    named = targets[0].id if ability.target.is_one or ability.target.side == "fallen" else None
    told = ev.AbilityUsed(fighter.id, ability.id, paid.size, paid.face, named)
    table.tell(ability.rule or "WC-ABL-1", told)
    effects.Resolution(state, table, fighter, ability, targets, paid.face, action.door).carry_out()


def legal_uses(state: State, fighter: Fighter) -> Iterator[Use]:
    largest = max([0, *(each.size for each in state.sides[fighter.seat].dice)])
    for name, ability in fighter.abilities.items():
        if SIZES.get(ability.cost, inf) > largest or using_refusal(state, fighter, name):
            continue
        faces = [each.face for each in sets_for(state, fighter.seat, ability)]
        aims, target = [("", 0)], ability.target
        if target.side == "door":
            aims = [("", door) for door, each in enumerate(state.terrain.doors) if each.sealed]
        elif target.side == "fallen":
            aims = [(other.id, 0) for other in state.fighters if other.status == "down"]
        elif target.is_one:
            near = (f for f in state.in_play if measuring.within(state, fighter, f, target.within))
            aims = [(other.id, 0) for other in near]
        for aim in aims:
            if not use_refusal(state, fighter, Use(name, faces[0], *aim)):
                yield from (Use(name, face, *aim) for face in faces)
