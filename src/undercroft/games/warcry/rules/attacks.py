"""The attack action (WC-ATK-1 to WC-ATK-7)."""

from undercroft.core.engine.dice import D6
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Attack
from undercroft.games.warcry.rules import falling, fighters, measuring, reactions, wounds
from undercroft.games.warcry.state import Fighter, State
from undercroft.space.plane import Point

CRITICAL, POINT_BLANK = 6, 3


def hits_on(strength: int, toughness: int) -> int:
    return 3 if strength > toughness else 4 if strength == toughness else 5


def attack_refusal(
    state: State, fighter: Fighter, action: Attack, at: Point | None = None
) -> Refusal | None:
    """From where it stands, or from `at`."""
    target = state.fighter(action.target)
    if not target or target.status != "in" or target.seat == fighter.seat:
        return Refusal("WC-ATK-1", say("Only an enemy on the battlefield can be attacked."))
    if not 0 <= action.weapon < len(fighter.profile.weapons):
        return Refusal("WC-ATK-1", say("It has no such weapon."))
    weapon = fighter.profile.weapons[action.weapon]
    if not measuring.within(state, fighter, target, weapon.range, at):
        return Refusal(
            "WC-ATK-1", say("Beyond the weapon's range of {range}\".", range=weapon.range)
        )
    if weapon.min_range and measuring.within(state, fighter, target, weapon.min_range, at):
        return Refusal(
            "WC-ATK-1",
            say("Within the weapon's minimum range of {min_range}\".", min_range=weapon.min_range),
        )
    engaged = measuring.engaged_with(state, fighter, at)
    if engaged and all(enemy is not target for enemy in engaged):
        return Refusal("WC-ATK-1", say('With enemies within 1", the target must be one of them.'))
    is_close = not weapon.min_range and measuring.within(state, fighter, target, POINT_BLANK, at)
    if not weapon.is_melee and not is_close:
        friends = measuring.engaged_with(state, target)
        if any(friend is not fighter for friend in friends):
            return Refusal("WC-ATK-3", say('No shooting at an enemy within 1" of a friend.'))
    if not measuring.is_visible(state, fighter, target, at):
        return Refusal("WC-GEN-5", say("The target is not visible."))
    return fighters.forbidden(fighter, "cannot-attack")


def attack(state: State, table: Table, fighter: Fighter, action: Attack) -> None:
    """Target, reaction, hit rolls, damage, a counter's damage, then the falling test."""
    target = state.fighter(action.target)
    assert target
    incoming = reactions.to_attack(state, table, fighter, target, action.weapon)
    if fighter.status != "in" or target.status != "in":
        return
    weapon = fighters.weapon(fighter, action.weapon)
    cover = measuring.has_cover(state, fighter, target)
    needed = hits_on(weapon.strength, fighters.toughness(state, target, cover))
    table.announce(target.id, needed)
    faces = table.roll(fighter, D6, weapon.attacks, "attack")
    criticals, cover_dice = faces.count(CRITICAL), []
    if incoming.deflected_on and criticals:
        table.announce(needed=incoming.deflected_on)
        cover_dice = table.roll(target, D6, criticals, "take-cover")
        criticals -= sum(face >= incoming.deflected_on for face in cover_dice)
    misses = sum(face < needed for face in faces)
    hits = len(faces) - misses - criticals
    total = hits * weapon.damage[0] + criticals * weapon.damage[1]
    fighters.after_attack(fighter, target, weapon.is_melee)
    told = ev.Attacked(
        fighter.id,
        target.id,
        action.weapon,
        tuple(faces),
        needed,
        cover,
        hits,
        criticals,
        total,
        cover_dice=tuple(cover_dice),
    )
    table.tell("WC-ATK-4", told)
    wounds.damage(state, table, target, total, "WC-ATK-5")
    if incoming.counter:
        back = incoming.counter.damage(faces.count(1), misses)
        wounds.damage(state, table, fighter, back, incoming.rule)
    falling.after_attack(state, table, target)
