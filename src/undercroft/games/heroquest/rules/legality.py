"""What a seat may do. `actions` only proposes; the rules' refusals alone decide."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from undercroft.core.game import Refusal
from undercroft.core.table import Seat
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import COMPASS, GRID, NEIGHBOURS
from undercroft.games.heroquest.rules import (
    combat,
    equipment,
    figures,
    goals,
    looking,
    movement,
    preparing,
    searching,
    sight,
    spells,
    traps,
    treasure,
)
from undercroft.games.heroquest.rules.listing import Offer
from undercroft.games.heroquest.rules.quest import crossing
from undercroft.games.heroquest.rules.routes import monster_walkers
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, Monster, View

_Rule = Callable[[Known, Hero, Any], Refusal | None]

_NOT_NOW = Refusal("HQ-TURN-1", "It is not your turn.")
_OF_A_HERO: dict[type, _Rule] = {
    do.EndTurn: lambda known, hero, action: None,
    do.RollMove: lambda known, hero, action: movement.roll_refusal(known),
    do.Move: movement.move_refusal,
    do.Open: looking.open_refusal,
    do.Attack: combat.attack_refusal,
    do.Cast: lambda known, hero, action: spells.cast_refusal(View(known), hero, action),
    do.SearchTreasure: searching.treasure_refusal,
    do.SearchTraps: lambda known, hero, action: searching.find_refusal(known, hero),
    do.SearchDoors: lambda known, hero, action: searching.find_refusal(known, hero),
    do.Disarm: traps.disarm_refusal,
    do.Use: equipment.use_refusal,
    do.Give: equipment.give_refusal,
    do.PickUp: treasure.pick_up_refusal,
    do.Free: treasure.free_refusal,
    do.Leave: lambda known, hero, action: goals.leave_refusal(known, hero),
    do.Cross: lambda known, hero, action: crossing.refusal(known, hero),
    do.Abandon: lambda known, hero, action: goals.abandon_refusal(known, hero),
}
_OF_A_CAPTIVE: dict[type, _Rule] = {
    k: _OF_A_HERO[k] for k in (do.RollMove, do.Move, do.Leave, do.Abandon, do.EndTurn)
} | {do.Cross: crossing.captive_refusal}
_OF_AN_ALLY = _OF_A_CAPTIVE | {do.Attack: _OF_A_HERO[do.Attack]}
_IN_THE_ROCK: dict[type, _Rule] = {k: _OF_A_HERO[k] for k in (do.Move, do.EndTurn)}
_END, _ROLL, _LEAVE, _ABANDON = do.EndTurn(), do.RollMove(), do.Leave(), do.Abandon()
_FINDS = (do.SearchTraps(), do.SearchDoors())
_SIDE_BY_SIDE = (0, 1, -1, GRID.width, -GRID.width)


def to_act(known: Known) -> list[Seat]:
    if known.outcome:
        return []
    if known.phase != "play":
        return preparing.to_act(known)
    hero = known.hero_playing
    return [hero.seat if hero else MASTER]


def minions(known: Known) -> list[Figure]:
    """The figures that the Dark Master may play now: the one under way, then those waiting."""
    if known.playing != MASTER:
        return []
    return [
        figure for name in (known.turn.figure, *known.waiting) if (figure := known.figure(name))
    ]


def refusal(view: View, seat: Seat, action: Action) -> Refusal | None:
    known, kind = view.known, type(action)
    if known.outcome:
        return Refusal("HQ-END-9", "The quest is over.")
    own = None if seat == MASTER else known.hero(seat)
    if seat != MASTER and (not own or own.is_captive):
        return Refusal("HQ-SET-1", "That seat takes no part in this quest.")
    if kind is do.Concede:
        return None
    if not own:
        return _master_refusal(view, action) if known.playing == MASTER else _NOT_NOW
    if known.phase != "play":
        return preparing.refusal(known, own, action)
    if type(action) is do.Drink:
        return equipment.drink_refusal(own, action)
    hero = own if known.playing == seat else known.hero_playing
    if not hero or hero.seat != seat or getattr(action, "figure", "") not in ("", hero.id):
        return _NOT_NOW
    if rule := _rules_for(known, hero).get(kind):
        return rule(known, hero, action)
    if hero.is_captive and kind not in _OF_A_CAPTIVE:
        return Refusal("HQ-QUEST-3", "A freed captive can only move, defend and leave.")
    if sight.is_in_rock(known, hero):
        return Refusal("HQ-FAQ-6", "Inside the rock a hero can only move on.")
    return Refusal("HQ-END-6", "That is done only before the quest begins.")


def _rules_for(known: Known, hero: Hero) -> dict[type, _Rule]:
    """The kinds of action that are open to the hero whose turn it is, and what may forbid each."""
    if sight.is_in_rock(known, hero):
        return _IN_THE_ROCK
    if hero.kind == "captive":
        return _OF_AN_ALLY if hero.ally_attack else _OF_A_CAPTIVE
    return _OF_A_HERO


def _master_refusal(view: View, action: Action) -> Refusal | None:
    known = view.known
    if type(action) is do.EndTurn:
        return None
    if not isinstance(action, (do.Move, do.Attack, do.Cast)):
        return Refusal("HQ-MON-2", "Monsters only move, attack and cast.")
    figure = known.figure(action.figure)
    if not figure or (figure.id != known.turn.figure and figure.id not in known.waiting):
        return Refusal("HQ-MON-4", "That figure has finished, or cannot play this turn.")
    if isinstance(action, do.Move):
        return movement.move_refusal(known, figure, action)
    if isinstance(action, do.Attack):
        return combat.monster_attack_refusal(known, figure, action)
    if isinstance(figure, Hero):
        return Refusal("HQ-CHAOS-3", "A commanded hero only moves and attacks.")
    return spells.cast_refusal(view, figure, action)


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
    legal: list[Action] = []
    for item in own.items:
        if item.potion and (drink := do.Drink(item.id)) not in legal:
            legal += [] if refusal(view, seat, drink) else [drink]
    if known.phase != "play":
        gifts = (gift for other in known.party if other is not own for gift in _gifts(own, other))
        deals = [*preparing.candidates(known, own), *gifts]
        return legal + [action for action in deals if not refusal(view, seat, action)]
    hero = own if known.playing == seat else known.hero_playing
    if not hero or hero.seat != seat:
        return legal
    rules = _rules_for(known, hero)
    proposed = _free_deeds(known, hero)
    if not known.turn.acted or known.turn.again:
        proposed += _deeds(view, hero)
    for action in proposed:
        if (rule := rules.get(type(action))) and not rule(known, hero, action):
            legal.append(action)
    if known.turn.points:
        return Offer(legal, {"": movement.walker(known, hero).reach()})
    return legal


def _of_the_master(view: View) -> Sequence[Action]:
    known = view.known
    if known.playing != MASTER:
        return []
    front = known.edges.beside(known.hero_squares)
    proposed: list[Action] = [_END]
    movers, legal, reaches = [], [], {}
    for figure in minions(known):
        if front >> figure.at & 1:
            near = NEIGHBOURS[figure.at]
            proposed += [do.Attack(h.id, figure.id) for h in known.party if near >> h.at & 1]
        if type(figure) is Monster and spells.spells_of(view, figure):
            proposed += _casts(
                view, figure, figure.id, sight.in_view(known, figure, known.monsters)
            )
        if points := movement.points_left(known, figure):
            movers.append((figure, points))
    for action in proposed:
        if not _master_refusal(view, action):
            legal.append(action)
    for (figure, _), walker in zip(movers, monster_walkers(known, movers), strict=True):
        reaches[figure.id] = walker.reach()
    return Offer(legal, reaches)


def _free_deeds(known: Known, hero: Hero) -> list[Action]:
    """What he may have left to do once he has acted."""
    at = hero.at
    proposed: list[Action] = [_END] if known.turn.rolled else [_END, _ROLL]
    proposed += (_LEAVE, _ABANDON) if known.exit >> at & 1 else (_ABANDON,)
    for door in known.doors:
        if not door.is_open and (door.a == at or door.b == at):
            proposed.append(do.Open(door.a, door.b))
    if known.passages:
        proposed.append(do.Cross())
    for pile in known.piles:
        proposed.append(do.PickUp(pile.id))
    for prisoner in known.prisoners:
        proposed.append(do.Free(prisoner.id))
    for other in known.heroes:
        if other.at - at in _SIDE_BY_SIDE and other is not hero and other.status == "in":
            proposed += _gifts(hero, other)
    for item in hero.items:
        if item.power in equipment.USED_ALONE:
            aims: list[Figure] = [*known.heroes] if item.power == "revive" else [*known.monsters]
            targets = [""] if item.power == "return" else [figure.id for figure in aims]
            proposed += [use for aim in targets if (use := do.Use(item.id, aim)) not in proposed]
    return proposed


def _deeds(view: View, hero: Hero) -> list[Action]:
    """Uses for the turn's action."""
    known = view.known
    proposed: list[Action] = []
    if monsters := sight.in_view(known, hero, known.monsters):
        near = NEIGHBOURS[hero.at]
        for weapon in figures.weapons(hero):
            for monster in monsters:
                if weapon.ranged or near >> monster.at & 1:
                    proposed.append(do.Attack(monster.id, weapon=weapon.id))
                if weapon.throwable:
                    proposed.append(do.Attack(monster.id, weapon=weapon.id, thrown=True))
    if hero.spells and known.turn.again in (None, "spell"):
        proposed += _casts(view, hero, "", monsters)
    if not known.turn.acted:
        proposed += _FINDS
        proposed += map(do.SearchTreasure, searching.search_areas(known, hero))
        if known.traps and traps.can_disarm(hero):
            proposed += [do.Disarm(trap.at) for trap in known.traps]
    return proposed


def _gifts(hero: Hero, other: Hero) -> list[Action]:
    gifts: list[Action] = []
    for item in hero.items:
        if (gift := do.Give(other.id, item.id)) not in gifts:
            gifts.append(gift)
    if hero.gold:
        gifts.append(do.Give(other.id, gold=hero.gold))
    return gifts


def _casts(view: View, caster: Figure, figure: str, monsters: list[Monster]) -> Iterator[Action]:
    """With these monsters in view."""
    known = view.known
    heroes = sight.in_view(known, caster, known.party)
    for name in dict.fromkeys(spells.spells_of(view, caster)):
        spell = spells.card(caster, name)
        if spell.opens_door:
            yield from (do.Cast(name, door=(d.a, d.b)) for d in known.doors if not d.is_open)
        if spell.rusts:
            for hero in heroes:
                for item in dict.fromkeys(item.id for item in spells.rusting(hero)):
                    yield do.Cast(name, hero.id, figure, item=item)
        elif spell.target in ("hero", "monster"):
            for target in heroes if spell.target == "hero" else monsters:
                yield do.Cast(name, target.id, figure)
        elif spell.target == "ray":
            yield from (do.Cast(name, figure=figure, direction=way) for way in COMPASS)
        else:
            yield do.Cast(name, figure=figure)
