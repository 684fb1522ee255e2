"""The list of legal actions: whatever looks possible, less what `legality` refuses."""

from collections.abc import Iterator, Sequence
from functools import partial

from undercroft.core.engine.table import Seat
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.rules import (
    aiming,
    figures,
    legality,
    movement,
    preparing,
    reach,
    searching,
    shop,
    sight,
    spells,
    traps,
    turns,
)
from undercroft.games.heroquest.rules.gaits import monster_walkers
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, Monster, View
from undercroft.space.listing import Listing

_END, _ROLL, _LEAVE, _ABANDON = do.EndTurn(), do.RollMove(), do.Leave(), do.Abandon()
_FINDS = (do.SearchTraps(), do.SearchDoors())


def actions(view: View, seat: Seat) -> Sequence[Action]:
    """A move is offered for each square of the very reach that `refusal` looks in."""
    known = view.known
    if known.outcome:
        return []
    if seat == MASTER:
        return _of_the_master(view)
    own = known.hero(seat)
    if not own or own.is_captive:
        return []
    if known.phase != "play":
        return [deal for deal in _before_play(known, own) if not legality.refusal(view, seat, deal)]
    legal: list[Action] = []
    for item in own.items:
        if item.potion and (drink := do.Drink(item.id)) not in legal:
            legal += [] if legality.refusal(view, seat, drink) else [drink]
    hero = own if known.playing == seat else known.hero_playing
    if not hero or hero.seat != seat:
        return legal
    rules = legality.rules_for(known, hero)
    proposed = _free_deeds(known, hero)
    if not known.turn.acted or known.turn.again:
        proposed += _attacks(known, hero)
    if hero.loadout.powers or (
        (hero.spells or hero.loadout.scrolls)
        and (not known.turn.acted or known.turn.again == "spell")
    ):
        proposed += _casts(view, hero)
    if not known.turn.acted:
        proposed += _searches(known, hero)
    for action in proposed:
        if (rule := rules.get(type(action))) and not rule(known, hero, action):
            legal.append(action)
    if not known.turn.points:
        return legal
    listing = Listing(legal)
    listing.spread(do.Move, movement.walker(known, hero).reach())
    return listing


def _before_play(known: Known, hero: Hero) -> Iterator[Action]:
    match known.phase:
        case "pick":
            yield from map(do.Claim, preparing.claimants(known))
        case "draft":
            yield from map(do.Draft, preparing.groups_left(known))
        case "threshold":
            yield do.Ready()
        case "shop":
            yield do.Ready()
            yield from map(do.Buy, shop.offers(known))
            yield from map(do.Hire, known.catalogue.hirelings)
            for other in known.party:
                if other is not hero:
                    yield from _gifts(hero, other)


def _of_the_master(view: View) -> Sequence[Action]:
    known = view.known
    if known.playing != MASTER:
        return []
    front = known.edges.beside(known.hero_squares)
    proposed: list[Action] = [_END]
    movers = []
    for figure in turns.minions(known):
        if figure.is_unusual if type(figure) is Monster else reach.is_long(figure):
            proposed += [do.Attack(hero.id, figure.id) for hero in known.party]
        elif front >> figure.at & 1:
            near = known.board.neighbours[figure.at]
            proposed += [do.Attack(h.id, figure.id) for h in known.party if near >> h.at & 1]
        if type(figure) is Monster and (spells.in_hand(view, figure) or figure.loadout.powers):
            proposed += _casts(view, figure, figure.id)
        if points := movement.points_left(known, figure):
            movers.append((figure, points))
    listing = Listing([each for each in proposed if not legality.master_refusal(view, each)])
    for (figure, _), walker in zip(movers, monster_walkers(known, movers), strict=True):
        listing.spread(partial(do.Move, figure=figure.id), walker.reach())
    return listing


def _free_deeds(known: Known, hero: Hero) -> list[Action]:
    """What he may have left to do once he has acted."""
    at = hero.at
    proposed: list[Action] = [_END] if known.turn.rolled else [_END, _ROLL]
    proposed += (_LEAVE, _ABANDON) if known.exit >> at & 1 else (_ABANDON,)
    for door in known.doors:
        if not door.is_open and (door.a == at or door.b == at):
            proposed.append(do.Open(door.a, door.b))
    for piece in known.pieces if known.catalogue.has_working_furniture else ():
        proposed += (do.UsePiece(piece.at), do.Smash(piece.at))
    if known.passages:
        proposed.append(do.Cross())
    for pile in known.piles:
        proposed.append(do.PickUp(pile.id))
    for prisoner in known.prisoners:
        proposed.append(do.Free(prisoner.id))
    side_by_side = (0, 1, known.edges.width)
    for other in known.heroes:
        if abs(other.at - at) in side_by_side and other is not hero and other.status == "in":
            proposed += _gifts(hero, other)
    for item, power in hero.loadout.tools:
        targets = dict.fromkeys(aim.target for aim in aiming.aims(known, hero, power))
        proposed += [do.Use(item.id, target) for target in targets]
    return proposed


def _attacks(known: Known, hero: Hero) -> list[Action]:
    proposed: list[Action] = []
    if monsters := sight.in_view(known, hero, known.monsters):
        near = known.board.neighbours[hero.at]
        for weapon in figures.weapons(hero):
            for monster in monsters:
                if weapon.ranged or near & monster.squares or "shoots" in hero.loadout.traits:
                    proposed.append(do.Attack(monster.id, weapon=weapon.id))
                if weapon.throwable:
                    proposed.append(do.Attack(monster.id, weapon=weapon.id, thrown=True))
    return proposed


def _searches(known: Known, hero: Hero) -> list[Action]:
    """And disarming."""
    proposed: list[Action] = [*_FINDS, *map(do.SearchTreasure, searching.search_areas(known, hero))]
    if known.traps:
        proposed += [do.Disarm(it.at) for it in known.traps if traps.can_disarm(hero, it)]
    return proposed


def _gifts(hero: Hero, other: Hero) -> list[Action]:
    gifts: list[Action] = []
    for item in hero.items:
        if (gift := do.Give(other.id, item.id)) not in gifts:
            gifts.append(gift)
    if hero.gold:
        gifts.append(do.Give(other.id, gold=hero.gold))
    return gifts


def _casts(view: View, caster: Figure, figure: str = "") -> Iterator[Action]:
    for spell in spells.castable(view, caster):
        yield from aiming.aims(view.known, caster, spell, figure)
