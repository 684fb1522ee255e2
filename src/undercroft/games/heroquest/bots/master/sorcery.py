"""Which Chaos spell a monster casts, at whom, and from where."""

from collections.abc import Iterator

from msgspec import Struct

from undercroft.core.engine.game import Decision
from undercroft.games.heroquest.actions import Action, Cast, Move
from undercroft.games.heroquest.board import COMPASS, ROOMS
from undercroft.games.heroquest.bots.master import assault, curses, danger, reasons, worth
from undercroft.games.heroquest.bots.master.battle import Battle, steps
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, Spell
from undercroft.games.heroquest.rules import sight, spells
from undercroft.games.heroquest.state import Hero, Monster
from undercroft.space.grid import Mask, mask_of, squares_in

_LEAST = 0.5  # a spell is kept for a better moment than this
_AFTER_A_MOVE = 0.75  # casting first leaves the move for getting away
_PER_DANGER = 0.5
_ON_ONE_HERO = 0.6  # a spell that could catch several is not spent lightly on one
_SUMMONS, _SUMMONS_RANGE = 6.0, 6  # its worth, with a hero within so many steps
_ESCAPE, _DOOMED = 12.0, 0.35  # a caster's life, and the chance of death that he will not run


class Casting(Struct, frozen=True):
    worth: float
    caster: Monster
    decision: Decision[Action]  # the spell, or the move that leads to it
    can_wait: bool  # until the others have struck


class _Chance(Struct, frozen=True):
    worth: float
    squares: Mask  # from which it can be cast
    cast: Cast
    heroes: list[Hero]


def best(battle: Battle, caster: Monster) -> Casting | None:
    """None if it would do better to strike, or to keep its spells."""
    if not battle.spells(caster):
        return None
    own = 1 << caster.at
    squares = battle.reach(caster) | own
    chances = [
        chance
        for name in dict.fromkeys(battle.spells(caster))
        for chance in _chances(battle, caster, CHAOS_SPELLS[name], squares)
        if chance.worth >= _LEAST and chance.squares
    ]
    if not chances:
        return None
    needs_a_move = any(not chance.squares & own for chance in chances)
    risks = danger.dangers(battle, caster, squares) if needs_a_move else {}
    found = []
    for chance in chances:
        if chance.squares & own:
            found.append((chance.worth, caster.at, chance))
        else:
            to = min(squares_in(chance.squares), key=risks.__getitem__)
            exposure = max(0, risks[to] - risks[caster.at])
            found.append((_AFTER_A_MOVE * chance.worth - _PER_DANGER * exposure, to, chance))
    value, square, chance = max(found, key=lambda each: each[0])
    if value <= _best_blow(battle, caster, squares):
        return None
    spell = CHAOS_SPELLS[chance.cast.spell]
    decision: Decision[Action]
    if square == caster.at:
        decision = Decision(chance.cast, reasons.casting(caster, spell, chance.heroes))
    else:
        decision = Decision(Move(square, caster.id), reasons.taking_aim(caster, chance.heroes))
    return Casting(value, caster, decision, can_wait=bool(spell.summons))


def _best_blow(battle: Battle, caster: Monster, squares: Mask) -> float:
    """Discounted, since a blow can be struck in any turn and a spell dies with its caster."""
    return _AFTER_A_MOVE * max(
        (
            assault.blow_worth(battle, caster, square, hero)
            for hero in battle.party
            for square in squares_in(battle.beside(1 << hero.at) & squares)
            if caster.attack
        ),
        default=0,
    )


def _chances(battle: Battle, caster: Monster, spell: Spell, squares: Mask) -> Iterator[_Chance]:
    cast = Cast(spell.id, figure=caster.id)
    if spell.escapes:
        yield _Chance(battle.style.escape * _escaping(battle, caster), 1 << caster.at, cast, [])
    elif spell.summons:
        yield _Chance(battle.style.summons * _summoning(battle, caster), 1 << caster.at, cast, [])
    elif spell.target == "hero":
        for hero in battle.party:
            value, item = curses.on_hero(battle, caster, spell, hero)
            if value >= _LEAST:
                aimed = Cast(spell.id, hero.id, caster.id, item=item)
                yield _Chance(value, _in_sight(battle, caster, hero, squares), aimed, [hero])
    elif spell.target == "ray":
        yield from _bolts(battle, caster, spell, squares)
    elif spell.target == "room":
        for room in ROOMS.values():
            if room & squares and room & battle.heroes:
                yield _sweep(battle, caster, spell, cast, room & squares, room)
    else:
        areas: dict[Mask, Mask] = {}
        for square in squares_in(squares & _areas_of_heroes(battle)):
            caught = sight.surroundings(battle.known, square) & battle.heroes
            areas[caught] = areas.get(caught, 0) | 1 << square
        for caught, origins in areas.items():
            yield _sweep(battle, caster, spell, cast, origins, caught)


def _areas_of_heroes(battle: Battle) -> Mask:
    squares = 0
    for hero in battle.party:
        squares |= sight.surroundings(battle.known, hero.at)
    return squares


def _in_sight(battle: Battle, caster: Monster, hero: Hero, squares: Mask) -> Mask:
    lines, others = sight.lines(battle.known), battle.known.occupied & ~(1 << caster.at)
    if lines.sees(caster.at, hero.at, others):
        return 1 << caster.at
    likely = squares_in(squares & lines.field(hero.at))
    return mask_of(square for square in likely if lines.sees(square, hero.at, others))


def _bolts(battle: Battle, caster: Monster, spell: Spell, squares: Mask) -> Iterator[_Chance]:
    """Traced back from each hero, to find the squares that have him in line."""
    known, lines = battle.known, sight.lines(battle.known)
    for direction, (dx, dy) in COMPASS.items():
        origins = 0
        for hero in battle.party:
            origins |= mask_of(lines.ray(hero.at, (-dx, -dy)))
        cast = Cast(spell.id, figure=caster.id, direction=direction)
        for origin in squares_in(origins & squares):
            struck = mask_of(spells.bolt(known, origin, direction))
            yield _sweep(battle, caster, spell, cast, 1 << origin, struck)


def _sweep(
    battle: Battle, caster: Monster, spell: Spell, cast: Cast, origins: Mask, struck: Mask
) -> _Chance:
    """A spell on everyone on some squares. It never hurts more friends than heroes."""
    heroes = [hero for hero in battle.party if struck >> hero.at & 1]
    friends = [m for m in battle.known.monsters if struck >> m.at & 1 and m is not caster]
    if len(friends) > len(heroes) or any(hero not in battle.prey for hero in heroes):
        return _Chance(0, 0, cast, heroes)
    value = sum(curses.on_hero(battle, caster, spell, hero)[0] for hero in heroes)
    for friend in friends:
        lost = worth.share_lost(worth.blast(spell.damage, spell.save), friend.body)
        value -= lost * (friend.attack * (1 + friend.body) / 4 + _ESCAPE * friend.named)
    if len(heroes) == 1 < len(battle.party) and caster.body == caster.base_body:
        value *= _ON_ONE_HERO
    return _Chance(value, origins, cast, heroes)


def _summoning(battle: Battle, caster: Monster) -> float:
    """Worth most with the heroes at hand and few others to fight them."""
    around = battle.rings_from(1 << caster.at)[: _SUMMONS_RANGE + 1]
    if steps(around, battle.front) is None:
        return 0
    near = sum(around)
    room = min(1, (near & ~battle.monsters).bit_count() / 4)
    guards = (near & battle.monsters).bit_count() - 1
    return _SUMMONS * room / (1 + guards / 3)


def _escaping(battle: Battle, caster: Monster) -> float:
    """Only once he has had his fight: when he is wounded, or has no other spell left."""
    refuge = battle.refuge(caster)
    is_fresh = caster.body == caster.base_body and len(set(battle.spells(caster))) > 1
    if refuge is None or is_fresh:
        return 0
    doom = danger.doom(battle, caster, caster.at)
    if doom < _DOOMED:
        return 0
    return _ESCAPE * (doom - danger.doom(battle, caster, refuge))
