"""The verbs that abilities and reactions are written in."""

from math import ceil, dist

from undercroft.core.engine.dice import D6
from undercroft.core.engine.table import Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import dice, features, fighters, measuring, placing, wounds
from undercroft.games.warcry.state import Bonus, Condition, Fighter, State
from undercroft.games.warcry.warband.schema import Ability, Amount, Effect
from undercroft.space import plane
from undercroft.space.plane import Point

BREACH_NEEDS = 6


def amount(given: Amount, value: int) -> int:
    if isinstance(given, int):
        return given
    return value if given == "value" else ceil(value / 2)


def carry_out(
    state: State, table: Table, user: Fighter, ability: Ability, targets: list[Fighter], value: int
) -> None:
    for effect in ability.effects:
        for target in [user] if effect.on_user else targets:
            if target.status == ("down" if effect.verb == "raise" else "in"):
                _befall(state, table, user, target, ability, effect, value)


def _befall(
    state: State,
    table: Table,
    user: Fighter,
    target: Fighter,
    ability: Ability,
    effect: Effect,
    value: int,
) -> None:
    rule, size = ability.rule or "WC-ABL-1", amount(effect.amount, value)
    activation = state.activation
    assert activation
    match effect.verb:
        case "damage":
            wounds.damage(state, table, target, _damage(table, user, effect, value, rule), rule)
        case "heal" if (healed := min(size, target.damage)) > 0:
            target.damage -= healed
            table.tell(rule, ev.Healed(target.who, healed))
        case "bonus" if effect.action and user.seat == target.seat == state.turn:
            activation.bonuses.append(
                Bonus(target.id, effect.action, max(0, size), effect.if_engaged)
            )
        case "modify" | "forbid" | "grant":
            condition = Condition(
                source=ability.name,
                lasts=effect.lasts,
                stat=effect.stat if effect.verb == "modify" else None,
                amount=size,
                weapons=effect.weapons,
                forbids=effect.action if effect.verb == "forbid" else None,
                trait=effect.trait if effect.verb == "grant" else None,
            )
            target.conditions.append(condition)
            table.tell(rule, ev.ConditionGained(target.who, condition))
        case "inspire" if user.seat == target.seat == state.turn and not target.activated:
            activation.inspired = target.id
        case "push" if measuring.is_by_pit(state, target):
            _push(state, table, user, target)
        case "raise":
            _raise(state, table, user, target, size)


def _damage(table: Table, user: Fighter, effect: Effect, value: int, rule: str) -> int:
    each, count = amount(effect.amount, value), amount(effect.dice, value)
    if count <= 0:
        return each
    table.announce(needed=effect.hits_on)
    faces, best = table.roll(user, D6, count, "ability"), amount(effect.critical, value) or each
    total = sum(best if face == 6 else each for face in faces if face >= effect.hits_on)
    table.tell(rule, ev.Rolled(user.who, "ability", tuple(faces), total > 0))
    return total


def breach_strength(fighter: Fighter) -> int:
    return max((each.strength for each in fighters.weapons(fighter) if each.is_melee), default=0)


def breach(state: State, table: Table, user: Fighter, door: int, value: int) -> None:
    faces, strength = table.roll(user, D6, value, "breach"), breach_strength(user)
    opens = sum(face >= 2 for face in faces) + strength >= BREACH_NEEDS
    table.tell("WC-DAB-1", ev.Rolled(user.who, "breach", tuple(faces), opens, strength))
    if opens:
        features.open_door(state, table, user, door)


def _push(state: State, table: Table, user: Fighter, target: Fighter) -> None:
    shove, stand = dice.d6(table, user, "push"), dice.d6(table, target, "resist")
    weight, theirs = fighters.toughness(state, user), fighters.toughness(state, target)
    falls = shove + weight > stand + theirs
    table.tell("WC-DAB-3", ev.Rolled(user.who, "push", (shove,), falls, weight))
    table.tell("WC-DAB-3", ev.Rolled(target.who, "resist", (stand,), not falls, theirs))
    if falls:
        wounds.take_down(state, table, target, "push", "WC-DAB-3")


def raising_spots(state: State, user: Fighter, fallen: Fighter) -> list[Point]:
    """Within 1 of the user."""
    across = 2 * (1 + user.radius + fallen.radius)
    points = placing.spots(state, fallen, plane.centred(user.at, across, across), 0.5)
    near = [point for point in points if measuring.within(state, fallen, user, 1, point)]
    return sorted(near, key=lambda point: dist(point, user.at))


def _raise(state: State, table: Table, user: Fighter, fallen: Fighter, left: int) -> None:
    """WC-ABL-8."""
    if points := raising_spots(state, user, fallen):
        fallen.at = placing.pick_point(table, user.seat, points, "raise", fallen, "WC-ABL-8")
        fallen.status, fallen.damage = "in", max(0, fallen.profile.wounds - max(1, left))
        fallen.conditions, fallen.activated, fallen.waiting, fallen.moved = [], True, False, False
        table.tell("WC-ABL-8", ev.Placed(fallen.who, "raised"))
