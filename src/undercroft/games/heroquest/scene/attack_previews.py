"""The ways to get at a figure: each weapon, each spell, and where to stand for it."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from undercroft.core.engine.odds import mean
from undercroft.core.screen.message import capital, listed, say, sentences
from undercroft.core.screen.scene import Preview
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.entries import UNARMED, Item
from undercroft.games.heroquest.orders import ways
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.rules import figures, sight, spells
from undercroft.games.heroquest.scene import chances, descriptions, names, sheets, walk_previews
from undercroft.games.heroquest.scene.walk_previews import Via
from undercroft.games.heroquest.state import Figure, Monster
from undercroft.space.grid import Mask, Square, mask_of, squares_in, union

_STANDING_OFF = Fraction(3, 2)  # what a shot is worth, over the same blow after a walk


def stands(actor: Actor, action: Action, target: Mask, at_range: bool) -> Mask:
    """The squares that the rules would allow it from. Those at range are sought in this turn."""
    return mask_of(each_stand(actor, action, target, at_range))


def each_stand(actor: Actor, action: Action, target: Mask, at_range: bool) -> Iterator[Square]:
    known, near = actor.known, union(actor.board.neighbours[at] for at in squares_in(target))
    if at_range:
        near = union(map(sight.lines(known).field, squares_in(target))) & actor.at_best.reach()
    near = near & actor.footing & ~target | 1 << actor.hero.at
    return (at for at in squares_in(near) if not actor.arrived(at).refusal(action))


def _weapons(actor: Actor) -> list[Item]:
    """Bare hands only for want of any other hand weapon."""
    is_armed = figures.hand_weapon(actor.hero) is not UNARMED
    return [weapon for weapon in figures.weapons(actor.hero) if weapon.id or not is_armed]


def targets(actor: Actor) -> Mask:
    """The monsters that he might attack this turn, without throwing a weapon away."""
    if not actor.known.monsters or (actor.turn.acted and not actor.turn.again):
        return 0
    reach = actor.at_best.reach() | 1 << actor.hero.at
    return union(
        monster.squares
        for monster in actor.known.monsters
        if any(
            not actor.refusal(action := do.Attack(monster.id, weapon=weapon.id))
            or stands(actor, action, monster.squares, at_range=False) & reach
            for weapon in _weapons(actor)
        )
    )


def at_monster(actor: Actor, monster: Monster, via: Via = ()) -> Preview:
    """The best weapon first; then the others, throws and spells."""
    ranked = sorted(_blows(actor, monster, via), key=lambda blow: blow[0], reverse=True)
    readings = [reading for _, each in ranked for reading in each]
    first = readings[0]
    others = [
        reading for reading in (*readings[1:], *_from_here(actor, monster)) if reading.buttons
    ]
    if not first.buttons and others:
        # One careless click must not spend a spell or a weapon.
        reason = first.refusal.reason if first.refusal else ""
        first, *others = others
        button = replace(
            first.buttons[0], caution=sentences(reason, say("{deed} instead?", deed=first.title))
        )
        first = replace(first, lines=(reason, *first.lines), buttons=(button,))
    preview = walk_previews.merged([first, *others])
    return replace(preview, lines=(*preview.lines, *sheets.monster_lines(actor.known, monster)))


def _blows(
    actor: Actor, monster: Monster, via: Via
) -> Iterator[tuple[tuple[Fraction, ...], list[Preview]]]:
    """Each weapon's readings, with their worth."""
    weapons = _weapons(actor)
    for weapon in weapons:
        action = do.Attack(monster.id, weapon=weapon.id)
        goal = stands(actor, action, monster.squares, weapon.ranged)
        path = ways.safest(actor, goal, via) if goal else None
        if path is None:
            readings = walk_previews.walks(actor, goal, action, via=via) if goal else []
            yield (
                (Fraction(-1), Fraction(bool(goal))),
                readings or [descriptions.preview(actor, action)],
            )
            continue
        there = actor.arrived(path[-1]) if path else actor
        dice = figures.attack_dice(there.known, there.hero, weapon, monster)
        damage = mean(chances.blow(there.known, there.hero, dice, monster))
        damage *= Fraction(1, 1000) if chances.vain(weapon.id, monster) else 1  # offered, but last
        worth = damage * actor.chance(len(path))
        worth *= _STANDING_OFF if weapon.ranged and not path else 1
        if path:
            best, *shortcuts = walk_previews.walks(actor, goal, action, via=via)
        else:
            best, shortcuts = descriptions.preview(actor, action), []
        if len(weapons) > 1 and worth:
            best = walk_previews.relabelled(
                best, listed([capital(names.weapon(weapon)), best.odds], ": ")
            )
        yield (worth, Fraction(bool(best.buttons)), Fraction(-len(path))), [best, *shortcuts]


def _from_here(actor: Actor, monster: Monster) -> Iterator[Preview]:
    """What is spent in the using: spells, powers, items and thrown weapons."""
    # A throw comes last: a spell is back for the next quest, and the weapon is not.
    for action in sorted(actor.actions, key=lambda each: isinstance(each, do.Attack)):
        match action:
            case do.Attack(target=monster.id, thrown=True):
                name = descriptions.describe(actor, action).label
            case do.Cast(target=monster.id):
                name = spells.card(actor.known, actor.hero, action.spell).noun()
            case do.Use(target=monster.id) if item := figures.carried(actor.hero, action.item):
                name = capital(item.noun())
            case _:
                continue
        reading = descriptions.preview(actor, action)
        yield walk_previews.relabelled(reading, listed([name, reading.odds], ": "))


def aimed(actor: Actor, action: Action, target: Figure, via: Via = ()) -> Preview:
    """A spell or an item, after a walk to where the target can be seen, if one is needed."""
    if (via or actor.refusal(action)) and (
        goal := stands(actor, action, target.squares, at_range=True)
    ):
        readings = walk_previews.walks(actor, goal, action, via=via)
        if readings[0].buttons:
            return walk_previews.merged(readings)
    return descriptions.preview(actor, action)
