"""Which spell or power a monster uses, at whom, and from where."""

from collections.abc import Iterator

from msgspec import Struct

from undercroft.core.engine.game import Decision
from undercroft.games.heroquest.actions import Action, Cast, Move
from undercroft.games.heroquest.board import COMPASS
from undercroft.games.heroquest.bots.master import assault, danger, reasons
from undercroft.games.heroquest.bots.master.battle import Battle
from undercroft.games.heroquest.bots.master.estimate import Estimate, worst_loss
from undercroft.games.heroquest.rules import aiming, sight, spells
from undercroft.games.heroquest.state import Figure, Hero, Monster
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Mask, Square, mask_of, squares_in

_LEAST = 0.5  # a spell is kept for a better moment than this
_AFTER_A_MOVE = 0.75  # casting first leaves the move for getting away
_PER_DANGER = 0.5
_ON_ONE_HERO = 0.6  # a spell that could catch several is not spent lightly on one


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
    if not (held := battle.spells(caster)):
        return None
    own = 1 << caster.at
    squares = battle.reach(caster) | own
    chances = [
        chance
        for spell in held
        for chance in _chances(battle, caster, spell, squares)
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
    for value, square, chance in sorted(found, key=lambda each: -each[0]):
        if square != caster.at or not spells.cast_refusal(battle.view, caster, chance.cast):
            return _casting(battle, caster, value, square, chance)
    return None


def _casting(
    battle: Battle, caster: Monster, value: float, square: Square, chance: _Chance
) -> Casting | None:
    squares = battle.reach(caster) | 1 << caster.at
    spell = spells.card(battle.known, caster, chance.cast.spell)
    is_free = spell.cost == "free" and square == caster.at
    if not is_free and value <= _best_blow(battle, caster, squares):
        return None
    decision: Decision[Action]
    if square == caster.at:
        decision = Decision(chance.cast, reasons.casting(battle, caster, spell, chance.heroes))
    else:
        decision = Decision(Move(square, caster.id), reasons.taking_aim(caster, chance.heroes))
    return Casting(value, caster, decision, can_wait=bool(spell.verb(verbs.Summon)))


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


def _chances(battle: Battle, caster: Monster, spell: Ability, squares: Mask) -> Iterator[_Chance]:
    known, aim, own = battle.known, spell.target, 1 << caster.at
    cast, estimate = Cast(spell.id, figure=caster.id), Estimate(battle, caster)
    if aim.side in ("self", "fallen"):
        yield _Chance(estimate.of(spell, [caster]) + spell.hint, own, cast, [])
    elif aim.is_one:
        destroy = spell.verb(verbs.Destroy)
        for figure in aiming.candidates(known, caster, spell):
            value = estimate.of(spell, [figure]) + spell.hint
            if value >= _LEAST and not aiming.unfit(known, caster, spell, figure):
                item = worst_loss(figure, destroy.tagged)[1] if destroy else ""
                aimed = Cast(spell.id, figure.id, caster.id, item=item)
                heroes = [figure] if isinstance(figure, Hero) else []
                yield _Chance(value, _posts(battle, caster, spell, figure, squares), aimed, heroes)
    elif aim.is_line:
        yield from _bolts(battle, caster, spell, squares)
    elif aim.within == "room":
        for room in known.board.rooms.values():
            if room & squares and room & (battle.heroes | own):
                yield _sweep(battle, caster, spell, cast, room & squares, room)
    elif aim.within in ("adjacent", "around"):
        for square in squares_in(squares & battle.front | own):
            struck = aiming.neighbours(known, square, aim.within == "around")
            yield _sweep(battle, caster, spell, cast, 1 << square, struck)
    elif aim.within == "sight":
        yield _sweep(battle, caster, spell, cast, own, aiming.extent(known, caster, spell, cast))
    else:
        areas: dict[Mask, Mask] = {}
        for square in squares_in(squares & _areas_of_heroes(battle) | own):
            caught = sight.surroundings(battle.known, square) & (battle.heroes | battle.monsters)
            areas[caught] = areas.get(caught, 0) | 1 << square
        for caught, origins in areas.items():
            yield _sweep(battle, caster, spell, cast, origins, caught)


def _areas_of_heroes(battle: Battle) -> Mask:
    squares = 0
    for hero in battle.party:
        squares |= sight.surroundings(battle.known, hero.at)
    return squares


def _posts(battle: Battle, caster: Monster, spell: Ability, figure: Figure, squares: Mask) -> Mask:
    """Those from which it can be aimed at him."""
    if figure is caster:
        return 1 << caster.at
    if (aim := spell.target).within != "sight":
        return squares & aiming.neighbours(battle.known, figure.at, aim.within == "around")
    if aim.range:
        near = (
            at for at in squares_in(squares) if aiming.is_in_range(battle.known, aim, at, figure.at)
        )
        squares = mask_of(near)
    lines, others = sight.lines(battle.known), battle.known.occupied & ~(1 << caster.at)
    if squares >> caster.at & 1 and lines.sees(caster.at, figure.at, others):
        return 1 << caster.at
    likely = squares_in(squares & lines.field(figure.at))
    return mask_of(square for square in likely if lines.sees(square, figure.at, others))


def _bolts(battle: Battle, caster: Monster, spell: Ability, squares: Mask) -> Iterator[_Chance]:
    """Traced back from each hero, to find the squares that have him in line."""
    known, lines = battle.known, sight.lines(battle.known)
    seen = [hero for hero in battle.party if sight.clear_lines(known).field(hero.at) & squares]
    for direction, (dx, dy) in COMPASS.items() if seen else ():
        origins = 0
        for hero in seen:
            origins |= mask_of(lines.ray(hero.at, (-dx, -dy)))
        cast = Cast(spell.id, figure=caster.id, direction=direction)
        for origin in squares_in(origins & squares):
            struck = mask_of(aiming.bolt(known, origin, direction, spell.target.range))
            yield _sweep(battle, caster, spell, cast, 1 << origin, struck)


def _sweep(
    battle: Battle, caster: Monster, spell: Ability, cast: Cast, origins: Mask, struck: Mask
) -> _Chance:
    """A spell on everyone on some squares. It never hurts more friends than heroes."""
    caught = aiming.caught(battle.known, caster, spell, struck)
    heroes = [each for each in caught if isinstance(each, Hero)]
    is_reckless = spell.harms and len(caught) > 2 * len(heroes)
    if not caught or is_reckless or any(hero not in battle.prey for hero in heroes):
        return _Chance(0, 0, cast, heroes)
    value = Estimate(battle, caster).of(spell, caught) + spell.hint
    is_thrifty = (spell.is_spell or spell.uses) and caster.body == caster.base_body
    if is_thrifty and len(heroes) == 1 < len(battle.party):
        value *= _ON_ONE_HERO
    return _Chance(value, origins, cast, heroes)
